// @ts-nocheck
// Shows the card editor's two picture fields as buttons. Each field stays in the form, with a line
// for each picture as questions/pictures.py writes it, so it is previewed, kept and saved like any other.

import { element } from "../forms/elements.js";
import { choosePicture } from "./chooser.js";

const UPLOAD = /^([^|]*)(?:\|(.*))?\[picture ([0-9a-f]{32})\]$/;
const { text, choices, picture, choice_pictures: choicePictures } = document.getElementById("question_form").elements;
const address = document.getElementById("picture-chooser").dataset.uploadUrl;

const linesOf = (field) => field.value.split("\n").map((line) => line.trim()).filter(Boolean);

function parse(line = "-") {
  const [, english, spanish = "", key] = UPLOAD.exec(line) ?? [];
  if (key) return { key, english: english.trim(), spanish: spanish.trim() };
  return line === "-" ? {} : { emoji: line };
}

function spell({ emoji, key, english = "", spanish = "" } = {}) {
  return key ? `${[english, spanish].map((words) => words.replace(/\|/g, "/")).join(" | ")} [picture ${key}]` : emoji ?? "-";
}

function descriptionBox(shown, language, label, store) {
  const box = Object.assign(element("input", ""), { type: "text", value: shown[language] ?? "", required: language === "english" });
  box.addEventListener("input", () => {
    shown[language] = box.value;
    store();
  });
  return element("label", "", label, box);
}

// `names` gives the words that each of the field's pictures belongs to.
function showAsButtons(field, names, source) {
  const list = element("div", "picture-slots");
  const ofName = new Map(); // Outlasts a choice, so one that is cut and pasted keeps its picture.
  let shownNames, pictures, written;

  function store() {
    const lines = pictures.map(spell);
    shownNames.forEach((name, index) => ofName.set(name, pictures[index]));
    field.value = written = lines.some((line) => line !== "-") ? lines.join("\n") : "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function slot(shown, index) {
    const name = shownNames[index];
    const face = shown.key ? Object.assign(element("img", ""), { src: new URL(`../${shown.key}.webp`, location.origin + address), alt: "" }) : shown.emoji;
    const label = name || (face ? "Change the picture" : "Add a picture");
    const button = Object.assign(element("button", "", element("span", face ? "" : "none", face ?? "+"), label), { type: "button" });
    if (name) button.setAttribute("aria-label", `${face ? "Change the" : "Add a"} picture for ${name}`);
    button.addEventListener("click", async () => {
      const chosen = await choosePicture(list, name || text.value);
      if (chosen && shownNames[index] === name) {
        pictures[index] = chosen;
        store();
        draw();
      }
      if (document.getElementById("picture-chooser").hidden) list.children[index]?.querySelector(chosen?.key ? "input" : "button")?.focus();
    });
    if (!shown.key) return element("div", "", button);
    const english = descriptionBox(shown, "english", "What it shows, to be read aloud", store);
    return element("div", "described", button, english, descriptionBox(shown, "spanish", "In Spanish", store));
  }

  function draw() {
    list.replaceChildren(...pictures.map(slot));
    field.closest(".form-row").hidden = !pictures.length;
  }

  function read() {
    const lines = linesOf(field);
    shownNames = names();
    pictures = shownNames.map((_, index) => parse(lines[index]));
    shownNames.forEach((name, index) => ofName.set(name, pictures[index]));
    written = field.value;
    draw();
  }

  // Typing that was kept through a reload is put straight into the field.
  field.addEventListener("input", () => field.value !== written && read());
  source?.addEventListener("input", () => {
    if (field.value !== written) return read();
    const now = names();
    const isReworded = (index) => now.length === shownNames.length && !now.includes(shownNames[index]);
    pictures = now.map((name, index) => (isReworded(index) ? pictures[index] : ofName.get(name) ?? {}));
    shownNames = now;
    store();
    draw();
  });
  field.hidden = true;
  field.after(list);
  read();
}

showAsButtons(picture, () => [""]);
showAsButtons(choicePictures, () => linesOf(choices), choices);
