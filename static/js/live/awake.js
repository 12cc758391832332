// @ts-nocheck
// Keeps the screen on while a session runs. The laptop is also the server, so its sleep stops every tablet.
// Browsers allow this only on HTTPS and on the computer itself. A tablet that slept simply catches up.

// A session that was left open must not keep children's records on show all night.
const LET_GO_AFTER = 60 * 60_000;

let lock = null;
let isAsking = false;
let timer;

async function stayAwake() {
  clearTimeout(timer);
  timer = setTimeout(() => lock?.release(), LET_GO_AFTER);
  if (isAsking || lock?.released === false) return;
  isAsking = true;
  lock = await navigator.wakeLock.request("screen").catch(() => null);
  isAsking = false;
}

if (navigator.wakeLock) {
  // A hidden tab loses its lock, and Safari may give one only after a tap.
  for (const name of ["visibilitychange", "click", "screen"]) document.addEventListener(name, stayAwake);
  stayAwake();
}
