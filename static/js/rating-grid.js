// @ts-nocheck
// A sheet is copied in by typing its digits: each one moves on to the next box.
(() => {
  const boxes = [...document.querySelectorAll("[data-one-digit] input[type=text]")];
  for (const [place, box] of boxes.entries()) {
    box.addEventListener("focus", () => box.select());
    box.addEventListener("input", ({ inputType }) => {
      if (inputType === "insertText" && /^[1-5]$/.test(box.value)) boxes[place + 1]?.focus();
    });
  }
})();
