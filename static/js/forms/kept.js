// @ts-nocheck
// Where an adult's unsaved words wait: in this tab's storage, under their page and their owner.
// They outlast a reload, a lost connection and a sign-out, and go when the tab is closed.

const KEY = /^circledeck:(\/[^:]*):(\d*):(.+)$/;

// A tablet has no owner but its link.
export const user = document.querySelector("[data-user]")?.dataset.user ?? "";

const keyOf = (name, { page = location.pathname, owner = user }) => `circledeck:${page}:${owner}:${name}`;

export function recall(name, where = {}) {
  try {
    return JSON.parse(sessionStorage.getItem(keyOf(name, where)));
  } catch {
    return null;
  }
}

export function keep(name, value, where = {}) {
  try {
    if (value === null) sessionStorage.removeItem(keyOf(name, where));
    else sessionStorage.setItem(keyOf(name, where), JSON.stringify(value));
  } catch {
    // Storage is off or full. Everything still works until the page is reloaded.
  }
}

export function everything() {
  try {
    const found = Object.keys(sessionStorage).map((key) => KEY.exec(key));
    return found.filter(Boolean).map(([, page, owner, name]) => ({ page, owner, name }));
  } catch {
    return [];
  }
}

// What a facilitator has written, and the server does not have.
export function waiting() {
  const isWords = (entry) => /^(draft|saves|outbox)/.test(entry.name) && recall(entry.name, entry)?.length !== 0;
  return everything().filter((entry) => entry.owner && isWords(entry));
}

export function keptNames(start = "") {
  const here = everything().filter(({ page, owner }) => page === location.pathname && owner === user);
  return here.map(({ name }) => name).filter((name) => name.startsWith(start));
}

export function forgetAll() {
  for (const name of keptNames()) keep(name, null);
}

export function forgetThisTab() {
  try {
    sessionStorage.clear();
  } catch {
    // Storage is off, so it holds nothing.
  }
}

// Sends this browser's other tabs away from their staff pages.
export function announceSignOut() {
  try {
    localStorage.setItem("circledeck:signed-out", Date.now());
  } catch {
    // Storage is off. Each tab finds out at its next check.
  }
}
