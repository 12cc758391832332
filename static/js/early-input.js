// Holds what is pressed before a page's scripts have run, and repeats it and any typing once they have.
// It is the one script that every page loads before it shows anything.
(() => {
  /** @type {{ target: HTMLElement, type: string }[]} */
  let held = [];

  /** @param {Event} event */
  function hold(event) {
    let target = /** @type {HTMLElement | null} */ (event.target);
    if (event.type === "click") {
      // A link works by itself, but must not leave before what came earlier is saved.
      const controls = `button, [type=submit]${held.length ? ", a[href]" : ""}`;
      target = target?.closest(controls) ?? null;
      if (!target) return;
      event.preventDefault();
    } else {
      target?.setAttribute("data-changed-early", "");
    }
    if (!target) return;
    event.stopPropagation();
    // Somebody who sees nothing happen presses again, and means it once.
    held = held.filter((each) => each.target !== target || each.type !== event.type);
    held.push({ target, type: event.type });
  }

  // The second click of a double click can land on the page that the first one led to.
  let sawFirstClick = false;

  /** @param {MouseEvent} event */
  function dropStrayClick(event) {
    sawFirstClick ||= event.detail === 1;
    if (sawFirstClick || event.detail !== 2) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  addEventListener("click", dropStrayClick, true);

  const TYPES = ["click", "input", "change"];

  function repeat() {
    for (const type of TYPES) removeEventListener(type, hold, true);
    for (const { target, type } of held.splice(0)) {
      if (type === "click") target.click();
      else target.dispatchEvent(new Event(type, { bubbles: true }));
    }
  }

  for (const type of TYPES) addEventListener(type, hold, true);
  // On the window, so that it comes after htmx has started. A tablet's shell says when it is ready.
  addEventListener("DOMContentLoaded", () => {
    if (document.body.hasAttribute("aria-busy")) addEventListener("scripts-ready", repeat);
    else repeat();
  });
})();
