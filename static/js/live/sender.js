// Sends actions until they are answered. Each has an id, so the server counts a retry once.

import { keep, recall } from "./kept.js";

const RETRY_AFTER = 1200;
const TAP_LIFETIME = 4000;

function newId() {
  // crypto.randomUUID does not exist on plain HTTP.
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Sender {
  taps = new Map();
  words = recall("outbox") ?? [];
  waiting = new Map();
  wordsSentAt = 0;

  constructor(connection, onReply) {
    this.connection = connection;
    this.onReply = onReply;
    setInterval(() => this.retry(), 200);
  }

  // A tap is worth nothing later. It resolves to null if it did not get through in time.
  tap(action) {
    const sent = { ...action, id: newId(), at: this.connection.serverTime };
    this.taps.set(sent.id, { sent, madeAt: Date.now(), sentAt: Date.now() });
    this.connection.send(sent);
    return this.replyTo(sent);
  }

  // Words are kept through reloads and outages, and go out in order, one at a time.
  deliver(action) {
    const sent = { ...action, id: newId() };
    this.words.push(sent);
    keep("outbox", this.words);
    if (this.words.length === 1) this.sendWords();
    return this.replyTo(sent);
  }

  replyTo({ id }) {
    return new Promise((resolve) => this.waiting.set(id, resolve));
  }

  sendWords(options) {
    this.wordsSentAt = Date.now();
    this.connection.send(this.words[0], options);
  }

  retry() {
    const now = Date.now();
    for (const [id, tap] of this.taps) {
      if (now - tap.madeAt > TAP_LIFETIME) {
        this.settle(id, null);
      } else if (now - tap.sentAt > RETRY_AFTER) {
        tap.sentAt = now;
        this.connection.send(tap.sent, { plainly: true });
      }
    }
    if (this.words.length && now - this.wordsSentAt > RETRY_AFTER) this.sendWords({ plainly: true });
  }

  answered(reply) {
    const action = this.words[0]?.id === reply.ack ? this.words[0] : this.taps.get(reply.ack)?.sent;
    if (!action) return;
    if (action === this.words[0]) {
      if (reply.retry) return this.onReply(action, reply);
      this.words.shift();
      keep("outbox", this.words);
      if (this.words.length) this.sendWords();
    }
    this.onReply(action, reply);
    this.settle(reply.ack, reply);
  }

  settle(id, reply) {
    this.taps.delete(id);
    this.waiting.get(id)?.(reply);
    this.waiting.delete(id);
  }
}
