// On a page with no live link: delivers what was sent, and leaves nothing readable on the tablet.

import { everything, keep, recall } from "../forms/kept.js";
import { discard, keptWords, send } from "./kept-words.js";
import { lastLink, setLastLink } from "./last-link.js";
import { askAbout } from "./send-or-not.js";

/** @param {"sending" | "arrived" | "lost"} state */
function show(state) {
  for (const notice of document.querySelectorAll("[data-last-words]")) {
    notice.toggleAttribute("hidden", notice.getAttribute("data-last-words") !== state);
  }
}

/** @param {Promise<boolean>[]} deliveries */
async function report(deliveries) {
  if (!deliveries.length) return;
  show("sending");
  show((await Promise.all(deliveries)).every(Boolean) ? "arrived" : "lost");
}

const sendWhatWaits = () => keptWords().filter(({ isSent }) => isSent).map(send);

/** Deliver every answer on this tablet that a child has sent, and say how that went. Drafts stay, sealed. */
export function deliverWhatWaits() {
  for (const entry of everything().filter(({ name, owner }) => name === "drafts" && !owner)) keep(entry.name, null, entry);
  return report(sendWhatWaits());
}

/** Forget this tab's links, and the way back to them. */
export function forgetLinks() {
  for (const entry of everything().filter(({ page }) => page.startsWith("/s/"))) {
    if (recall("link", entry) === lastLink()) setLastLink("");
    keep(entry.name, null, entry);
  }
}

/** Return what waits on this tablet from one link, by default this page's. */
export const ownWords = (link = location.pathname) => keptWords().filter(({ path }) => path === link.split("#")[0]);

/**
 * Deliver what was sent, and ask about each draft of this page's link, which has died.
 * @param {HTMLElement} message What the page shows before and after asking.
 */
export async function takeLeave(message) {
  forgetLinks();
  const sheet = /** @type {HTMLElement} */ (document.getElementById("send-or-not"));
  const deliveries = sendWhatWaits();
  sheet.querySelector("[data-decision=later]")?.remove();
  for (const draft of ownWords().filter(({ isSent }) => !isSent)) {
    message.hidden = true;
    sheet.hidden = false;
    /** @type {HTMLElement} */ (sheet.querySelector("[tabindex]")).focus();
    sheet.dispatchEvent(new Event("shown"));
    const decision = await new Promise((decided) => askAbout(sheet, draft, decided));
    if (decision === "send") deliveries.push(send(draft));
    else discard(draft);
  }
  sheet.hidden = true;
  message.hidden = false;
  await report(deliveries);
}
