// Typed and drawn answers. A draft belongs to its question, and lasts until the server has it.

import { Easel } from "./easel.js";
import { keep, recall } from "./kept.js";
import { connection, sender, toast } from "./live.js";
import { closeSheet, openSheet, showSheet } from "./sheets.js";

const isQuiet = () => ["paused", "break"].includes(document.getElementById("stage").dataset.phase);

function answerSheet(sheet, { action, field, read, write, lock }) {
  const send = sheet.querySelector("[data-send]");
  const isSending = () => sender.words.some((each) => each.do === action);
  let draft = recall(sheet.id);

  function change(values) {
    draft = values && { ...draft, ...values };
    keep(sheet.id, draft);
  }

  // Whatever was added to an answer that is on its way would never follow it.
  function showSending() {
    send.classList.toggle("tapped", isSending());
    lock(sender.words.some((each) => each.do === action && each.response === draft?.response));
  }

  function fill() {
    sheet.querySelector("[data-wording]").textContent = draft.wording;
    write(draft.content);
    send.dataset.action = "send";
    showSending();
  }

  // A pause covers the sheet, and it comes back afterwards as it was.
  function follow() {
    if (isQuiet() && openSheet() === sheet) closeSheet();
    if (isQuiet() || !draft?.open || openSheet()) return;
    fill();
    showSheet(sheet);
  }

  sheet.addEventListener("opening", ({ detail: button }) => {
    const { response } = button.dataset;
    if (draft?.response !== response) change(null);
    change({ response, wording: document.querySelector("[data-question]").textContent, open: true });
    fill();
  });
  sheet.addEventListener("closed", () => {
    delete send.dataset.action;
    if (draft && !isQuiet()) change({ open: false });
  });
  sheet.addEventListener("input", () => draft && change({ content: read() }));
  send.addEventListener("click", () => {
    if (isSending()) return;
    sender.deliver({ do: action, response: draft.response, [field]: read() });
    showSending();
  });
  document.addEventListener("reply", ({ detail: { action: sent, reply } }) => {
    if (sent.do !== action || reply.retry) return;
    showSending();
    if (reply.message || sent.response !== draft?.response) return;
    change(null);
    write();
    if (openSheet() === sheet) closeSheet();
  });
  document.addEventListener("screen", follow);
  follow();
  return { isUnsent: () => Boolean(draft?.open && draft.content?.length) };
}

const typing = document.getElementById("typing");
if (typing) {
  const box = typing.querySelector("textarea");
  const typed = answerSheet(typing, {
    action: "type",
    field: "answer",
    read: () => box.value,
    write: (text = "") => (box.value = text),
    lock: (locked) => (box.readOnly = locked),
  });

  const drawing = document.getElementById("drawing");
  const easel = new Easel(drawing, toast);
  const drawn = answerSheet(drawing, {
    action: "draw",
    field: "drawing",
    read: () => easel.strokes,
    write: (strokes = []) => easel.show(strokes),
    lock: (locked) => (easel.locked = locked),
  });

  // So that the adult is warned before the session's end erases it.
  connection.isWriting = () => typed.isUnsent() || drawn.isUnsent();
}
