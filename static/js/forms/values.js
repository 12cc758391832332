// @ts-nocheck
// Reading a form's values, and combining two people's changes to them.
// Values are {name: [string]} for checkboxes, and {name: string} for everything else.

// A box that must be ticked is a confirmation, which only a person may give.
const NEVER_KEPT = "[type=hidden], [type=password], [type=file], [type=submit], [type=checkbox][required], [data-never-kept]";

export const same = (a, b) => JSON.stringify(a ?? "") === JSON.stringify(b ?? "");
export const fields = (form) =>
  [...form.elements].filter((field) => field.name && field.matches("input, select, textarea") && !field.matches(NEVER_KEPT));

function valuesOf(someFields) {
  const values = {};
  for (const field of someFields) {
    if (field.type === "checkbox") {
      values[field.name] ??= [];
      if (field.checked && !field.disabled) values[field.name].push(field.value);
    } else if (field.type !== "radio" || field.checked) {
      values[field.name] = field.value.trim() ? field.value : "";
    }
  }
  return values;
}

export const read = (form) => valuesOf(fields(form));

export function differsFromItsMarkup(field) {
  if (field.options) return field.selectedIndex !== Math.max(0, [...field.options].findIndex((option) => option.defaultSelected));
  return ["checkbox", "radio"].includes(field.type) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue;
}

// The values without what was entered before the scripts came, which early-input.js marks.
export function readServed(form) {
  const early = [...form.elements].filter((field) => field.hasAttribute("data-changed-early")).map(({ name }) => name);
  return valuesOf(fields(form).map((field) => (early.includes(field.name) ? asInItsMarkup(field) : field)));
}

function asInItsMarkup(field) {
  const blank = document.createElement("form");
  const copy = blank.appendChild(field.cloneNode(true));
  blank.reset();
  return copy;
}

// A colleague's words may arrive in the middle of a sentence, so the caret keeps its place.
export function setText(field, text) {
  const { value: old, selectionStart, selectionEnd } = field;
  if (old === text) return;
  field.value = text;
  if (field !== document.activeElement || typeof selectionEnd !== "number") return;
  const shift = text.startsWith(old) && selectionEnd < old.length ? 0 : text.length - old.length;
  field.setSelectionRange(Math.max(0, selectionStart + shift), Math.max(0, selectionEnd + shift));
}

export function write(form, values) {
  for (const field of fields(form).filter(({ name }) => name in values)) {
    const value = values[field.name];
    if (field.type === "checkbox") field.checked = value.includes(field.value);
    else if (field.type === "radio") field.checked = value === field.value;
    else setText(field, value);
  }
}

function mergeTicks(base = [], mine = [], theirs = []) {
  const kept = mine.filter((tick) => theirs.includes(tick) || !base.includes(tick));
  return [...new Set([...kept, ...theirs.filter((tick) => !base.includes(tick))])];
}

// `unanswered` holds our own saves that may have arrived although their replies did not.
export function merge(base, mine, theirs, unanswered) {
  const values = { ...mine };
  const clashes = [];
  for (const name of Object.keys(mine).filter((each) => each in theirs)) {
    const isOurs = [base, mine, ...unanswered].some((ours) => same(ours[name], theirs[name]));
    if (isOurs) continue;
    if (Array.isArray(mine[name])) values[name] = mergeTicks(base[name], mine[name], theirs[name]);
    else if (same(mine[name], base[name])) values[name] = theirs[name];
    else clashes.push(name);
  }
  return { values, clashes };
}

// How a value reads on the screen.
export function describe(form, name, value) {
  const named = fields(form).filter((field) => field.name === name);
  const [field] = named;
  if (field.type === "radio") return named.find((each) => each.value === value)?.labels[0]?.textContent ?? value;
  if (field.options) return [...field.options].find((each) => each.value === value)?.text ?? value;
  const label = fields(form).filter((each) => each.type === "textarea").length > 1 && field.labels[0];
  return `${label ? `${label.textContent}: ` : ""}${value || "(nothing)"}`;
}

export const isText = (form, name) => form.elements[name].type === "textarea";
