// @ts-nocheck
// Keeps what the adult types on the console.
//
// A `data-saves` field saves as it is typed. Its draft is filed under what it is about, not under
// the field, so that it reaches the right child after a push, a reload or a closed drawer.
// A `data-draft` field only waits, in this tab, for its button.

import { keep, keptNames, recall } from "../forms/kept.js";
import { setText } from "../forms/values.js";
import { sender } from "./live.js";

const SAVE_AFTER = 400;

const drafts = new Map(keptNames("saves:").map((name) => [name, recall(name)]));
const lastSaved = new WeakMap();
let timer;

const nameOf = (about) => `saves:${about.do}:${about.response ?? about.concern}`;
const aboutOf = ({ dataset }) => ({ do: dataset.saves, response: dataset.response, concern: dataset.concern });
const all = (selector) => [...document.querySelectorAll(selector)];
const fieldsFor = (name) => all("[data-saves]").filter((field) => nameOf(aboutOf(field)) === name);

function file(name, draft) {
  if (draft) drafts.set(name, draft);
  else drafts.delete(name);
  keep(name, draft);
}

function say(field, text) {
  field.parentElement.querySelector("[data-saved]").textContent = text;
}

export function saveNow() {
  clearTimeout(timer);
  for (const [name, draft] of drafts) {
    const onItsWay = sender.words.some((action) => nameOf(action) === name);
    // Ahead of a waiting "flag", which copies the jot as it finds it.
    if (!onItsWay && !draft.refused) sender.deliver(draft, { next: true });
  }
}

export function restoreDrafts() {
  for (const [name, draft] of drafts) {
    for (const field of fieldsFor(name)) {
      setText(field, draft.text);
      say(field, draft.refused ? "Not saved" : "Saving…");
    }
  }
  for (const field of all("[data-draft]")) field.value ||= recall(`draft:${field.dataset.draft}`) ?? "";
}

// Goes along with the form's action, so that the answer clears the draft even after a reload.
export function draftIn(form) {
  const field = form?.querySelector("[data-draft]");
  return field && { name: field.dataset.draft, text: field.value };
}

export function isOnItsWay(draft) {
  return sender.words.some((each) => each.draft?.name === draft.name && each.draft.text === draft.text);
}

// What was typed after the button was pressed stays.
function clearDraft({ name, text }) {
  const typed = recall(`draft:${name}`) ?? "";
  const rest = typed.startsWith(text) ? typed.slice(text.length).trimStart() : typed;
  keep(`draft:${name}`, rest || null);
  for (const field of all(`[data-draft="${name}"]`)) field.value = rest;
}

// For the session's end, after which there is no button left to press.
export function saveQuickNotes() {
  for (const kept of keptNames("draft:note-")) {
    const [name, text] = [kept.replace("draft:", ""), recall(kept)];
    const seat = name.replace("note-", "");
    if (text.trim()) sender.deliver({ do: "note", seat, text, draft: { name, text } });
  }
}

document.addEventListener("input", ({ target: field }) => {
  if (field.dataset.draft) keep(`draft:${field.dataset.draft}`, field.value);
  if (!field.dataset.saves) return;
  const name = nameOf(aboutOf(field));
  const base = drafts.get(name)?.base ?? lastSaved.get(field) ?? field.defaultValue;
  file(name, { ...aboutOf(field), base, text: field.value });
  say(field, "Saving…");
  clearTimeout(timer);
  timer = setTimeout(saveNow, SAVE_AFTER);
});

document.addEventListener("reply", ({ detail: { action, reply } }) => {
  if (reply.ok && action.draft) clearDraft(action.draft);
  const name = nameOf(action);
  const draft = drafts.get(name);
  if (!draft || reply.retry) return;
  if (!reply.ok) {
    file(name, { ...draft, refused: true });
    return restoreDrafts();
  }
  // The server's text differs from ours when a co-facilitator wrote here too.
  const saved = reply.text ?? action.text;
  const typedOn = draft.text.startsWith(action.text);
  // Merging drops a last space, which the next word still needs.
  const taken = saved === action.text ? saved.length : action.text.trimEnd().length;
  const text = typedOn ? saved + draft.text.slice(taken) : draft.text;
  file(name, text === saved ? null : { ...draft, text, base: typedOn ? saved : action.text });
  for (const field of fieldsFor(name)) {
    lastSaved.set(field, saved);
    setText(field, text);
    say(field, text === saved ? "Saved" : "Saving…");
  }
  saveNow();
});

document.addEventListener("screen", restoreDrafts);
addEventListener("focusout", saveNow);
addEventListener("pagehide", saveNow);
restoreDrafts();
saveNow();
