// The consent grid's shortcuts. A family's own answer is never overwritten by one.

const SELECTS = "select[name$='-consent']";
const selects = /** @type {HTMLSelectElement[]} */ ([...document.querySelectorAll(SELECTS)]);

/**
 * Turns off the boxes of a declined child's row: they get no goal, and no words are recorded.
 * @param {HTMLSelectElement} select
 */
function follow(select) {
  const isDeclined = select.value === "declined";
  for (const box of select.closest("tr")?.querySelectorAll("input") ?? []) {
    if (box.type !== "checkbox" || box.disabled === isDeclined) continue;
    if (isDeclined) box.toggleAttribute("data-was-checked", box.checked);
    box.checked = !isDeclined && box.hasAttribute("data-was-checked");
    box.disabled = isDeclined;
  }
}

for (const select of selects) {
  select.addEventListener("input", () => follow(select));
  follow(select);
}

document.addEventListener("click", ({ target }) => {
  const consent = target instanceof HTMLElement && target.dataset.consent;
  if (!consent) return;
  for (const select of selects) {
    if (["given", "declined"].includes(select.value)) continue;
    select.value = consent;
    select.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
