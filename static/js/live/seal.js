// Encrypts and decrypts a tablet's messages with TweetNaCl, which the page has loaded.
// sessions/live/sealing.py is the other end, and docs/sealed-line.md describes the format.

import { timeLastHeard } from "./clock.js";

/** @typedef {Record<string, any>} Message */

// A nonce's first byte. Without it, a message could be sent back to its sender.
const TO_SERVER = 1;
const TO_TABLET = 2;
const TO_KEEP = 3;
// Messages are padded to a multiple of this, or a check-in's length would give its feeling away.
const BLOCK = 1024;
const SPACE = 32;

/** @type {Set<string>} */
const noncesSeen = new Set();

/** @param {Uint8Array} bytes */
const hexOf = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {string} hex */
const bytesOf = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));

/** @param {Uint8Array[]} parts */
function joined(...parts) {
  const whole = new Uint8Array(parts.reduce((length, part) => length + part.length, 0));
  parts.reduce((at, part) => (whole.set(part, at), at + part.length), 0);
  return whole;
}

export const newKey = () => hexOf(nacl.randomBytes(nacl.secretbox.keyLength));

/** @param {string} text */
export const isKey = (text) => /^[0-9a-f]{64}$/.test(text);

function newNonce(direction = TO_SERVER) {
  return joined(Uint8Array.of(direction), nacl.randomBytes(nacl.secretbox.nonceLength - 1));
}

/**
 * Return the message as padded JSON, with the time by which the server knows a replay.
 * @param {Message} message
 */
function textOf(message) {
  const text = new TextEncoder().encode(JSON.stringify({ ...message, clock: timeLastHeard() }));
  const padded = new Uint8Array(Math.ceil(text.length / BLOCK) * BLOCK).fill(SPACE);
  padded.set(text);
  return padded;
}

/**
 * Return the message as a secretbox for the server.
 * @param {Message} message
 * @param {string} key
 */
export function seal(message, key) {
  const nonce = newNonce();
  return joined(nonce, nacl.secretbox(textOf(message), nonce, bytesOf(key)));
}

/**
 * Return the message as a box to the server's public key, from a key pair that is used once.
 * @param {Message} message
 * @param {Uint8Array} publicKey
 */
export function sealKnock(message, publicKey) {
  const [nonce, own] = [newNonce(), nacl.box.keyPair()];
  return joined(own.publicKey, nonce, nacl.box(textOf(message), nonce, publicKey, own.secretKey));
}

/**
 * This page's public key, and the key that it shares with the server. An answer is sealed at every keystroke.
 * @type {{ own: Uint8Array, shared: Uint8Array } | undefined}
 */
let keeping;

/**
 * Return the message, in base 64, as a box that only the server can open once this page is gone.
 * @param {Message} message
 * @param {string} publicKey The server's, in hex.
 */
export function sealToKeep(message, publicKey) {
  if (!keeping) {
    const pair = nacl.box.keyPair();
    keeping = { own: pair.publicKey, shared: nacl.box.before(bytesOf(publicKey), pair.secretKey) };
  }
  const nonce = newNonce(TO_KEEP);
  const box = joined(keeping.own, nonce, nacl.box.after(textOf(message), nonce, keeping.shared));
  return btoa(Array.from(box, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * Open the server's secretbox. Return null if it is damaged, reflected or was seen before.
 * @param {ArrayBuffer} data
 * @param {string} key
 * @returns {Message | null}
 */
export function unseal(data, key) {
  const bytes = new Uint8Array(data);
  const { nonceLength } = nacl.secretbox;
  const nonce = bytes.subarray(0, nonceLength);
  if (nonce.length < nonceLength || nonce[0] !== TO_TABLET || noncesSeen.has(hexOf(nonce))) return null;
  const text = nacl.secretbox.open(bytes.subarray(nonceLength), nonce, bytesOf(key));
  if (!text) return null;
  noncesSeen.add(hexOf(nonce));
  return JSON.parse(new TextDecoder().decode(text));
}
