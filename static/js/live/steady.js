// @ts-nocheck
// When one question or item to rate gives way to the next, its buttons are under the same finger.
// They rest for a moment, so that a second touch, or one already on its way, answers for nobody.

const REST_FOR = 900;

const answering = () => document.querySelector("[data-answering]")?.dataset.answering;
let before = answering();
let timer = null;

function mark() {
  for (const control of document.querySelectorAll("[data-answering] [data-do]")) {
    if (timer) control.setAttribute("aria-disabled", "true");
    else control.removeAttribute("aria-disabled");
  }
}

document.addEventListener("screen", () => {
  const now = answering();
  if (before && now && now !== before) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = null;
      mark();
    }, REST_FOR);
  }
  before = now;
  if (timer) mark();
});
