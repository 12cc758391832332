// The facilitator's console.

import { closeDrawer, openDrawer, reloadDrawer } from "./drawer.js";
import { clearDrafts, saveNow } from "./fields.js";
import { forgetAll } from "./kept.js";
import { actionOf, connection, onTap, press, sender } from "./live.js";

// These wait their turn behind unsaved words, and are never dropped.
const LASTING = ["note", "flag", "goal", "check-in", "end"];

onTap(async (control) => {
  const action = actionOf(control);
  // The jot box says which answer the adult has in mind, even if play has moved on.
  if (control.id === "flag") action.response = document.getElementById("jot").dataset.response;
  if (document.activeElement.matches("#jot textarea")) document.activeElement.blur();
  saveNow();
  const reply = await press(control, LASTING.includes(action.do) ? sender.deliver(action) : sender.tap(action));
  if (reply?.ok) clearDrafts(control.closest("form"));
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

let leaving = false;
document.addEventListener("gone", async ({ detail }) => {
  if (leaving) return;
  leaving = true;
  connection.close();
  if (detail.signed_out) return location.reload();
  saveNow();
  while (detail.ended && sender.words.length) await new Promise((done) => setTimeout(done, 100));
  forgetAll();
  location.replace(detail.gone);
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
  const token = Object.assign(document.createElement("input"), { type: "hidden", name: "csrfmiddlewaretoken" });
  token.value = document.body.dataset.csrf;
  if (!form.elements[token.name]) form.append(token);
  if (target.formTarget) window.open("", target.formTarget, "popup,width=1024,height=768");
});

const timeLeft = document.getElementById("time-left");
function showTimeLeft() {
  const minutes = Math.ceil((timeLeft.dataset.endsAt - connection.serverTime) / 60_000);
  timeLeft.textContent = minutes > 0 ? `${minutes} min left` : "Time is up";
  timeLeft.classList.toggle("soon", minutes <= 5);
}
setInterval(showTimeLeft, 5000);
showTimeLeft();
