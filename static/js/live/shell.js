// Fills a link's empty shell with its page, and then starts the page's scripts.

import { keep } from "../forms/kept.js";
import { pause, SealedLine, Unreadable } from "./lines.js";
import { isKey } from "./seal.js";

/** @typedef {import("./seal.js").Message} Message */

const shell = /** @type {HTMLElement} */ (document.getElementById("shell"));
const line = new SealedLine(location.pathname + location.hash);

/** @param {"offline" | "broken" | "dead"} state */
function show(state) {
  document.body.removeAttribute("aria-busy");
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (shell.querySelectorAll("[data-shell]"))) {
    part.hidden = !part.dataset.shell?.includes(state);
  }
}

/** @param {Message} page */
async function fill({ title, language, classes, data, body }) {
  const root = document.documentElement;
  document.title = title;
  root.lang = language;
  for (const [name, isOn] of Object.entries(classes)) root.classList.toggle(name, isOn);
  Object.assign(document.body.dataset, data);
  shell.outerHTML = body;
  try {
    await import("./tablet.js");
    document.body.removeAttribute("aria-busy");
    dispatchEvent(new Event("scripts-ready"));
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    // A script did not arrive, and a browser does not ask for it twice. Wait for the network.
    await pause();
    await fetchPage();
    location.reload();
  }
}

/** @returns {Promise<Message | null>} Null if the key is not this link's. */
async function fetchPage() {
  try {
    const answer = await line.request({ page: true });
    if (!answer.late) return answer;
  } catch (error) {
    if (error instanceof Unreadable) return null;
  }
  show("offline");
  await pause();
  return fetchPage();
}

async function open() {
  const answer = isKey(line.key) && (await fetchPage());
  if (!answer) return show("broken");
  // For the pages that follow in this tab: last words, and the way back from the sign-in.
  keep("link", location.pathname + location.hash);
  if (answer.page) return fill(answer.page);
  show("dead");
  await import("./last-words.js");
}

// The whole link, opened over one that had lost its key, would not load the page again.
addEventListener("hashchange", () => location.reload());
open();
