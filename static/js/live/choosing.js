// Marks a choice for a moment, and only on the screen that tapped it: a neighbor or a projector could show it.
// A shared screen then covers the choices, so that the next child does not take them for their own.

const MARKED_FOR = 3000;

/** @type {{ response?: string, choice?: string }} */
let open = {};
let timer = 0;

function mark() {
  for (const question of document.querySelectorAll(".question")) {
    const isOpen = question.id === `question-${open.response}`;
    question.classList.toggle("changing", isOpen);
    for (const button of question.querySelectorAll("[data-choice]")) {
      button.toggleAttribute("data-chosen", isOpen && button.getAttribute("data-choice") === open.choice);
    }
  }
}

/** @param {typeof open} choices */
function show(choices) {
  clearTimeout(timer);
  open = choices;
  if (open.choice) timer = setTimeout(show, MARKED_FOR, {});
  mark();
}

document.addEventListener("click", ({ target }) => {
  const button = /** @type {HTMLElement | null} */ (/** @type {Element} */ (target).closest("#change-choice"));
  if (!button) return;
  show({ response: button.dataset.response });
  document.getElementById("choice-1")?.focus();
});
document.addEventListener("reply", (event) => {
  const { action, reply } = /** @type {CustomEvent} */ (event).detail;
  if (action.do === "choose" && reply.ok) show(action);
});
document.addEventListener("screen", () => (document.getElementById(`question-${open.response}`) ? mark() : show({})));
