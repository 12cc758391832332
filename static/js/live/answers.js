// @ts-nocheck
// The sheets for typing and drawing, and the ways back to an answer that was not sent.

import { draftFor, drafts, leaveForReload, ownDeliveries, sealedDrafts, sendDraft, throwAway, write } from "./drafts.js";
import { Easel } from "./easel.js";
import { discard, send } from "./kept-words.js";
import { connection, toast } from "./live.js";
import { say } from "./says.js";
import { askAbout } from "./send-or-not.js";
import { closeSheet, demand, isNewDemand, openSheet, phase, showSheet } from "./sheets.js";

const SHEET_OF = { type: "typing", draw: "drawing" };
const WRAPPING_UP = ["check-out", "close"];
// A child who has added nothing for this long no longer shows as typing.
const WRITING_FOR = 45_000;
// An answer that takes longer than this is said to be waiting.
const PROMPTLY = 1500;

const isQuiet = () => ["paused", "break"].includes(phase());
const unsentDrafts = () => [...drafts].filter(({ isKept, isSent }) => isKept && !isSent);
const sendOrNot = document.getElementById("send-or-not");
const waitingNotice = document.getElementById("words-waiting");
// For each draft's name, the occasion on which its child was last asked about it.
const lastAsked = new Map();
let lateDeliveries = 0;
let writingTimer;

function sayWriting(isWriting) {
  clearTimeout(writingTimer);
  connection.sayWriting(isWriting);
  if (isWriting) writingTimer = setTimeout(sayWriting, WRITING_FOR, false);
}

// Returns the delivery's result, and whether the child was told that it was waiting.
async function whileWaiting(delivery) {
  let isLate = false;
  const timer = setTimeout(() => {
    isLate = true;
    waitingNotice.hidden = !++lateDeliveries;
  }, PROMPTLY);
  const result = await delivery;
  clearTimeout(timer);
  if (isLate) waitingNotice.hidden = !--lateDeliveries;
  return [result, isLate];
}

async function report(sealedDelivery) {
  const [hasArrived] = await whileWaiting(sealedDelivery);
  say(hasArrived ? "arrived" : "lost");
}

async function deliver(draft, { confirms = false } = {}) {
  sayWriting(false);
  const [reply, wasLate] = await whileWaiting(sendDraft(draft));
  if (reply.ignored) say("lost");
  if (reply.ok && (wasLate || confirms)) say("arrived");
  for (const sheet of sheets) sheet.delivered(draft, reply);
  followScreen();
}

function answerSheet(way, { read, show, lock }) {
  const sheet = document.getElementById(SHEET_OF[way]);
  const sendButton = sheet.querySelector("[data-send]");
  let draft = [...drafts].find((each) => each.way === way && each.open);
  let lastPhase = phase();

  // Whatever was added to an answer that is on its way would never follow it.
  function showSending() {
    sendButton.classList.toggle("tapped", Boolean(draft.isSent));
    lock(Boolean(draft.isSent));
  }

  function open(chosen) {
    draft = Object.assign(chosen, { open: true, over: demand() });
    sheet.querySelector("[data-wording]").textContent = draft.wording;
    show(draft.content);
    sendButton.dataset.action = "send";
    showSending();
    sayWriting(Boolean(draft.isKept && !draft.isSent));
  }

  // A pause or a break covers the sheet, and it comes back afterwards as it was.
  function follow() {
    const isCovered = isQuiet() && phase() !== lastPhase;
    lastPhase = phase();
    if (isCovered && openSheet() === sheet) {
      closeSheet();
      draft.open = true;
    }
    if (isQuiet() || !draft?.open || openSheet()) return;
    draft.open = !isNewDemand(draft.over);
    if (!draft.open) return;
    open(draft);
    showSheet(sheet);
  }

  function delivered(sent, reply) {
    if (sent !== draft) return;
    showSending();
    if (!reply.ok) return;
    draft = null;
    show();
    if (openSheet() === sheet) closeSheet();
  }

  sheet.addEventListener("opening", ({ detail: button }) => {
    open(draftFor(way, button.dataset.response, document.querySelector("[data-question]")?.textContent));
  });
  sheet.addEventListener("closed", () => {
    delete sendButton.dataset.action;
    if (draft) draft.open = false;
    sayWriting(false);
    // After whoever closed it has finished.
    queueMicrotask(followScreen);
  });
  sheet.addEventListener("gave-way", () => unsentDrafts().includes(draft) && !WRAPPING_UP.includes(phase()) && say("kept"));
  sheet.addEventListener("input", () => {
    if (!draft || draft.isSent) return;
    write(draft, read());
    sayWriting(draft.isKept && openSheet() === sheet);
  });
  sendButton.addEventListener("click", () => {
    if (!draft || draft.isSent) return;
    write(draft, read());
    deliver(draft);
    showSending();
  });
  return { follow, delivered };
}

// Each time that the adult wraps up, and at each of the last steps. A sealed draft, at once.
function occasionFor(draft) {
  const asked = JSON.parse(document.getElementById("aside").dataset.askedFor)[`${draft.way} ${draft.response}`];
  return [draft.box && "sealed", asked, WRAPPING_UP.includes(phase()) && phase()].filter(Boolean).join();
}

function ask(draft) {
  askAbout(sendOrNot, draft, (decision) => {
    lastAsked.set(draft.name, occasionFor(draft));
    closeSheet();
    if (decision === "send" && draft.box) report(send(draft));
    else if (decision === "send") deliver(draft, { confirms: true });
    else if (decision === "discard") (draft.box ? discard : throwAway)(draft);
    followScreen();
  });
}

// A child who is writing, paused or on a break is asked afterwards.
function askIfDue() {
  if (isQuiet() || openSheet()) return;
  const due = [...sealedDrafts(), ...unsentDrafts()].find((each) => ![lastAsked.get(each.name), ""].includes(occasionFor(each)));
  if (!due) return;
  ask(due);
  showSheet(sendOrNot);
}

function showWayBack() {
  const button = document.getElementById("unsent");
  if (!button) return;
  const hasItsButton = ({ way, response }) =>
    document.querySelector(`.ways-to-answer [data-open="${SHEET_OF[way]}"][data-response="${response}"]`);
  const leftBehind = unsentDrafts().find((each) => !hasItsButton(each));
  button.hidden = !leftBehind && !sealedDrafts().length;
  if (button.hidden) return;
  Object.assign(button.dataset, { open: leftBehind ? SHEET_OF[leftBehind.way] : sendOrNot.id, response: leftBehind?.response ?? "" });
}

function typingSheet() {
  const box = document.querySelector("#typing textarea");
  return answerSheet("type", {
    read: () => box.value,
    show: (text = "") => (box.value = text),
    lock: (locked) => (box.readOnly = locked),
  });
}

function drawingSheet() {
  const easel = new Easel(document.getElementById("drawing"), toast);
  return answerSheet("draw", {
    read: () => easel.strokes,
    show: (strokes = []) => easel.show(strokes),
    lock: (locked) => (easel.locked = locked),
  });
}

const sheets = sendOrNot ? [typingSheet(), drawingSheet()] : [];

function followScreen() {
  if (!document.getElementById("stage")) return; // The link has died.
  for (const sheet of sheets) sheet.follow();
  askIfDue();
  showWayBack();
}

if (sendOrNot) {
  // Another tab may have sent it meanwhile.
  sendOrNot.addEventListener("opening", () => (sealedDrafts().length ? ask(sealedDrafts()[0]) : queueMicrotask(closeSheet)));
  document.addEventListener("screen", followScreen);
  // After the easel's own listener, which ends a line.
  addEventListener("pagehide", leaveForReload);
  ownDeliveries.forEach(report);
  followScreen();
}
