// @ts-nocheck
// What every live screen does: show what the server sends, and send what is tapped.
// A control says what it does in `data-do`. Its other data and its form go along.

import "./steady.js";
import { Connection } from "./connection.js";
import { showScreen } from "./regions.js";
import { Sender } from "./sender.js";

const TOAST_FOR = 5000;
const DOUBLED_WITHIN = 280;

const toastBox = document.getElementById("toast");
let toastTimer;
let lastTouch = { at: -Infinity };
let isTouch = false;

export function toast(text) {
  toastBox.textContent = text;
  toastBox.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (toastBox.hidden = true), TOAST_FOR);
}

const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

export const connection = new Connection((message) => {
  if (message.regions) showScreen(message);
  if (message.ack) sender.answered(message);
  if (message.gone || message.signed_out) announce("gone", message);
});

export const sender = new Sender(connection, (action, reply) => {
  if (reply.message) toast(reply.message);
  announce("reply", { action, reply });
});

export function actionOf(control) {
  const form = control.closest("form");
  const action = { ...(form && Object.fromEntries(new FormData(form))), ...control.dataset };
  const table = document.querySelector(`[data-version]${action.table ? `[data-table="${action.table}"]` : "#stage"}`);
  return { table: table?.dataset.table, version: table?.dataset.version, ...action };
}

// Marks the control at once, though the screen changes only when the server says so.
export async function press(control, reply) {
  control.classList.add("tapped");
  const answer = await reply;
  control.classList.remove("tapped");
  if (!answer) toast(toastBox.dataset.notSent);
  else if (answer.ok && control.dataset.done) toast(control.dataset.done);
  return answer;
}

// The second half of a double tap would land on whatever the first one put there.
function isDoubled(click) {
  if (!isTouch) return click.detail === 2;
  const near = Math.hypot(click.clientX - lastTouch.x, click.clientY - lastTouch.y) < 30;
  const doubled = near && click.timeStamp - lastTouch.at < DOUBLED_WITHIN;
  lastTouch = { at: click.timeStamp, x: click.clientX, y: click.clientY };
  return doubled;
}

export function onTap(handle) {
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"));
  document.addEventListener("click", (event) => {
    const doubled = isDoubled(event);
    const control = event.target.closest("[data-do]");
    if (!control) return;
    event.preventDefault();
    if (!doubled && !control.matches(".tapped, [aria-disabled=true]")) handle(control);
  });
}

// A list to pick from says what it does in `data-sends`.
document.addEventListener("change", ({ target: list }) => {
  if (list.dataset.sends) press(list, sender.tap({ ...actionOf(list), do: list.dataset.sends, value: list.value }));
});
