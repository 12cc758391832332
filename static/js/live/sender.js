// @ts-nocheck
// Sends actions until they are answered. Each has an id, so the server counts a retry once.

import { keep, recall } from "../forms/kept.js";

const RETRY_AFTER = 1200;
const RETRY_TAPS_FOR = 3000;
// The server turns away a tap that is older than this.
const TAP_LIFETIME = 5000;

export function newId() {
  // crypto.randomUUID does not exist on plain HTTP.
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export class Sender {
  taps = new Map();
  words = recall("outbox") ?? [];
  keptByCaller = new WeakSet();
  waiting = new Map();
  wordsSentAt = 0;

  constructor(connection, onReply) {
    this.connection = connection;
    this.onReply = onReply;
    this.sendWords();
    setInterval(() => this.retry(), 200);
  }

  // A tap is worth nothing later. It resolves to null if it did not get through in time.
  tap(action) {
    const sent = { ...action, id: newId(), at: this.connection.serverTime };
    const now = Date.now();
    const retryUntil = this.connection.isOffline ? now : now + RETRY_TAPS_FOR;
    this.taps.set(sent.id, { sent, madeAt: now, sentAt: now, retryUntil });
    this.connection.send(sent);
    return this.replyTo(sent);
  }

  // Words are kept through reloads and outages, and go out in order, one at a time.
  // `next` goes ahead of all that has not left yet. A caller that gives the `id` keeps the action itself.
  deliver(action, { next = false, id = "" } = {}) {
    const sent = { ...action, id: id || newId() };
    if (id) this.keptByCaller.add(sent);
    const front = this.wordsSentAt ? 1 : 0;
    this.words.splice(next ? front : this.words.length, 0, sent);
    this.keepWords();
    if (!this.wordsSentAt) this.sendWords();
    return this.replyTo(sent);
  }

  keepWords() {
    keep("outbox", this.words.filter((each) => !this.keptByCaller.has(each)));
  }

  replyTo({ id }) {
    return new Promise((resolve) => this.waiting.set(id, resolve));
  }

  sendWords() {
    if (!this.words.length) return;
    this.wordsSentAt = Date.now();
    this.connection.send(this.words[0]);
  }

  retry() {
    const now = Date.now();
    for (const [id, tap] of this.taps) {
      if (now - tap.madeAt > TAP_LIFETIME) {
        this.settle(id, null);
      } else if (now < tap.retryUntil && now - tap.sentAt > RETRY_AFTER) {
        tap.sentAt = now;
        this.connection.send(tap.sent);
      }
    }
    // Not into a silence: hanging requests would use up the few that a browser allows.
    const isReached = this.connection.reachedAt > this.wordsSentAt;
    if (isReached && now - this.wordsSentAt > RETRY_AFTER) this.sendWords();
  }

  answered(reply) {
    const action = this.words[0]?.id === reply.ack ? this.words[0] : this.taps.get(reply.ack)?.sent;
    if (!action) return;
    if (action === this.words[0]) {
      if (reply.retry) return this.onReply(action, reply);
      this.words.shift();
      this.wordsSentAt = 0;
      this.keepWords();
    }
    this.onReply(action, reply);
    this.settle(reply.ack, reply);
    if (!this.wordsSentAt) this.sendWords();
  }

  settle(id, reply) {
    this.taps.delete(id);
    this.waiting.get(id)?.(reply);
    this.waiting.delete(id);
  }
}
