// Nothing of a session stays on a tablet.
for (const key of Object.keys(sessionStorage)) {
  if (key.startsWith("circledeck:/s/")) sessionStorage.removeItem(key);
}
