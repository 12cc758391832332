// Pages are served with spell checking off, because by default Edge sends the text to Microsoft.
// Other browsers check on the device by default, so they get it back. Suggestions stay off in all.
(() => {
  /** @type {boolean} Edge calls itself Edg on a computer, and EdgA or EdgiOS on a tablet. */
  const isEdge = /\bEdg\w*\//.test(navigator.userAgent);
  if (!isEdge) document.documentElement.removeAttribute("spellcheck");
})();
