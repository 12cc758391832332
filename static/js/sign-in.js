// The other half of staff.js: this page is only ever shown to a browser that is signed out.
(() => {
  const TYPING = "circledeck:typing";
  const GAME = "circledeck:game";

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

  // A child who tapped “Console” on a handed-over computer needs a way back, even after a guess.
  const from = document.referrer.replace(location.origin, "");
  if (from.startsWith("/s/")) sessionStorage.setItem(GAME, from);
  else if (!from.startsWith(location.pathname)) sessionStorage.removeItem(GAME);
  const [back, game] = [document.getElementById("back-to-game"), sessionStorage.getItem(GAME)];
  if (back && game) Object.assign(back, { href: game, hidden: false });
})();
