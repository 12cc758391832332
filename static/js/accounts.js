// @ts-nocheck
// Pages that make an account, or show a code or a link once.
(() => {
  const timeZone = document.querySelector("input[name=time_zone]");
  if (timeZone) timeZone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

  // A reload would post the form again, and replace the code that was just written down.
  const shownOnce = document.querySelector("[data-reload-to]");
  if (shownOnce) history.replaceState(null, "", shownOnce.dataset.reloadTo);

  document.getElementById("print")?.addEventListener("click", () => print());

  document.getElementById("copy")?.addEventListener("click", () => {
    getSelection().selectAllChildren(document.getElementById("secret"));
    // The newer clipboard API is missing over plain HTTP.
    const copied = document.execCommand("copy");
    document.getElementById("copied").textContent = copied ? "Copied." : "Selected. Now copy it.";
  });
})();
