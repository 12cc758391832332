// @ts-nocheck
// Small kindnesses in the deck editor.

(() => {
  const page = document.documentElement.classList;
  page.toggle("unsaved", Boolean(document.querySelector("main .errornote")));
  const isCardField = (field) => field.closest("main form[method=post]:not([role=search])") && !field.closest(".actions, .action-checkbox, thead");

  document.addEventListener("input", ({ target }) => {
    if (isCardField(target)) page.add("unsaved");
  });
  document.addEventListener("submit", ({ target }) => {
    if (isCardField(target)) page.remove("unsaved");
  });
  window.addEventListener("beforeunload", (event) => {
    // A sign-out hides the page first, and must not wait. The typing is kept.
    if (!page.contains("unsaved") || document.body.style.display === "none") return;
    event.preventDefault();
    event.returnValue = "";
  });

  // Show all of a long question. Every height is read before any is set, to lay out only once.
  const boxes = [...document.querySelectorAll("main textarea")].map((box) => [box, box.scrollHeight]);
  for (const [box, height] of boxes) box.style.setProperty("height", `${height + 4}px`);

  // In the list of cards, Enter would press the first button, which is "Go" and not "Save".
  document.addEventListener("keydown", (event) => {
    const save = document.querySelector("#changelist-form [name=_save]");
    if (save && event.key === "Enter" && !event.isComposing && event.target.matches("#result_list textarea, #result_list [type=text]")) {
      event.preventDefault();
      save.click();
    }
  });
})();
