// @ts-nocheck
// Reads the screen aloud, from a tap or, for a child who has read-aloud on, unasked.
// Other voices than the device's own would send the text away.

const synthesis = window.speechSynthesis;
const pageLanguage = document.documentElement.lang;

// Apple's joke voices and robotic ones, such as Bubbles and Grandpa. Their names are translated; these are not.
const ODD_VOICE = /com\.apple\.(speech\.synthesis\.voice|eloquence)\./;
// Safari drops what is spoken straight after a cancel.
const AFTER_CANCEL = 250;

const WORDS = "[data-announce], [data-spoken], [data-wording]";
// The buttons below come last, so that a child who cannot read learns what each one does.
const BUTTONS = ".controls .btn:not(.read-aloud)";

let cancelledAt = -Infinity;
let waiting;
let lastRead;
let isUnlocked = false;
// It is remembered, as the stage is gone once a link has died.
let readsAloud = Boolean(document.querySelector("[data-reads-aloud]"));

function voiceFor(language) {
  const own = synthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith(language));
  const plain = own.filter((voice) => !ODD_VOICE.test(voice.voiceURI));
  // Older Macs file their everyday voices with the odd ones.
  const voices = plain.length ? plain : own.filter((voice) => /samantha|alex|paulina|monica/i.test(voice.voiceURI));
  const defaults = voices.filter((voice) => voice.default);
  // Safari calls every voice the default.
  if (defaults.length === 1) return defaults[0];
  return voices.find((voice) => /US|MX/.test(voice.lang)) ?? voices[0];
}

function offer() {
  document.documentElement.classList.toggle("has-voice", Boolean(voiceFor(pageLanguage)));
  followQuestion();
}

function stop() {
  clearTimeout(waiting);
  if (!synthesis.speaking && !synthesis.pending) return;
  synthesis.cancel();
  cancelledAt = Date.now();
}

// The first time never waits: an iPad begins to speak only from within a tap.
function read(scope) {
  stop();
  if (Date.now() - cancelledAt < AFTER_CANCEL) waiting = setTimeout(() => speak(scope), AFTER_CANCEL);
  else speak(scope);
}

function sentenceOf(text, voice) {
  return Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang, rate: 0.9 });
}

function partsOf(scope) {
  const isShown = (part) => part.getClientRects().length && getComputedStyle(part).visibility !== "hidden";
  const parts = scope.id === "toast" ? [scope] : [...scope.querySelectorAll(`${WORDS}, ${BUTTONS}`)];
  return parts.filter((part) => isShown(part) && !part.closest(".for-the-adult"));
}

function wordsOf(part) {
  const words = part.dataset.spoken || part.innerText;
  return part.matches(".btn") ? words.replace(/\p{Extended_Pictographic}/gu, "") : words;
}

function speak(scope) {
  for (const part of partsOf(scope)) {
    const voice = voiceFor(part.closest("[lang]").lang);
    if (!voice) continue;
    const sentence = sentenceOf(wordsOf(part), voice);
    // A child who cannot read sees which one is being said.
    const choice = part.closest(".choice, .feeling, .btn");
    sentence.onstart = () => choice?.classList.add("being-read");
    sentence.onend = sentence.onerror = () => choice?.classList.remove("being-read");
    synthesis.speak(sentence);
  }
}

function followQuestion() {
  const question = document.querySelector("[data-reads-itself]");
  // One that a sheet covers is read when the sheet closes.
  if (question?.id === lastRead || !voiceFor(pageLanguage) || document.querySelector(".sheet:not([hidden])")) return;
  lastRead = question?.id;
  if (!question) stop();
  // A child who has just changed their face has heard the faces already.
  else if (!question.querySelector(":checked")) read(question);
}

// What a child's own tap brings up is read once it is on the screen.
function follow(part) {
  if (readsAloud) setTimeout(() => read(part));
}

// An iPad speaks by itself only once it has spoken from within a tap.
function unlock() {
  const voice = voiceFor(pageLanguage);
  if (voice && !isUnlocked) synthesis.speak(sentenceOf("", voice));
  isUnlocked ||= Boolean(voice);
}

if (synthesis) {
  offer();
  synthesis.onvoiceschanged = offer;
  setTimeout(offer, 1500); // Safari 15 loads its voices without saying so.
  document.addEventListener("click", ({ target }) => {
    if (target.closest(".read-aloud")) return read(target.closest(".choice, [data-read-together], .screen"));
    if (target.closest("button")) stop();
    if (target.closest("#correct")) follow(document.querySelector(".check-in"));
    unlock();
  });
  document.addEventListener("shown", ({ target }) => follow(target), true);
  document.addEventListener("closed", () => setTimeout(followQuestion), true);
  document.addEventListener("change", ({ target }) => target.name === "feeling" && follow(document.querySelector(".how-big")));
  document.addEventListener("reply", ({ detail }) => detail.reply.message && follow(document.getElementById("toast")));
  document.addEventListener("screen", () => {
    readsAloud = Boolean(document.querySelector("[data-reads-aloud]"));
    if (document.getElementById("stage").dataset.phase === "paused") stop();
    followQuestion();
  });
}
