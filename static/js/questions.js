// @ts-nocheck
// The deck library, import and print pages.

// Cut-out cards have to stack, so one that needs more room makes them all as tall.
function evenOutCards() {
  const heights = [...document.querySelectorAll(".cut-out")].map((card) => card.getBoundingClientRect().height);
  if (heights.length) document.getElementById("paper").style.setProperty("--tallest-card", `${Math.max(...heights)}px`);
}
window.addEventListener("load", evenOutCards);
document.addEventListener("htmx:afterSettle", evenOutCards);

// Say that something is too big before it is sent, while the text is still in its box.
document.addEventListener("input", ({ target }) => {
  const limit = Number(target.dataset.maxBytes);
  if (!limit) return;
  const { size } = target.files ? target.files[0] || { size: 0 } : new Blob([target.value]);
  const message = target.files
    ? "This file is larger than 5 MB. Copy the questions out of it and paste them instead."
    : "This is too much to paste at once. Split it and import each part.";
  target.setCustomValidity(size > limit ? message : "");
  if (size > limit) target.reportValidity();
});
