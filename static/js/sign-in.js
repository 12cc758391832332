// The other half of staff.js: this page is only ever shown to a browser that is signed out.
(() => {
  const TYPING = "circledeck:typing";

  localStorage.setItem("circledeck:signed-out", Date.now());
  // Signing in from one tab sends the others back to their pages too.
  addEventListener("storage", (event) => {
    if (event.key === "circledeck:signed-in") location.replace(location.pathname + location.search);
  });

  const kept = JSON.parse(sessionStorage.getItem(TYPING));
  if (kept) {
    sessionStorage.setItem(TYPING, JSON.stringify({ ...kept, interrupted: true }));
    document.getElementById("typing-kept")?.removeAttribute("hidden");
  }
})();
