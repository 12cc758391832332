// @ts-nocheck
// A child's seat, and the shared table screen.

import "./answers.js";
import "./awake.js";
import "./moments.js";
import "./picking.js";
import "./pictures.js";
import "./speech.js";
import { actionOf, connection, onTap, press, sender } from "./live.js";
import { closeSheet, phase } from "./sheets.js";

onTap((control) => press(control, sender.tap(actionOf(control))));

document.addEventListener("screen", () => {
  if (phase() === "paused") closeSheet();
});

document.addEventListener("gone", ({ detail }) => {
  connection.close();
  document.body.hidden = true;
  // That page delivers what is still on its way, and forgets the rest. The back button does not lead here.
  location.replace(`${detail.gone}?lang=${document.documentElement.lang}`);
});

// Coming back here by the back button hands the computer over again. A reload is no such choice.
async function signOut() {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
  const headers = { "HX-Request": "true", "X-CSRFToken": token };
  await fetch("/sign-out/", { method: "POST", headers, redirect: "manual" }).catch(() => {});
  // Sends this browser's other tabs away from their staff pages.
  localStorage.setItem("circledeck:signed-out", Date.now());
}

const { own } = document.body.dataset;
const wasReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
// A new window starts with a copy of the console's drafts.
if (own === "window") sessionStorage.clear();

if (own === "handed-over" && !wasReloaded) signOut();

// The back button may bring a page out of memory, whatever its headers say.
addEventListener("pagehide", () => (document.body.hidden = true));
addEventListener("pageshow", async ({ persisted }) => {
  if (!persisted) return;
  if (own === "handed-over") await signOut();
  location.reload();
});
