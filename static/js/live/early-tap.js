// @ts-nocheck
// On slow Wi-Fi the buttons show before the scripts behind them arrive. Such a tap still counts.
(() => {
  let tapped = null;

  function hold(event) {
    const button = event.target.closest("button");
    if (!button) return;
    event.preventDefault();
    event.stopPropagation();
    tapped = button;
  }

  addEventListener("click", hold, true);
  // A page's own script says so, once all that it imports has run.
  addEventListener("scripts-ready", () => {
    removeEventListener("click", hold, true);
    tapped?.click();
  });
})();
