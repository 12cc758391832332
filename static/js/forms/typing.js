// @ts-nocheck
// Keeps what is typed into any form that posts, through a reload, Back and a sign-out.
//
// The latest typing is "recent", and is dropped once it is saved. If a sign-out cuts it off,
// sign-in.js makes it a draft, which waits until its owner is back on its page.

import { button, element } from "./elements.js";
import { keep, recall, user, waiting } from "./kept.js";
import { describe, differsFromItsMarkup, fields, merge, read, readServed, same, write } from "./values.js";

const ANY_PAGE = { page: "/" };
const here = location.pathname + location.search;
const forms = new Map();
let recent = { address: here, forms: {}, sent: [] };

// Hidden fields and buttons say what a form is about, so words never move to another child's.
function identify(form) {
  const fixed = [...form.querySelectorAll("[type=hidden], button[value]")];
  const about = fixed.filter(({ name }) => !/^(csrfmiddlewaretoken$|form_key$|shown-)/.test(name));
  return JSON.stringify([form.getAttribute("action"), ...about.map(({ value }) => value)]);
}

const differing = (one, other) => Object.keys(one).filter((name) => !same(one[name], other[name]));
const store = () => keep("recent", Object.keys(recent.forms).length ? { ...recent, at: here } : null, ANY_PAGE);

function note(form) {
  if (!forms.has(form)) return;
  const { id, served } = forms.get(form);
  const [base, values] = [recent.forms[id]?.base ?? served, read(form)];
  const changed = differing(values, base);
  const texts = changed.filter((name) => !Array.isArray(values[name]));
  const words = Object.fromEntries(texts.map((name) => [name, describe(form, name, values[name])]));
  if (changed.length) recent.forms[id] = { base, values, words };
  else delete recent.forms[id];
  store();
}

function announce(field) {
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}

function say(...content) {
  const notice = element("div", "notice typing", ...content);
  notice.setAttribute("role", "status");
  (document.querySelector("#content") ?? document.querySelector("main")).prepend(notice);
  return notice;
}

// Where a field has changed on the server meanwhile, that stays, and the typing is shown beside it.
function putBack(kept) {
  const homeless = [];
  let isBack = false;
  for (const [id, { base, values: mine, words }] of Object.entries(kept.forms)) {
    const [form, { served = {} } = {}] = [...forms].find(([, each]) => each.id === id) ?? [];
    const { values, clashes } = merge(base, mine, served, []);
    for (const name of clashes) values[name] = served[name];
    const lost = Object.keys(words).filter((name) => clashes.includes(name) || !(name in served));
    homeless.push(...lost.map((name) => words[name]));
    if (!form) continue;
    write(form, values);
    const changed = differing(read(form), served);
    for (const field of fields(form).filter(({ name }) => changed.includes(name))) {
      isBack ||= !field.closest("[hidden]");
      field.closest("details")?.setAttribute("open", "");
      announce(field);
    }
  }
  if (homeless.length) {
    const summary = element("summary", "", "Show what you typed that could not be put back, because this page has changed");
    say(element("details", "", summary, ...homeless.map((text) => element("p", "words", text))));
  }
  if (isBack) say("What you were typing is back. It is not saved yet.");
}

function offerOtherPages() {
  const elsewhere = waiting().filter(({ owner, page }) => owner === user && page !== location.pathname);
  if (!elsewhere.length) return;
  const [first] = elsewhere;
  const link = element("a", "btn", "Go back to it");
  link.href = recall(first.name, first).address ?? first.page;
  const discard = button("Discard it", () => {
    for (const entry of elsewhere.filter(({ page }) => page === first.page)) keep(entry.name, null, entry);
    notice.remove();
    offerOtherPages();
  });
  const notice = say("Something that you typed on another page is not saved yet. ", link, " ", discard);
}

function arrive() {
  for (const form of document.querySelectorAll("main form[method=post]:not([data-autosave], [role=search])")) {
    // After Back, a browser would put the old page's values into the new page, as if just chosen.
    form.setAttribute("autocomplete", "off");
    forms.set(form, { id: identify(form), served: readServed(form) });
  }
  offerOtherPages();
  const last = recall("recent", ANY_PAGE);
  const draft = recall("draft:page");
  // A refused form or a second step: what led to it is still not saved.
  if (document.querySelector("script[data-method=POST]") && forms.size) {
    recent = last ?? recent;
    const error = document.querySelector(".errorlist");
    error?.scrollIntoView({ block: "center" });
    // Back and reload then fetch the form's page, where the browser would offer to send it again.
    if (error && document.referrer === location.href) history.replaceState(null, "", location.href);
    return store();
  }
  const isReturn = ["reload", "back_forward"].includes(performance.getEntriesByType("navigation")[0]?.type);
  const hasSaved = !isReturn && last?.sent.length > 0;
  if (hasSaved) for (const id of last.sent) delete last.forms[id];
  const isOfThisPage = last?.address === here && (isReturn || hasSaved);
  if (hasSaved || last?.address === here) keep("recent", null, ANY_PAGE);
  keep("draft:page", null);
  if (draft || isOfThisPage) putBack(draft ?? last);
}

document.addEventListener("DOMContentLoaded", () => {
  // A preview has not heard what was entered before htmx came.
  const unheard = [...document.querySelectorAll("[hx-trigger] :is(input, select, textarea)")].filter(differsFromItsMarkup);
  document.addEventListener("htmx:load", () => unheard.forEach(announce), { once: true });
  arrive();
});
document.addEventListener("input", ({ target }) => note(target.form));
addEventListener("submit", ({ target, defaultPrevented }) => {
  if (defaultPrevented || !forms.has(target)) return;
  recent.sent.push(forms.get(target).id);
  store();
});
