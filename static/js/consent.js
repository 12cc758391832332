// @ts-nocheck
// The consent grid's shortcuts. A family's own answer is never overwritten by one.

document.addEventListener("click", ({ target }) => {
  const { consent } = target.dataset;
  if (!consent) return;
  for (const select of document.querySelectorAll("select[name$='-consent']")) {
    if (["given", "declined"].includes(select.value)) continue;
    select.value = consent;
    select.dispatchEvent(new Event("input", { bubbles: true }));
  }
});
