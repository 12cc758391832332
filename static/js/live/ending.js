// @ts-nocheck
// Takes a console away when its session or its sign-in ends, without cutting off a word.

import { saveNow, saveQuickNotes } from "./fields.js";
import { forgetAll } from "../forms/kept.js";
import { connection, sender, toast } from "./live.js";

const STILL_TYPING_FOR = 4000;

let typedAt = 0;
let leaving = false;

const moment = () => new Promise((done) => setTimeout(done, 100));
const isTyping = () => document.activeElement.matches("textarea") && Date.now() - typedAt < STILL_TYPING_FOR;

async function saveLastWords() {
  if (isTyping()) toast("The session has ended. Finish your sentence, and it will be saved.");
  while (isTyping()) await moment();
  for (const field of document.querySelectorAll("textarea")) field.readOnly = true;
  saveNow();
  while (sender.words.length) await moment();
  saveQuickNotes();
  while (sender.words.length) await moment();
}

document.addEventListener("input", () => (typedAt = Date.now()));

document.addEventListener("gone", async ({ detail }) => {
  if (detail.signed_out) {
    connection.close();
    // The drafts wait in this tab until the same facilitator is back.
    return location.reload();
  }
  if (leaving) return;
  leaving = true;
  if (detail.ended) await saveLastWords();
  connection.close();
  forgetAll();
  location.replace(detail.gone);
});
