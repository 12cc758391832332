// Keeps what the adult types on the console.
//
// A `data-saves` field saves as it is typed. Its draft is filed under what it is about, not under
// the field, so that it reaches the right child after a push, a reload or a closed drawer.
// A `data-draft` field only waits, in this tab, for its button.

import { keep, keptNames, recall } from "./kept.js";
import { sender } from "./live.js";

const SAVE_AFTER = 400;

const drafts = new Map(keptNames().filter((name) => name.startsWith("saves:")).map((name) => [name, recall(name)]));
const lastSaved = new WeakMap();
let timer;

const nameOf = (about) => `saves:${about.do}:${about.response ?? about.concern}`;
const aboutOf = ({ dataset }) => ({ do: dataset.saves, response: dataset.response, concern: dataset.concern });
const fieldsFor = (name) => [...document.querySelectorAll("[data-saves]")].filter((field) => nameOf(aboutOf(field)) === name);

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
    if (!onItsWay && !draft.refused) sender.deliver(draft);
  }
}

export function restoreDrafts() {
  for (const [name, draft] of drafts) {
    for (const field of fieldsFor(name)) {
      if (field.value !== draft.text) field.value = draft.text;
      say(field, draft.refused ? "Not saved" : "Saving…");
    }
  }
  for (const field of document.querySelectorAll("[data-draft]")) {
    field.value ||= recall(`draft:${field.dataset.draft}`) ?? "";
  }
}

export function clearDrafts(form) {
  for (const field of form?.querySelectorAll("[data-draft]") ?? []) keep(`draft:${field.dataset.draft}`, null);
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
  const text = typedOn ? saved + draft.text.slice(action.text.length) : draft.text;
  file(name, text === saved ? null : { ...draft, text, base: typedOn ? saved : action.text });
  for (const field of fieldsFor(name)) {
    lastSaved.set(field, saved);
    if (field.value !== text) field.value = text;
    say(field, text === saved ? "Saved" : "Saving…");
  }
  saveNow();
});

document.addEventListener("screen", restoreDrafts);
addEventListener("focusout", saveNow);
addEventListener("pagehide", saveNow);
restoreDrafts();
saveNow();
