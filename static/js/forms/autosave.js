// @ts-nocheck
// Saves each form[data-autosave] as it is typed in. safeforms/autosave.py answers.

import { button, element } from "./elements.js";
import { keep, recall } from "./kept.js";
import { describe, isText, merge, read, readServed, same, write } from "./values.js";

const PAUSE = 500;
const RETRY_EVERY = 2000;
const GIVE_UP_AFTER = 15_000;
const MOST_UNANSWERED = 20;

const csrfToken = () => document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1] ?? "";

class Draft {
  constructor(form) {
    this.form = form;
    this.key = `draft:${form.dataset.autosave}`;
    this.status = form.querySelector("[data-save-status]");
    this.base = readServed(form);
    this.unanswered = [];
    this.queue = Promise.resolve(true);
  }

  get isUnsaved() {
    return this.unanswered.length > 0 || !same(read(this.form), this.base);
  }

  get hasWarned() {
    return this.status.classList.contains("notice");
  }

  changed() {
    this.keep();
    if (!this.hasWarned) this.say("Saving…");
    this.saveIn(PAUSE);
  }

  saveIn(delay) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.save(), delay);
  }

  keep() {
    const { form, base, unanswered } = this;
    keep(this.key, this.isUnsaved ? { values: read(form), seen: form.elements.seen.value, base, unanswered } : null);
  }

  restore() {
    const kept = recall(this.key);
    if (kept) {
      write(this.form, kept.values);
      if (same(read(this.form), this.base)) return this.keep();
      this.rebase(kept.base, kept.seen, kept.unanswered);
    }
    if (!(this.takeOver() || kept || this.isUnsaved)) return;
    this.form.closest("details")?.setAttribute("open", "");
    this.changed();
  }

  // Words for a note that somebody else signed first are offered for its addendum.
  takeOver() {
    const key = `draft:${this.form.dataset.takesOver}`;
    const { values, base } = recall(key) ?? {};
    if (!values) return false;
    const field = this.form.querySelector("textarea");
    const typed = Object.keys(values).filter(
      (name) => !/^(format|doubt)/.test(name) && !Array.isArray(values[name]) && values[name] !== base[name],
    );
    field.value = [field.value, ...typed.map((name) => values[name])].filter(Boolean).join("\n\n");
    keep(key, null);
    return true;
  }

  // Resolves to true when the server has everything, and there is nothing new to read.
  save() {
    clearTimeout(this.timer);
    this.queue = this.queue.then(() => this.send());
    return this.queue;
  }

  async send() {
    if (!this.isUnsaved) {
      if (this.status.textContent) this.say("Saved");
      return true;
    }
    const sent = read(this.form);
    if (this.unanswered.length < MOST_UNANSWERED) this.unanswered.push(sent);
    this.keep();
    const { status, reply } = await this.post();
    if (status === 200) return this.accepted(sent, reply);
    if (status === 409) return this.reconcile(reply);
    if (status === 422) {
      this.warn(`Not saved. ${reply.message}`);
    } else if (status === 401 || status === 403) {
      this.warn("You have been signed out. What you wrote is kept in this tab.", button("Sign in again", () => location.reload()));
    } else if (status === 404) {
      this.warn("Not saved. This record has been removed, or is no longer shared with you.");
    } else if (status === 400 || status === 413) {
      this.warn("Not saved. This is too long. Shorten it, and it will be saved.");
    } else {
      this.warn("Not saved yet: Circledeck cannot be reached or cannot store it. Keep this tab open. It keeps trying.");
      this.saveIn(RETRY_EVERY);
    }
    return false;
  }

  async post() {
    const body = new URLSearchParams(new FormData(this.form));
    body.delete("csrfmiddlewaretoken"); // The cookie's is newer after a sign-in in another tab.
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), GIVE_UP_AFTER);
    try {
      const response = await fetch(this.form.dataset.autosave, {
        method: "POST",
        headers: { "HX-Request": "true", "X-CSRFToken": csrfToken() },
        body,
        signal: patience.signal,
      });
      const isOurs = [200, 409, 422].includes(response.status);
      return { status: response.status, reply: isOurs && (await response.json()) };
    } catch {
      return {};
    } finally {
      clearTimeout(timer);
    }
  }

  accepted(sent, { seen, regions }) {
    this.rebase(sent, seen);
    if (this.isUnsaved) return this.send();
    // Once Sign is pressed, the form must go on listing only the names that were on screen.
    if (!this.isSubmitting) {
      const focused = document.activeElement.id;
      for (const [id, html] of Object.entries(regions)) document.getElementById(id).innerHTML = html;
      document.getElementById(focused)?.focus({ preventScroll: true });
      this.rebase(read(this.form), seen);
    }
    this.say("Saved");
    return true;
  }

  rebase(values, seen, unanswered = []) {
    this.base = values;
    this.unanswered = unanswered;
    this.form.elements.seen.value = seen;
    this.keep();
  }

  async reconcile({ theirs, seen }) {
    const combine = () => merge(this.base, read(this.form), theirs, this.unanswered);
    const goOn = (values) => {
      write(this.form, values);
      this.rebase(theirs, seen, [theirs]);
    };
    const { values, clashes } = combine();
    if (!clashes.length) {
      const mine = read(this.form);
      goOn(values);
      const isUnchanged = same(mine, read(this.form));
      if (!(await this.send())) return false;
      if (!isUnchanged) this.say("Saved, together with a change that was made somewhere else.");
      return isUnchanged;
    }
    const choice = (label, choose) =>
      button(label, () => {
        const { values: chosen, clashes: names } = combine();
        for (const name of names) chosen[name] = choose(name, chosen[name]);
        goOn(chosen);
        this.save();
      });
    const both = (name, mine) => (isText(this.form, name) ? `${theirs[name]}\n\n${mine}`.trim() : mine);
    this.warn(
      "Not saved. This was changed somewhere else while you were writing. It now says:",
      ...clashes.map((name) => element("blockquote", "words", describe(this.form, name, theirs[name]))),
      element(
        "div",
        "row",
        choice("Keep both", both),
        choice("Keep only theirs", (name) => theirs[name]),
        choice("Keep only mine", (name, mine) => mine),
      ),
    );
    return false;
  }

  say(message) {
    this.status.className = "save-status";
    this.status.textContent = message;
  }

  warn(message, ...more) {
    const content = [element("p", "", message), ...more];
    // The same warning again would be read out again, and would move a button under a finger.
    if (!more.length && this.status.textContent === message) return;
    const isFirst = !this.hasWarned;
    this.status.className = "save-status notice warning";
    this.status.replaceChildren(...content);
    this.form.closest("details")?.setAttribute("open", "");
    if (isFirst) this.status.scrollIntoView({ block: "nearest" });
  }
}

const drafts = new Map([...document.querySelectorAll("form[data-autosave]")].map((form) => [form, new Draft(form)]));
const unsaved = () => [...drafts.values()].filter((draft) => draft.isUnsaved);
for (const draft of drafts.values()) draft.restore();

// Ready to type, without scrolling past the facts or raising a tablet's keyboard.
if (matchMedia("(pointer: fine)").matches) {
  document.querySelector("[data-start-here]")?.focus({ preventScroll: true });
}

async function saveAll() {
  const waiting = unsaved();
  const results = await Promise.all(waiting.map((draft) => draft.save()));
  waiting[results.indexOf(false)]?.status.scrollIntoView({ block: "center" });
  return !results.includes(false);
}

document.addEventListener("input", ({ target }) => drafts.get(target.form)?.changed());
addEventListener("online", saveAll);

// The next page must show what was just typed, so links and buttons wait for it to be saved.
// Once a draft has said that it cannot be, only its own buttons still wait.
const mustWait = (form) => unsaved().some((draft) => !draft.hasWarned || draft.form === form);

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || !mustWait()) return;
  event.preventDefault();
  if (await saveAll()) location.assign(link.href);
});

// Safari before 15.4 does not say which button submitted a form.
let lastPressed = null;
document.addEventListener("click", (event) => {
  lastPressed = event.target.closest("button");
  // The second half of a double click may land on the next page, and sign the next child's note.
  if (lastPressed?.type === "submit" && event.detail > 1) event.preventDefault();
});

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!mustWait(form)) return;
  event.preventDefault();
  const pressed = submitter ?? lastPressed;
  const draft = drafts.get(form) ?? {};
  draft.isSubmitting = true;
  const isSaved = await saveAll();
  draft.isSubmitting = false;
  // A form cannot be submitted again from within its own submit event.
  if (isSaved) setTimeout(() => (pressed?.form === form ? pressed.click() : form.submit()));
});

// Closing the tab would lose sessionStorage. A sign-out hides the page first, and must not wait.
addEventListener("beforeunload", (event) => {
  if (!unsaved().length || document.body.style.display === "none") return;
  event.preventDefault();
  event.returnValue = "";
});
