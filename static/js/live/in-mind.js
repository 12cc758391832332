// @ts-nocheck
// Which answer or child the adult has in mind when they tap "Flag a concern" at the top of the console.

const all = (selector) => [...document.querySelectorAll(selector)];
let jotting = null;

// By the time of the click, the focus has moved to the button.
addEventListener("pointerdown", () => (jotting = document.activeElement.closest("#jot textarea")), true);

function unreadOnShow() {
  const isClass = all("#tables .tile").length > 1;
  const isAsking = document.getElementById("stage").dataset.phase === "question";
  return document.body.matches(".show-details") || (isClass && !isAsking) ? all("#history [data-unread]") : [];
}

// Among several it picks none, and the concern then asks.
function theOnly(elements) {
  const { response, seat } = elements.length === 1 ? elements[0].dataset : {};
  return { response, seat };
}

export function inMind() {
  const opened = all('#drawer [data-do="flag"]');
  if (opened.length) return theOnly(opened);
  // The jot box stays with its answer, even if play has moved on.
  const { response } = (jotting ?? document.getElementById("jot")).dataset;
  const unread = unreadOnShow();
  if (jotting || !unread.length || unread.some((each) => each.dataset.response === response)) return { response };
  return theOnly(unread);
}
