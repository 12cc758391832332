// The link that this browser last joined with, so that a child who closed the tab finds the seat again.
// It is no cookie, because a cookie would cross the network.

const KEPT_AS = "circledeck:last-link";

export function lastLink() {
  try {
    return localStorage.getItem(KEPT_AS) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} link Empty, to forget it. */
export function setLastLink(link) {
  try {
    if (link) localStorage.setItem(KEPT_AS, link);
    else localStorage.removeItem(KEPT_AS);
  } catch {
    // Storage is off or full. The child can join again with the code.
  }
}
