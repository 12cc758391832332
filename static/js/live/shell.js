// Fills a link's empty shell with its page, and then starts the page's scripts.

import { keep } from "../forms/kept.js";
import { pause, SealedLine, WrongKey } from "./lines.js";
import { isKey } from "./seal.js";

/** @typedef {import("./seal.js").Message} Message */

const shell = /** @type {HTMLElement} */ (document.getElementById("shell"));
const line = new SealedLine(location.pathname + location.hash);

/** @param {"offline" | "broken" | "dead"} state */
function show(state) {
  if (state !== "offline") document.body.removeAttribute("aria-busy");
  for (const part of /** @type {NodeListOf<HTMLElement>} */ (shell.querySelectorAll("[data-shell]"))) {
    part.hidden = !part.dataset.shell?.includes(state);
  }
}

/**
 * Start the page's module, and then let taps through. By an element, so that missing-scripts.js hears of a failure.
 * @param {string} name
 */
function run(name) {
  const script = Object.assign(document.createElement("script"), { type: "module", src: new URL(name, import.meta.url).href });
  document.head.appendChild(script).onload = () => {
    document.body.removeAttribute("aria-busy");
    dispatchEvent(new Event("scripts-ready"));
  };
}

/** @param {Message} page */
function fill({ title, language, classes, data, body }) {
  const root = document.documentElement;
  document.title = title;
  root.lang = language;
  for (const [name, isOn] of Object.entries(classes)) root.classList.toggle(name, isOn);
  Object.assign(document.body.dataset, data);
  shell.outerHTML = body;
  run("tablet.js");
}

/** @returns {Promise<Message | null>} Null if the key is not this link's. */
async function fetchPage() {
  try {
    return await line.request({ page: true });
  } catch (error) {
    if (error instanceof WrongKey) return null;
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
  document.body.append(/** @type {HTMLTemplateElement} */ (document.getElementById("for-a-dead-link")).content);
  run("dead-link.js");
}

// The whole link, opened over one that had lost its key, would not load the page again.
addEventListener("hashchange", () => location.reload());
open();
