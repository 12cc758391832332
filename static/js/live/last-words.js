// After a link has died: delivers what a child had sent, and leaves nothing of the session on the tablet.

import { everything, keep, recall } from "../forms/kept.js";

const RETRY_AFTER = 1500;
const REQUEST_TIMEOUT = 5000;

function show(state) {
  for (const notice of document.querySelectorAll("[data-last-words]")) notice.hidden = notice.dataset.lastWords !== state;
}

async function post(link, action) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), REQUEST_TIMEOUT);
  try {
    const response = await fetch(`${link}act/`, { method: "POST", body: JSON.stringify(action), signal: abort.signal });
    return await response.json();
  } catch {
    return { retry: true };
  }
}

async function deliver(link, action) {
  const reply = await post(link, action);
  if (!reply.retry) return reply.ok;
  await new Promise((done) => setTimeout(done, RETRY_AFTER));
  return deliver(link, action);
}

function forget(entries) {
  for (const entry of entries) keep(entry.name, null, entry);
}

async function leave() {
  const fromLinks = everything().filter(({ page }) => page.startsWith("/s/"));
  const outboxes = fromLinks.filter((entry) => entry.name === "outbox" && recall(entry.name, entry).length);
  forget(fromLinks.filter((entry) => !outboxes.includes(entry)));
  if (!outboxes.length) return;
  show("sending");
  const arrived = [];
  for (const outbox of outboxes) {
    for (const action of recall(outbox.name, outbox)) arrived.push(await deliver(outbox.page, action));
  }
  forget(outboxes);
  show(arrived.every(Boolean) ? "arrived" : "lost");
}

leave();

// htmx notes the seat's link under a key of its own.
try {
  for (const [key, value] of Object.entries(sessionStorage)) {
    if (value.startsWith("/s/")) sessionStorage.removeItem(key);
  }
} catch {
  // Storage is off, so it holds nothing.
}
