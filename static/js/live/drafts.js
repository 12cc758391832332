// A seat's drafts. Only the page on which one was made can read it, and after a reload, that tab.
// Any other page finds it sealed, and can only send it or throw it away: the tablet may have changed hands.

import { keep, recall } from "../forms/kept.js";
import { forget, keepWords, keptNow, keptWords, send } from "./kept-words.js";
import { sender } from "./live.js";
import { newId } from "./sender.js";

/** @typedef {import("./kept-words.js").Kept} Kept */
/**
 * @typedef {object} Draft
 * @property {string} name
 * @property {string} way `type` or `draw`.
 * @property {string} response
 * @property {string} wording
 * @property {string | object[]} [content]
 * @property {string} [id] Of the action that would send it. It changes with the content.
 * @property {boolean} [isKept] It has content, which is stored, and the server is told of it.
 * @property {boolean} [isSent]
 */

// A closed tab that is opened again gets its storage back, perhaps for somebody else.
const A_RELOAD_TAKES = 60_000;

const seat = document.getElementById("aside")?.dataset.seat ?? "";
const left = recall("drafts");
keep("drafts", null);

/** @type {Set<Draft>} */
export const drafts = new Set(left && Math.abs(Date.now() - left.at) < A_RELOAD_TAKES ? left.drafts : []);

/** @param {Draft} draft */
const hasContent = ({ content }) => Boolean(typeof content === "string" ? content.trim() : content?.length);

/** @param {Draft} draft */
const actionOf = ({ id, way, response, content }) => ({ id, do: way, response, [way === "type" ? "answer" : "drawing"]: content });

/**
 * Tell the adult that there is a draft, never what it says.
 * @param {Draft} draft
 * @param {boolean} on
 */
function tell({ way, response }, on) {
  sender.deliver({ do: "unsent", way, response, on }, { id: newId() });
}

/** @param {Draft} draft */
function store(draft) {
  const [wasKept, isKept] = [Boolean(draft.isKept && keptNow(draft)), hasContent(draft)];
  if (isKept) keepWords({ name: draft.name, seat, isSent: Boolean(draft.isSent) }, actionOf(draft));
  else forget(draft);
  if (isKept !== wasKept) tell(draft, isKept);
  draft.isKept = isKept;
}

/**
 * Return the draft for this question, which may be new.
 * @param {string} way
 * @param {string} response
 * @param {string} wording
 */
export function draftFor(way, response, wording) {
  const draft = [...drafts].find((each) => each.way === way && each.response === response) ?? { name: newId(), way, response, wording };
  drafts.add(draft);
  return draft;
}

/**
 * @param {Draft} draft
 * @param {Draft["content"]} content
 */
export function write(draft, content) {
  store(Object.assign(draft, { content, id: newId() }));
}

/**
 * Send a draft, and return the server's reply. One that is refused is a draft again.
 * @param {Draft} draft
 */
export async function sendDraft(draft) {
  store(Object.assign(draft, { isSent: true }));
  const reply = await sender.deliver(actionOf(draft), { id: draft.id ?? newId() });
  draft.isSent = false;
  if (reply.ok) {
    drafts.delete(draft);
    forget(draft);
  } else store(draft);
  return reply;
}

/** @param {Draft} draft */
export function throwAway(draft) {
  write(draft, undefined);
  drafts.delete(draft);
}

/** @type {Set<string>} */
const fromEarlierPages = new Set();
/** @type {Promise<boolean>[]} */
export const ownDeliveries = [];

for (const draft of drafts) store(Object.assign(draft, { isKept: false }));
for (const kept of keptWords()) {
  if (kept.isSent) {
    const delivery = send(kept);
    if (kept.seat === seat) ownDeliveries.push(delivery);
  } else if (kept.seat === seat && ![...drafts].some(({ name }) => name === kept.name)) fromEarlierPages.add(kept.name);
}

/** Return this seat's drafts that this page cannot read. */
export const sealedDrafts = () => (fromEarlierPages.size ? keptWords().filter((kept) => fromEarlierPages.has(kept.name) && !kept.isSent) : []);

/** Forget what the drafts say. They stay on the tablet, sealed. */
export const sealDrafts = () => drafts.clear();

// A page that Back brings out of memory reloads at once. It was left when it was first hidden.
let leftAt = 0;

/** Leave the drafts for this tab's next page, in case this is a reload. */
export function leaveForReload() {
  const unsent = [...drafts].filter(({ isSent }) => !isSent);
  leftAt ||= Date.now();
  if (unsent.length) keep("drafts", { at: leftAt, drafts: unsent });
}
