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
  // On the window, so that it comes after htmx has started. A timer could come after the first push.
  addEventListener("DOMContentLoaded", () => {
    removeEventListener("click", hold, true);
    tapped?.click();
  });
})();
