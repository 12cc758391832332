// How messages travel: sealed for a tablet, and as plain JSON for the console.

import { setServerTime } from "./clock.js";
import { seal, sealKnock, unseal } from "./seal.js";

/** @typedef {import("./seal.js").Message} Message */

const REQUEST_TIMEOUT = 5000;
const RETRY_AFTER = 1000;
const GOODBYE = "/goodbye/";

/** The server could not open a message with its link's key. */
export class WrongKey extends Error {}

/** Wait before trying a request again. */
export const pause = () => new Promise((done) => setTimeout(done, RETRY_AFTER));

/**
 * Like `fetch`, but it gives up on a request that hangs.
 * @param {string} url
 * @param {RequestInit} [options]
 */
function fetchInTime(url, options) {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), REQUEST_TIMEOUT);
  return fetch(url, { ...options, signal: abort.signal });
}

/**
 * Post a sealed message and open its answer. Any error but `WrongKey` is worth another try.
 * @param {string} url
 * @param {() => Uint8Array<ArrayBuffer>} sealed
 * @param {string} key
 * @returns {Promise<Message>}
 */
async function exchange(url, sealed, key) {
  const headers = { "Content-Type": "application/octet-stream" };
  // A stale message is answered with the time, which makes the next one fresh.
  for (let tries = 0; tries < 2; tries++) {
    const response = await fetchInTime(url, { method: "POST", headers, body: sealed() });
    // A status alone proves nothing: a filter, a tunnel or a Wi-Fi's sign-in page can give any.
    const refusal = response.headers.get("Circledeck-Refused");
    if (refusal === "unknown") return { gone: GOODBYE };
    if (refusal) throw new WrongKey();
    const answer = unseal(await response.arrayBuffer(), key);
    if (answer?.clock) setServerTime(answer.clock);
    if (answer && !answer.stale) return answer;
  }
  throw new Error("The server’s answer did not arrive.");
}

/**
 * Post a message that belongs to no link, in a box to the server's public key. Its `key` opens the answer.
 * @param {Message} message
 */
export async function knock(message) {
  const url = `/join/knock/${location.search}`;
  const publicKey = new Uint8Array(await (await fetchInTime(url)).arrayBuffer());
  return exchange(url, () => sealKnock(message, publicKey), message.key);
}

function pageQuery() {
  const query = new URLSearchParams(location.search);
  // By this a proxy keeps a session's screens on one process. A console has it in its path.
  if (document.body.dataset.room) query.set("room", document.body.dataset.room);
  return query;
}

/** @param {string} path */
const socketUrl = (path) => `${location.origin.replace(/^http/, "ws")}${path}socket/?${pageQuery()}`;

export class SealedLine {
  /** @param {string} link `/s/SLUG/#KEY` */
  constructor(link) {
    const [path, key = ""] = link.split("#");
    this.path = path;
    this.key = key;
  }

  dial() {
    return Object.assign(new WebSocket(socketUrl(this.path)), { binaryType: "arraybuffer" });
  }

  /** @param {Message} message */
  pack(message) {
    return seal(message, this.key);
  }

  /** @param {ArrayBuffer | string} data */
  unpack(data) {
    return typeof data === "string" ? null : unseal(data, this.key);
  }

  /** @param {Message} message */
  request(message) {
    return exchange(`${this.path}sealed/?${pageQuery()}`, () => this.pack(message), this.key);
  }
}

class ConsoleLine {
  pack = JSON.stringify;
  unpack = JSON.parse;

  dial() {
    return new WebSocket(socketUrl(location.pathname));
  }

  /**
   * A poll is a GET, which does not count as activity for the sign-in.
   * @param {Message} message
   * @returns {Promise<Message>}
   */
  async request({ action, have }) {
    const query = pageQuery();
    const headers = { "HX-Request": "true", "X-CSRFToken": document.body.dataset.csrf ?? "" };
    if (!action) query.set("have", have);
    const response = await (action
      ? fetchInTime(`${location.pathname}act/?${query}`, { headers, method: "POST", body: this.pack(action) })
      : fetchInTime(`${location.pathname}screen/?${query}`, { headers }));
    if (response.status === 401) return { signed_out: true };
    return response.status === 404 ? { gone: "/" } : response.json();
  }
}

export const pagesLine = () => (document.body.dataset.user ? new ConsoleLine() : new SealedLine(location.pathname + location.hash));
