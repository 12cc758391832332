// A child's seat, and the shared table screen.

import "./answers.js";
import "./speech.js";
import { forgetAll } from "./kept.js";
import { actionOf, connection, onTap, press, sender } from "./live.js";
import { closeSheet } from "./sheets.js";

onTap((control) => press(control, sender.tap(actionOf(control))));

document.addEventListener("screen", () => {
  if (document.getElementById("stage").dataset.phase === "paused") closeSheet();
});

document.addEventListener("gone", ({ detail }) => {
  connection.close();
  forgetAll();
  document.body.hidden = true;
  // Replaced, so that the back button does not lead here.
  location.replace(`${detail.gone}?lang=${document.documentElement.lang}`);
});

// The back button may bring a page out of memory, whatever its headers say.
addEventListener("pagehide", () => (document.body.hidden = true));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

// Sends this browser's other tabs away from their staff pages.
if (document.body.dataset.own === "handed-over") localStorage.setItem("circledeck:signed-out", Date.now());

// Only on HTTPS and on this computer. Elsewhere a tablet that slept simply catches up.
const stayAwake = () => navigator.wakeLock?.request("screen").catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
