// Asks to come in, with a typed code or with the code or card in the address's fragment.

import { lastLink, setLastLink } from "./last-link.js";
import { deliverWhatWaits, ownWords } from "./last-words.js";
import { knock, SealedLine } from "./lines.js";
import { newKey } from "./seal.js";

/** @typedef {import("./seal.js").Message} Message */

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const form = element("join-form");
const codeBox = /** @type {HTMLInputElement} */ (element("code"));
const [button, problem, wayBack] = ["join", "problem", "way-back"].map(element);
const [navigation] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));

// The same key goes with a second try, so a knock whose answer was lost still counts once.
let key = "";
let wentBack = navigation?.type === "back_forward";

/** @param {string} name */
const scanned = (name) => new URLSearchParams(location.hash.slice(1)).get(name);

/** @param {string} text */
function say(text) {
  problem.textContent = text;
  problem.hidden = !text;
  codeBox.setAttribute("aria-invalid", String(Boolean(text)));
}

/** @returns {Promise<Message>} */
async function askToComeIn() {
  const card = scanned("card");
  key ||= newKey();
  const invitation = card === null ? { code: codeBox.value } : { card };
  const message = { ...invitation, key, earlier: new SealedLine(lastLink()).key, went_back: wentBack };
  const answer = await knock(message);
  key = "";
  return answer;
}

/** @param {(link: string) => void} go */
async function join(go) {
  if (button.classList.contains("tapped")) return;
  button.classList.add("tapped");
  say("");
  const { link, message } = await askToComeIn().catch(() => /** @type {Message} */ ({}));
  if (link) {
    setLastLink(link);
    return go(link);
  }
  button.classList.remove("tapped");
  say(message ?? problem.dataset.notSent);
}

/** Offer the way back to a link that is not known to be dead, and return whether there is one. */
async function offerWayBack() {
  const link = lastLink();
  const answer = link ? await new SealedLine(link).request({}).catch(() => null) : null;
  const hasADraft = Boolean(answer?.gone) && ownWords(link).some(({ isSent }) => !isSent);
  if (answer?.gone && !hasADraft) setLastLink("");
  element("to-the-draft").setAttribute("href", link);
  element("to-the-draft").hidden = !hasADraft;
  const works = Boolean(link) && !answer?.gone;
  wayBack.setAttribute("href", link);
  wayBack.hidden = !works;
  button.classList.toggle("go", !works);
  return works;
}

async function start() {
  const hasCard = scanned("card") !== null;
  button.classList.remove("tapped");
  element("typing").hidden = codeBox.disabled = hasCard;
  element("type-instead").hidden = !hasCard;
  codeBox.value = scanned("code") ?? codeBox.value;
  // What was scanned needs no tap, and Back does not lead to it again.
  if (!(await offerWayBack()) && (hasCard || scanned("code"))) join((link) => location.replace(link));
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  join((link) => location.assign(link));
});
addEventListener("hashchange", start);
addEventListener("pageshow", ({ persisted }) => {
  wentBack ||= persisted;
  if (persisted) start();
});
start();
deliverWhatWaits();
