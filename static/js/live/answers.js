// @ts-nocheck
// Typed and drawn answers. Each question has its own draft, which lasts until the server has it.

import { Easel } from "./easel.js";
import { keep, keptNames, recall } from "../forms/kept.js";
import { connection, sender, toast } from "./live.js";
import { say } from "./says.js";
import { closeSheet, demand, isNewDemand, openSheet, phase, showSheet } from "./sheets.js";

const isQuiet = () => ["paused", "break"].includes(phase());
const hasContent = ({ content }) => Boolean(content?.trim?.() ?? content?.length);

function answerSheet(sheet, { action, field, read, write, lock }) {
  const send = sheet.querySelector("[data-send]");
  const drafts = new Map(keptNames(`${sheet.id}:`).map(recall).map((each) => [each.response, each]));
  const isSending = ({ response }) => sender.words.some((each) => each.do === action && each.response === response);
  let draft = [...drafts.values()].find((each) => each.open);
  let lastPhase = phase();

  function change(values) {
    Object.assign(draft, values);
    keep(`${sheet.id}:${draft.response}`, draft);
    showUnsent();
  }

  // Whatever was added to an answer that is on its way would never follow it.
  function showSending() {
    send.classList.toggle("tapped", isSending(draft));
    lock(isSending(draft));
  }

  function open(chosen) {
    draft = chosen;
    drafts.set(draft.response, draft);
    change({ open: true, over: demand() });
    sheet.querySelector("[data-wording]").textContent = draft.wording;
    write(draft.content);
    send.dataset.action = "send";
    showSending();
  }

  // A pause or a break covers the sheet, and it comes back afterwards as it was.
  function follow() {
    const isCovered = isQuiet() && phase() !== lastPhase;
    lastPhase = phase();
    if (isCovered && openSheet() === sheet) {
      closeSheet();
      change({ open: true });
    }
    if (isQuiet() || !draft?.open || openSheet()) return;
    if (isNewDemand(draft.over)) return change({ open: false });
    open(draft);
    showSheet(sheet);
  }

  sheet.addEventListener("opening", ({ detail: button }) => {
    const { response } = button.dataset;
    open(drafts.get(response) ?? { response, wording: document.querySelector("[data-question]").textContent });
  });
  sheet.addEventListener("closed", () => {
    delete send.dataset.action;
    if (draft) change({ open: false });
  });
  sheet.addEventListener("gave-way", () => hasContent(draft) && !isSending(draft) && say("kept"));
  sheet.addEventListener("input", () => draft && change({ content: read() }));
  send.addEventListener("click", () => {
    if (isSending(draft)) return;
    sender.deliver({ do: action, response: draft.response, [field]: read() });
    showSending();
  });
  document.addEventListener("reply", ({ detail: { action: sent, reply } }) => {
    if (sent.do !== action || reply.retry) return;
    if (draft) showSending();
    if (reply.ignored) toast(document.getElementById("toast").dataset.notSent);
    if (!reply.ok) return;
    drafts.delete(sent.response);
    keep(`${sheet.id}:${sent.response}`, null);
    if (sent.response === draft?.response) {
      draft = null;
      write();
      if (openSheet() === sheet) closeSheet();
    }
    showUnsent();
  });
  return { follow, unsent: () => [...drafts.values()].filter(hasContent).map(({ response }) => ({ open: sheet.id, response })) };
}

// The adult is told that there is a draft, never what it says. The child is shown the way back to it.
function showUnsent() {
  const unsent = sheets.flatMap((sheet) => sheet.unsent());
  connection.sayWriting(unsent.length > 0);
  const button = document.getElementById("unsent");
  if (!button) return;
  const hasItsButton = ({ open, response }) =>
    document.querySelector(`.ways-to-answer [data-open="${open}"][data-response="${response}"]`);
  const leftBehind = unsent.find((each) => !hasItsButton(each));
  button.hidden = !leftBehind;
  Object.assign(button.dataset, leftBehind);
}

function typingSheet(sheet) {
  const box = sheet.querySelector("textarea");
  return answerSheet(sheet, {
    action: "type",
    field: "answer",
    read: () => box.value,
    write: (text = "") => (box.value = text),
    lock: (locked) => (box.readOnly = locked),
  });
}

function drawingSheet(sheet) {
  const easel = new Easel(sheet, toast);
  return answerSheet(sheet, {
    action: "draw",
    field: "drawing",
    read: () => easel.strokes,
    write: (strokes = []) => easel.show(strokes),
    lock: (locked) => (easel.locked = locked),
  });
}

const [typing, drawing] = ["typing", "drawing"].map((id) => document.getElementById(id));
const sheets = typing ? [typingSheet(typing), drawingSheet(drawing)] : [];

function followScreen() {
  for (const sheet of sheets) sheet.follow();
  showUnsent();
}

document.addEventListener("screen", followScreen);
followScreen();
