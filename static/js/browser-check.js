// @ts-nocheck
// Written for browsers that cannot parse the other scripts, so that they show a message.
(function () {
  var recentEnough = window.CSS && CSS.supports("aspect-ratio", "1") && window.AbortController;
  if (!recentEnough) document.getElementById("old-browser").removeAttribute("hidden");
})();
