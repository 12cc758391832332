// Loads the page again when one of its scripts did not arrive, for a browser does not ask twice.
(() => {
  const RETRY_AFTER = 1000;

  /**
   * Wait for the network first, or the browser would show its own error page.
   * @param {string} script
   */
  async function reloadOnceServed(script) {
    await new Promise((done) => setTimeout(done, RETRY_AFTER));
    const answer = await fetch(script, { method: "HEAD", cache: "no-store" }).catch(() => null);
    if (answer?.ok) location.reload();
    else reloadOnceServed(script);
  }

  addEventListener("error", ({ target }) => target instanceof HTMLScriptElement && reloadOnceServed(target.src), true);
})();
