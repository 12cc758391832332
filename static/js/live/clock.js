// The server's time. A tablet's own clock may be wrong.

let lastHeard = Number(document.body.dataset.clock ?? 0);
let offset = lastHeard - Date.now();

/** The server's time now, as near as this device can tell. */
export const serverTime = () => Math.round(Date.now() + offset);

/** The time that the server last gave, which cannot lie in its future. */
export const timeLastHeard = () => lastHeard;

/** @param {number} time */
export function setServerTime(time) {
  lastHeard = time;
  offset = time - Date.now();
}
