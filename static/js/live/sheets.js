// @ts-nocheck
// A sheet covers the whole tablet. It lies outside the regions, so no push disturbs it.
// It gives way only when the stage wants something new of this child.

const main = document.getElementById("main");
// Whatever else the stage shows is for everybody to do now, such as the check-out.
const CAN_WAIT = ["lobby", "play", "approval", "question", "showing", "round", "over", "paused", "break"];
let opener = "";
let openedOver = "";

export const phase = () => document.getElementById("stage").dataset.phase;

// What the stage wants of this child, if anything: an answer to one question, or a step of the session.
export function demand() {
  return main.querySelector("[data-answering]")?.dataset.answering ?? (CAN_WAIT.includes(phase()) ? "" : phase());
}

export const isNewDemand = (since) => ![since, ""].includes(demand());

export const openSheet = () => document.querySelector(".sheet:not([hidden])");

export function showSheet(sheet, from) {
  opener = from?.id ?? opener;
  openedOver = demand();
  main.hidden = true;
  sheet.hidden = false;
  sheet.querySelector("textarea, [tabindex], button").focus();
  sheet.dispatchEvent(new Event("shown"));
}

export function closeSheet() {
  const sheet = openSheet();
  // A page whose link has died has nothing to go back to.
  if (!sheet || !main.isConnected) return;
  sheet.hidden = true;
  main.hidden = false;
  sheet.dispatchEvent(new Event("closed"));
  (document.getElementById(opener) ?? document.getElementById("stage")).focus();
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-open]");
  if (button) {
    const sheet = document.getElementById(button.dataset.open);
    sheet.dispatchEvent(new CustomEvent("opening", { detail: button }));
    showSheet(sheet, button);
  }
  if (target.closest("[data-close]")) closeSheet();
});

document.addEventListener("screen", () => {
  const sheet = openSheet();
  if (!sheet || sheet.hasAttribute("data-stays") || !isNewDemand(openedOver)) return;
  closeSheet();
  sheet.dispatchEvent(new Event("gave-way"));
});

addEventListener("keydown", ({ key }) => key === "Escape" && closeSheet());
