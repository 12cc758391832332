// @ts-nocheck
// The panel in which one picture is chosen: an emoji from the shelves, or an upload.

import { element } from "../forms/elements.js";

const MAX_BYTES = 10 * 1024 * 1024;
const SMALLER_SIDE = 1024;
const TOO_BIG = "This picture is larger than 10 MB. Use a smaller copy, or a screenshot of it.";
const NO_ANSWER = "Circledeck did not answer. Check that it is running and that you are signed in, then try again.";

const panel = document.getElementById("picture-chooser");
const [search, file] = panel.querySelectorAll("input");
const shelves = panel.querySelector(".emoji-shelves");
const status = panel.querySelector("[role=status]");
const suggested = element("section", "");
let finish = () => {};

const wordsIn = (text) => text.toLowerCase().match(/\p{L}+/gu) ?? [];
const plain = (emoji) => emoji.replace(/\ufe0f/g, "");
const showing = () => [...shelves.querySelectorAll("section:not([hidden]) button:not([hidden])")];

// Gives {emoji}, {key}, {} for no picture, or null if nothing is to change.
export function choosePicture(under, wording) {
  finish(null);
  under.after(panel);
  panel.hidden = false;
  search.value = status.textContent = "";
  search.focus();
  panel.scrollIntoView({ block: "nearest" });
  stock(wording).catch(() => (status.textContent = NO_ANSWER));
  return new Promise((resolve) => {
    finish = (choice) => {
      panel.hidden = true;
      resolve(choice);
    };
  });
}

// With this header, a sign-out is answered with 401 and not with the sign-in page.
const ask = (url, options) => fetch(url, { ...options, headers: { "HX-Request": "true" } });

async function stock(wording) {
  if (!shelves.children.length) {
    const response = await ask(panel.dataset.emojiUrl);
    if (!response.ok) throw new Error(response.statusText);
    shelves.innerHTML = await response.text();
  }
  suggested.remove();
  const words = wordsIn(wording);
  const isNamed = ({ title }) => [title, title.replace(/ face$/, "")].some((name) => words.includes(name) || words.includes(`${name}s`));
  const named = [...shelves.querySelectorAll("button")].filter(isNamed);
  suggested.replaceChildren(element("h3", "", "From your words"), ...named.map((each) => each.cloneNode(true)));
  shelves.prepend(suggested);
  narrow();
}

function narrow() {
  const [typed, wanted] = [plain(search.value.trim()), wordsIn(search.value)];
  const matches = ({ title, dataset, textContent }) => {
    if (!wanted.length) return !typed || typed === plain(textContent);
    const words = wordsIn(`${title} ${dataset.words}`);
    return wanted.every((start) => words.some((word) => word.startsWith(start)));
  };
  for (const shelf of shelves.children) {
    const buttons = [...shelf.querySelectorAll("button")];
    for (const button of buttons) button.hidden = !matches(button);
    shelf.hidden = buttons.every((button) => button.hidden) || (shelf === suggested && Boolean(typed));
  }
  shelves.scrollTop = 0;
  status.textContent = showing().length ? "" : "No emoji matches that works on older tablets. Try another word, or upload a picture.";
}

// Returns a smaller copy as a PNG, or null if this browser cannot draw the picture.
async function drawnSmaller(chosen) {
  const image = await createImageBitmap(chosen).catch(() => null);
  if (!image) return null;
  const scale = Math.min(1, SMALLER_SIDE / Math.max(image.width, image.height));
  const [width, height] = [image.width, image.height].map((side) => Math.ceil(side * scale));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" }).drawImage(image, 0, 0, width, height);
  image.close();
  return new Promise((resolve) => canvas.toBlob(resolve));
}

// The server refuses a picture that would take it much memory to read. A browser can often draw it.
async function upload(chosen) {
  const answer = await send(chosen);
  const smaller = answer.error && answer.error !== NO_ANSWER && (await drawnSmaller(chosen));
  return smaller ? send(smaller) : answer;
}

async function send(chosen) {
  if (chosen.size > MAX_BYTES) return { error: TOO_BIG };
  const body = new FormData();
  body.append("file", chosen);
  body.append("csrfmiddlewaretoken", search.form.elements.csrfmiddlewaretoken.value);
  try {
    const response = await ask(panel.dataset.uploadUrl, { method: "POST", body });
    return response.status === 413 ? { error: TOO_BIG } : await response.json();
  } catch {
    return { error: NO_ANSWER };
  }
}

function neighbor(from, key) {
  const all = showing();
  const place = all.indexOf(from);
  if (place < 0) return key === "ArrowDown" ? all[0] : null;
  const inColumn = (each) => each.offsetLeft <= from.offsetLeft && each.offsetTop !== from.offsetTop;
  const below = all.slice(place).filter(inColumn);
  return {
    ArrowLeft: all[place - 1],
    ArrowRight: all[place + 1],
    ArrowUp: all.slice(0, place).filter(inColumn).pop() ?? search,
    ArrowDown: below.filter((each) => each.offsetTop === below[0].offsetTop).pop(),
  }[key];
}

panel.addEventListener("input", (event) => {
  event.stopPropagation(); // A search is no change to the card.
  if (event.target === search) narrow();
});

file.addEventListener("change", async () => {
  const [chosen] = file.files;
  if (!chosen) return;
  const finishThis = finish;
  status.textContent = "Uploading…";
  const { key, error } = await upload(chosen);
  file.value = "";
  if (finish !== finishThis) return; // The panel has moved on to another picture.
  if (key) finish({ key });
  else status.textContent = error;
});

panel.addEventListener("click", ({ target }) => {
  if (target.matches("[data-words]")) finish({ emoji: target.textContent });
  else if (target.matches("[data-upload]")) file.click();
  else if (target.matches("[data-remove]")) finish({});
  else if (target.matches("[data-cancel]")) finish(null);
});

panel.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Escape") return finish(null);
  if (key === "Enter" && target === search) {
    event.preventDefault();
    if (search.value.trim()) (showing().find(({ title }) => title === search.value.trim().toLowerCase()) ?? showing()[0])?.click();
  } else if (key.startsWith("Arrow")) {
    const next = neighbor(target, key);
    if (next) event.preventDefault();
    next?.focus();
  }
});
