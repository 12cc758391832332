// @ts-nocheck
// Puts a saved phrase into the section of the note that was last written in.
(() => {
  const boxes = [...document.querySelectorAll(".sections textarea")];
  let last = null;
  for (const box of boxes) box.addEventListener("focus", () => (last = box));

  function insert(phrase) {
    const box = [last, ...boxes].find((each) => each?.offsetParent);
    const at = box === last ? box.selectionEnd : box.value.length;
    const before = /\S$/.test(box.value.slice(0, at)) ? " " : "";
    const after = /^\S/.test(box.value.slice(at)) ? " " : "";
    box.setRangeText(before + phrase + after, at, at, "end");
    box.focus();
    box.dispatchEvent(new Event("input", { bubbles: true }));
  }

  for (const button of document.querySelectorAll(".phrases button")) {
    button.addEventListener("click", () => insert(button.textContent.trim()));
  }
})();
