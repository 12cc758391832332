// @ts-nocheck
// Typed names are kept through a reload. Pasted rows are not: their other columns may be private.

const box = document.querySelector("textarea[name=names]");
const MORE_THAN_A_NAME = /[\t;|]|,\S|,.*,|\d{3}|( \S+){4}|\b(iep|lunch)\b/i;

box.addEventListener("input", () => box.toggleAttribute("data-never-kept", MORE_THAN_A_NAME.test(box.value)));
