// What has to survive a reload. It lasts as long as this tab, and belongs to this one link.

const prefix = `circledeck:${location.pathname}:${document.body.dataset.user ?? ""}:`;

export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(prefix + name));
  } catch {
    return null;
  }
}

export function keep(name, value) {
  try {
    if (value === null) sessionStorage.removeItem(prefix + name);
    else sessionStorage.setItem(prefix + name, JSON.stringify(value));
  } catch {
    // Storage is off or full. Everything still works until the page is reloaded.
  }
}

export function keptNames(start = "") {
  try {
    const ours = Object.keys(sessionStorage).filter((key) => key.startsWith(prefix + start));
    return ours.map((key) => key.slice(prefix.length));
  } catch {
    return [];
  }
}

export function forgetAll() {
  for (const name of keptNames()) keep(name, null);
}
