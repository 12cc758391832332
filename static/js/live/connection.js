// @ts-nocheck
// The line to the server: a socket while that answers, and plain requests whenever it does not.
// A sleeping tablet's socket can look open and be dead, so only an answer counts as proof.

import { serverTime, setServerTime } from "./clock.js";
import { pagesLine } from "./lines.js";

// With a whole school waiting, pings cost the server about as much as moves do.
const PING_AFTER_SILENCE = 2000;
// Pings also tell the console that this tablet is awake.
const PING_AT_LEAST_EVERY = 3000;
// A tap on a dead socket must be sent again another way before it is too old.
const PING_AFTER_UNANSWERED_TAP = 500;
const PING_TIMEOUT = 1200;
const DIAL_TIMEOUT = 2000;
const POLL_EVERY = 600;
const PROBE_TIMEOUT = 400;
const IDLE_CONNECTIONS = 5;
const OFFLINE_AFTER = 4200;

// When one request hangs, the browser's idle connections may be dead too, and it would try them
// one at a time. A cheap request on each, given up if it hangs, gets rid of them at once.
function dropDeadConnections() {
  const abort = new AbortController();
  setTimeout(() => abort.abort(), PROBE_TIMEOUT);
  for (let count = 0; count < IDLE_CONNECTIONS; count++) {
    fetch(import.meta.url, { method: "HEAD", cache: "no-store", signal: abort.signal }).catch(() => {});
  }
}

export class Connection {
  socket = null;
  socketAnswers = false;
  answerDueAt = Infinity;
  pingedAt = 0;
  sentAt = 0;
  dialedAt = 0;
  failedDials = 0;
  polledAt = Date.now();
  polls = 0;
  digest = "";
  isWriting = false;
  reachedAt = Date.now();
  line = pagesLine();

  // `onMessage` always gets whole screens, though the socket carries only what changed.
  constructor(onMessage) {
    this.onMessage = onMessage;
    const wake = () => {
      this.failedDials = this.dialedAt = this.polledAt = this.pingedAt = 0;
      this.tick();
    };
    addEventListener("online", wake);
    document.addEventListener("visibilitychange", wake);
    this.timer = setInterval(() => this.tick(), 200);
    this.tick();
  }

  get serverTime() {
    return serverTime();
  }

  get isOffline() {
    return Date.now() - this.reachedAt > OFFLINE_AFTER;
  }

  // Wrap up may be open, so a change goes out with the next tick.
  sayWriting(isWriting) {
    if (isWriting !== this.isWriting) this.pingedAt = 0;
    this.isWriting = isWriting;
  }

  send(action) {
    this.sentAt = Date.now();
    if (this.socketAnswers) this.socket.send(this.line.pack({ action }));
    else this.request({ action });
  }

  close() {
    clearInterval(this.timer);
    this.timer = null;
    this.hangUp();
  }

  tick() {
    if (!this.timer) return;
    const now = Date.now();
    if (this.socket && now > this.answerDueAt) this.hangUp();
    if (!this.socket && now - this.dialedAt > Math.min(this.failedDials, 10) * 500) this.dial();
    const quietSince = Math.max(this.pingedAt, this.reachedAt);
    const unanswered = this.sentAt > quietSince && now - this.sentAt >= PING_AFTER_UNANSWERED_TAP;
    const silent = unanswered || now - quietSince >= PING_AFTER_SILENCE;
    if (this.socketAnswers && (silent || now - this.pingedAt >= PING_AT_LEAST_EVERY)) {
      this.answerDueAt = Math.min(this.answerDueAt, now + PING_TIMEOUT);
      this.ping();
    }
    // A request that hangs does not hold up the next: the network may have come back since.
    const pause = this.polls ? 2 * POLL_EVERY : POLL_EVERY;
    if (!this.socketAnswers && now - this.polledAt >= pause) this.poll();
    document.getElementById("offline").hidden = !this.isOffline;
  }

  ping() {
    this.pingedAt = Date.now();
    this.socket.send(this.line.pack({ writing: this.isWriting }));
  }

  dial() {
    this.dialedAt = Date.now();
    this.answerDueAt = this.dialedAt + DIAL_TIMEOUT;
    this.failedDials += 1;
    const regions = {};
    let revision = 0;
    try {
      this.socket = this.line.dial();
    } catch {
      return; // Some filters take WebSocket away altogether.
    }
    // A tablet is sent nothing until it has shown its key.
    this.socket.onopen = () => this.ping();
    this.socket.onclose = () => this.hangUp();
    this.socket.onmessage = ({ data }) => {
      const message = this.line.unpack(data);
      if (!message || message.revision < revision) return;
      revision = message.revision ?? revision;
      if (message.stale) this.pingedAt = 0;
      this.socketAnswers = true;
      this.answerDueAt = Infinity;
      this.failedDials = 0;
      this.digest = "";
      if (message.regions) message.regions = { ...Object.assign(regions, message.regions) };
      this.receive(message);
    };
  }

  hangUp() {
    if (!this.socket) return;
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.socket = null;
    this.socketAnswers = false;
  }

  async poll() {
    if (this.polls === 1) dropDeadConnections();
    this.polledAt = Date.now();
    this.polls += 1;
    await this.request({ have: this.digest, writing: this.isWriting });
    this.polls -= 1;
  }

  async request(sent) {
    const message = await this.line.request(sent).catch(() => null);
    if (!message) return;
    if (message.regions) this.digest = message.digest ?? "";
    this.receive(message);
  }

  receive(message) {
    if (!this.timer) return;
    this.reachedAt = Date.now();
    if (message.clock) setServerTime(message.clock);
    this.onMessage(message);
  }
}
