// @ts-nocheck
// Copying a record as text, and printing it.
(() => {
  // The async clipboard does not exist on plain HTTP, so the older command comes first.
  async function copy(field) {
    field.hidden = false;
    field.focus({ preventScroll: true });
    field.setSelectionRange(0, field.value.length);
    if (!document.execCommand("copy")) await navigator.clipboard.writeText(field.value);
    field.hidden = true;
  }

  async function copyFrom(button) {
    const field = button.parentElement.querySelector("textarea");
    const status = button.parentElement.querySelector("[role=status]");
    for (const other of document.querySelectorAll(".copy [role=status]")) other.textContent = "";
    try {
      await copy(field);
      button.focus();
      status.textContent = "Copied";
    } catch {
      status.textContent = "Press Ctrl+C, or Command+C on a Mac, to copy the selected text.";
    }
    if (!button.dataset.copy) return;
    // For the access log. The copy is made either way, so a failure is not the user's concern.
    const headers = { "X-CSRFToken": button.dataset.token };
    fetch(button.dataset.copy, { method: "POST", headers, keepalive: true }).catch(() => {});
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-copy]");
    if (button) copyFrom(button);
    if (target.closest("[data-print]")) print();
  });
})();
