// @ts-nocheck
// Puts the server's HTML on the page, without disturbing a finger, the focus or any typing.

import { morph } from "./morph.js";
import { noteCards, showMotion } from "./motion.js";

const LONGEST_PRESS = 400;
const ANNOUNCED = "[data-last-move], [data-announce]";
// The console keeps the next turn's board up while somebody answers.
const NOT_YET = '.stage:not([data-phase="play"]) .prompt';

const shown = {};
let wanted = {};
let revision = Number(document.body.dataset.revision);
let pressedAt = 0;
let announced = spokenText();

export function showScreen(screen) {
  if (screen.revision < revision) return;
  revision = screen.revision;
  const isNewFrame = screen.frame !== document.body.dataset.frame;
  if (isNewFrame && document.dispatchEvent(new Event("new-frame", { cancelable: true }))) return location.reload();
  wanted = screen.regions;
  swapRegions();
}

function swapRegions() {
  // Replacing a button between press and release would swallow the tap.
  if (Date.now() - pressedAt < LONGEST_PRESS) return;
  const changed = Object.keys(wanted).filter((id) => wanted[id] !== shown[id]);
  if (!changed.length) return;
  const before = noteCards();
  for (const id of changed) swap(document.getElementById(id), wanted[id]);
  showMotion(before);
  announce();
  document.dispatchEvent(new Event("screen"));
}

function swap(region, html) {
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  if (region.hasAttribute("data-hold") && focused?.matches("textarea")) {
    region.classList.toggle("held", elementOf(html).querySelector(`#${focused.id}`)?.className !== focused.className);
    return;
  }
  const ticked = [...region.querySelectorAll("input:checked")].map((input) => input.id);
  // The first push repeats the page. Its buttons stay, as a tap may be on its way to one.
  const isAsLoaded = !(region.id in shown) && region.isEqualNode(elementOf(html));
  shown[region.id] = html;
  if (isAsLoaded) return;
  if (region.dataset.phase === "play") morph(region, elementOf(html));
  else if (window.htmx) htmx.swap(region, html, { swapStyle: "outerHTML", swapDelay: 0, settleDelay: 0 });
  else region.replaceWith(elementOf(html)); // A tablet has no htmx: all that it asks for goes sealed.
  for (const id of ticked) {
    const input = document.getElementById(id);
    if (input) input.checked = true;
  }
  if (focused && !focused.isConnected) {
    const heir = (focused.id && document.getElementById(focused.id)) || document.getElementById("stage");
    heir.focus({ preventScroll: true });
  }
}

function elementOf(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content.firstElementChild;
}

function spokenText() {
  const parts = [...document.querySelectorAll(ANNOUNCED)].filter((part) => !part.closest(NOT_YET));
  return parts.map((part) => part.textContent).join(" ").replace(/\s+/g, " ").trim();
}

function announce() {
  const text = spokenText();
  if (text !== announced) document.getElementById("announcer").textContent = announced = text;
}

function release() {
  // After the click that follows, and after the focus has moved.
  setTimeout(() => {
    pressedAt = 0;
    swapRegions();
  }, 0);
}

addEventListener("pointerdown", () => {
  pressedAt = Date.now();
  setTimeout(swapRegions, LONGEST_PRESS + 10);
});
addEventListener("click", release);
addEventListener("pointercancel", release);
addEventListener("focusout", () => setTimeout(swapRegions, 0));
