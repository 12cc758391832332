// Asks a child whether to send a draft or throw it away.

/** @typedef {"send" | "discard" | "later"} Decision */

// A tap that was meant for what was there before must not decide.
const SETTLES_IN = 600;

/**
 * Make the sheet ask about one draft. Showing and hiding it is up to the caller.
 * @param {HTMLElement} sheet
 * @param {{ way: string, wording?: string }} draft
 * @param {(decision: Decision) => void} decided
 */
export function askAbout(sheet, { way, wording = "" }, decided) {
  for (const picture of sheet.querySelectorAll("[data-way]")) {
    picture.toggleAttribute("hidden", picture.getAttribute("data-way") !== way);
  }
  const question = /** @type {HTMLElement} */ (sheet.querySelector("[data-wording]"));
  question.textContent = wording;
  question.hidden = !wording;
  for (const button of /** @type {NodeListOf<HTMLButtonElement>} */ (sheet.querySelectorAll("[data-decision]"))) {
    button.disabled = true;
    setTimeout(() => (button.disabled = false), SETTLES_IN);
    button.onclick = () => decided(/** @type {Decision} */ (button.dataset.decision));
  }
}
