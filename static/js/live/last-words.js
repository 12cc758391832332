// @ts-nocheck
// After a link has died: delivers what a child had sent, and leaves nothing of the session on the tablet.

import { everything, keep, recall } from "../forms/kept.js";
import { lastLink, setLastLink } from "./last-link.js";
import { pause, SealedLine } from "./lines.js";

function show(state) {
  for (const notice of document.querySelectorAll("[data-last-words]")) notice.hidden = notice.dataset.lastWords !== state;
}

async function deliver(link, action) {
  const reply = await new SealedLine(link).request({ action }).catch(() => ({ retry: true }));
  if (!reply.retry) return reply.ok;
  await pause();
  return deliver(link, action);
}

function forget(entries) {
  for (const entry of entries) keep(entry.name, null, entry);
}

async function leave() {
  const fromLinks = everything().filter(({ page }) => page.startsWith("/s/"));
  const outboxes = fromLinks.filter((entry) => entry.name === "outbox" && recall(entry.name, entry).length);
  const links = new Map(fromLinks.map((entry) => [entry.page, recall("link", entry)]));
  if ([...links.values()].includes(lastLink())) setLastLink("");
  const isOnItsWay = (entry) => ["outbox", "link"].includes(entry.name) && outboxes.some(({ page }) => page === entry.page);
  forget(fromLinks.filter((entry) => !isOnItsWay(entry)));
  if (!outboxes.length) return;
  show("sending");
  const arrived = [];
  for (const outbox of outboxes) {
    const link = links.get(outbox.page);
    for (const action of recall(outbox.name, outbox)) arrived.push(link && (await deliver(link, action)));
  }
  forget(fromLinks);
  show(arrived.every(Boolean) ? "arrived" : "lost");
}

leave();
