// @ts-nocheck
// Keeps the picker's ticks through Back and a sign-out.
//
// Its boxes come and go with the decks that are ticked, so they cannot be kept one by one.
// One field holds them all instead, and when that is put back, the server draws the picker from it.

(() => {
  const picker = document.getElementById("picker");
  const kept = document.getElementById("picker-kept");
  const fields = () => [...kept.form.querySelectorAll(".picker [data-never-kept]")];
  const isSent = (field) => field.type !== "checkbox" || field.checked;
  let returning = null;

  // On the way down, to be ahead of the script that keeps typing.
  kept.form.addEventListener("input", ({ target }) => {
    if (fields().includes(target)) kept.value = new URLSearchParams(fields().filter(isSent).map(({ name, value }) => [name, value]));
  }, true);

  kept.addEventListener("change", (event) => {
    event.stopPropagation();
    returning = new URLSearchParams(kept.value);
    kept.form.elements.depth_three.checked = returning.has("depth_three");
    document.getElementById("picker-more").open = true;
    setTimeout(() => htmx.trigger(picker, "change")); // htmx may not have reached the picker yet.
  });

  picker.addEventListener("htmx:configRequest", ({ detail }) => {
    if (!returning) return;
    for (const { name } of fields()) detail.formData.delete(name);
    for (const [name, value] of returning) detail.formData.append(name, value);
    returning = null;
  });
})();
