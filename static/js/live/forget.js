// Nothing of a session stays on a tablet. htmx notes the seat's link under a key of its own.
try {
  for (const [key, value] of Object.entries(sessionStorage)) {
    if (key.startsWith("circledeck:/s/") || value.startsWith("/s/")) sessionStorage.removeItem(key);
  }
} catch {
  // Storage is off, so it holds nothing.
}
