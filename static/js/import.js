// The import's preview. Each tap on a line's Card or Topic box is added to the form's one `roles` field.

document.addEventListener(
  "change",
  ({ target: box }) => {
    if (!(box instanceof HTMLInputElement && box.dataset.line)) return;
    const roles = /** @type {HTMLInputElement} */ (box.form?.elements.namedItem("roles"));
    roles.value += ` ${box.dataset.line}=${box.checked ? box.value : "neither"}`;
  },
  { capture: true }, // Before htmx posts the form.
);
