// @ts-nocheck
// A child's seat, and the shared table screen.

import "./speech.js"; // First, to read a sheet that is due at once.
import "./answers.js";
import "./awake.js";
import "./choosing.js";
import "./moments.js";
import "./picking.js";
import "./pictures.js";
import { announceSignOut, forgetThisTab } from "../forms/kept.js";
import { sealDrafts } from "./drafts.js";
import { ownWords, takeLeave } from "./last-words.js";
import { actionOf, connection, onTap, press, sender } from "./live.js";
import { closeSheet, phase } from "./sheets.js";

onTap((control) => press(control, sender.tap(actionOf(control))));

document.addEventListener("screen", () => {
  if (phase() === "paused") closeSheet();
});

document.addEventListener("gone", ({ detail }) => {
  connection.close();
  sealDrafts();
  const leaving = document.getElementById("leaving");
  // Where storage is blocked, another page would not find the answer.
  if (leaving && ownWords().length) {
    document.body.replaceChildren(document.getElementById("icons"), leaving.content);
    return takeLeave(document.querySelector("main"));
  }
  document.body.hidden = true;
  // That page forgets the link. The back button does not lead here.
  location.replace(`${detail.gone}?lang=${document.documentElement.lang}`);
});

// Coming back here by the back button hands the computer over again. A reload is no such choice.
async function signOut() {
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";
  const headers = { "HX-Request": "true", "X-CSRFToken": token };
  await fetch("/sign-out/", { method: "POST", headers, redirect: "manual" }).catch(() => {});
  announceSignOut();
}

const { own } = document.body.dataset;
const wasReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
// A new window starts with a copy of the console's drafts.
if (own === "window") forgetThisTab();

if (own === "handed-over" && !wasReloaded) signOut();

// The back button may bring a page out of memory, whatever its headers say.
addEventListener("pagehide", () => (document.body.hidden = true));
addEventListener("pageshow", async ({ persisted }) => {
  if (!persisted) return;
  if (own === "handed-over") await signOut();
  location.reload();
});
