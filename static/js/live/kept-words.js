// Where a child's answer waits until the server has it. It outlives the tab, for a day.
// It is in a box to the server's public key, so nothing on the tablet can open it, not even its link.

import { serverTime } from "./clock.js";
import { knock, pause } from "./lines.js";
import { newKey, sealToKeep } from "./seal.js";

/**
 * @typedef {object} Kept
 * @property {string} name
 * @property {string} path Its link without the key, which is in the box.
 * @property {string} seat
 * @property {string} language
 * @property {string} way `type` or `draw`.
 * @property {string} response
 * @property {boolean} isSent The child chose to send it. Otherwise it is a draft.
 * @property {number} at
 * @property {string} box
 */

const PREFIX = "circledeck:words:";
const A_DAY = 24 * 60 * 60_000;

/**
 * What storage would not take. It lasts as long as the page.
 * @type {Map<string, Kept>}
 */
const unstored = new Map();

/** @returns {Kept[]} */
function stored() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return keys.map((key) => JSON.parse(localStorage[key]));
  } catch {
    return [];
  }
}

/** @param {{ name: string }} kept */
export function forget({ name }) {
  unstored.delete(name);
  try {
    localStorage.removeItem(PREFIX + name);
  } catch {
    // Storage is off, so it holds nothing.
  }
}

/** @param {Kept} kept */
function store(kept) {
  try {
    localStorage.setItem(PREFIX + kept.name, JSON.stringify(kept));
    unstored.delete(kept.name);
  } catch {
    forget(kept);
    unstored.set(kept.name, kept);
  }
}

/** Return all that waits on this tablet, oldest first. */
export const keptWords = () => [...stored(), ...unstored.values()].sort((one, other) => one.at - other.at);

/**
 * Return what waits under this name now. Another tab may have changed it, sent it or thrown it away.
 * @param {{ name: string }} about
 */
export const keptNow = ({ name }) => keptWords().find((each) => each.name === name);

/**
 * Keep an action of this page's link, in place of the earlier one with that name.
 * @param {Pick<Kept, "name" | "seat" | "isSent">} about
 * @param {import("./seal.js").Message} action
 */
export function keepWords({ name, seat, isSent }, action) {
  const { pathname: path, hash } = location;
  const box = sealToKeep({ slug: path.split("/")[2], key: hash.slice(1), action }, document.body.dataset.serverKey ?? "");
  const language = document.documentElement.lang;
  store({ name, path, seat, language, isSent, way: action.do, response: action.response, at: serverTime(), box });
}

/**
 * Give the box to the server, for as long as that takes, and return whether it was taken.
 * @param {Kept} kept
 * @param {boolean} discard
 * @returns {Promise<boolean>}
 */
async function handIn(kept, discard) {
  for (;;) {
    const reply = await knock({ kept: kept.box, discard, key: newKey() }).catch(() => null);
    if (reply && !reply.retry) return reply.ok;
    await pause();
  }
}

/**
 * Send an answer, and return whether it arrived.
 * @param {Kept} seen
 */
export async function send(seen) {
  const kept = keptNow(seen);
  if (!kept) return true; // Another tab has dealt with it.
  store({ ...kept, isSent: true });
  const hasArrived = await handIn(kept, false);
  forget(kept);
  return hasArrived;
}

/**
 * Erase a draft, and then tell the server that it is gone.
 * @param {Kept} kept
 */
export function discard(kept) {
  forget(kept);
  return handIn(kept, true);
}

// A reload would lose what storage would not take.
document.addEventListener("new-frame", (event) => unstored.size && event.preventDefault());

// A dead link delivers for no longer, and a draft must not wait for whoever comes next week.
for (const kept of keptWords()) if (serverTime() - kept.at > A_DAY) forget(kept);
