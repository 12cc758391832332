// @ts-nocheck
// Picking a picture, and picking a feeling again.

import { closeSheet, openSheet, phase } from "./sheets.js";

const main = document.getElementById("main");
const picking = document.getElementById("picking");
let correctingIn = "";

function markLooks() {
  const button = document.getElementById("my-picture");
  if (!button) return closeSheet();
  const { own, taken } = button.dataset;
  for (const each of picking.querySelectorAll("[data-look]")) {
    const { look } = each.dataset;
    each.setAttribute("aria-pressed", look === own);
    each.disabled = look !== own && taken.split(" ").includes(look);
  }
}

function correct(inPhase) {
  correctingIn = inPhase;
  main.classList.toggle("correcting", Boolean(inPhase));
}

picking?.addEventListener("opening", markLooks);

document.addEventListener("click", ({ target }) => {
  if (!target.closest("#correct")) return;
  correct(phase());
  main.querySelector(".check-in").reset();
  main.querySelector("[name=feeling]").focus();
});

document.addEventListener("screen", () => {
  if (picking && openSheet() === picking) markLooks();
  if (correctingIn && correctingIn !== phase()) correct("");
});

document.addEventListener("reply", ({ detail: { action, reply } }) => {
  if (!reply.ok) return;
  if (action.do === "look" && openSheet() === picking) closeSheet();
  if (action.do === "check-in" && action.size && correctingIn) {
    correct("");
    document.getElementById("correct")?.focus();
  }
});
