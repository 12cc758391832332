// @ts-nocheck
// The facilitator's console.

import "./awake.js";
import "./ending.js";
import { closeDrawer, openDrawer, reloadDrawer } from "./drawer.js";
import { draftIn, isOnItsWay, saveNow } from "./fields.js";
import { inMind } from "./in-mind.js";
import { actionOf, connection, onTap, press, sender } from "./live.js";

// These go on record, so they wait their turn behind unsaved words and are never dropped.
const LASTING = ["note", "flag", "concern-answer", "concern-child", "concern-unrelated", "goal", "check-in"];

function send(action) {
  // "End" waits for the words too, but like any tap it is worth nothing later.
  if (action.do === "end") return sender.deliver({ ...action, at: connection.serverTime });
  return LASTING.includes(action.do) ? sender.deliver(action) : sender.tap(action);
}

onTap(async (control) => {
  const action = { ...actionOf(control), draft: draftIn(control.closest("form")) };
  if (action.draft && isOnItsWay(action.draft)) return;
  if (control.id === "flag") Object.assign(action, inMind());
  if (document.activeElement.matches("#jot textarea")) document.activeElement.blur();
  saveNow();
  const reply = await press(control, send(action));
  if (!reply || !control.isConnected) return;
  const then = reply.ok ? control.closest("[data-then]")?.dataset.then : control.dataset.ifRefused;
  if (then === "close") closeDrawer();
  if (then === "reload") reloadDrawer();
});

document.addEventListener("reply", ({ detail: { reply } }) => reply.open && openDrawer(reply.open));

document.addEventListener("change", async ({ target: box }) => {
  if (!box.dataset.setting) return;
  const reply = await press(box, sender.tap({ do: "setting", name: box.dataset.setting, on: box.checked }));
  if (!reply?.ok) box.checked = !box.checked;
});

// Closing the tab now would lose them.
addEventListener("beforeunload", (event) => {
  if (connection.isOffline && sender.words.length) event.preventDefault();
});

document.getElementById("details").addEventListener("click", ({ target }) => {
  target.textContent = document.body.classList.toggle("show-details") ? "Hide details" : "Show details";
});
document.getElementById("join-toggle").addEventListener("click", ({ currentTarget }) => {
  currentTarget.setAttribute("aria-expanded", document.body.classList.toggle("show-join"));
});

// The join panel is the same for every console, so it holds no token of this one's.
document.addEventListener("click", ({ target }) => {
  const form = target.closest("[data-table-screen] button")?.form;
  if (!form) return;
  saveNow();
  // The token differs on every page load, so it also serves as the key that makes a double click count once.
  for (const name of ["csrfmiddlewaretoken", "form_key"]) {
    const field = Object.assign(document.createElement("input"), { type: "hidden", name, value: document.body.dataset.csrf });
    if (!form.elements[name]) form.append(field);
  }
  if (target.formTarget) window.open("", target.formTarget, "popup,width=1024,height=768");
  // Handing over signs out, and news of that would send this page to the sign-in instead.
  else connection.close();
});

const timeLeft = document.getElementById("time-left");
function showTimeLeft() {
  const minutes = Math.ceil((timeLeft.dataset.endsAt - connection.serverTime) / 60_000);
  timeLeft.textContent = minutes > 0 ? `${minutes} min left` : "Time is up";
  timeLeft.classList.toggle("soon", minutes <= 5);
}
setInterval(showTimeLeft, 5000);
showTimeLeft();
