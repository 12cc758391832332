// The server's time. Messages are stamped with it, because a tablet's own clock may be wrong.

let offset = 0;

export const serverTime = () => Math.round(Date.now() + offset);

/** @param {number} time */
export function setServerTime(time) {
  offset = time - Date.now();
}
