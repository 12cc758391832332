// @ts-nocheck
// Reads the screen aloud, from a tap or, for a marked question, unasked.
// Other voices than the device's own would send the text away.

const synthesis = window.speechSynthesis;
const pageLanguage = document.documentElement.lang;

// Apple's joke voices and robotic ones, such as Bubbles and Grandpa. Their names are translated; these are not.
const ODD_VOICE = /com\.apple\.(speech\.synthesis\.voice|eloquence)\./;
// Safari drops what is spoken straight after a cancel.
const AFTER_CANCEL = 250;

let cancelledAt = -Infinity;
let waiting;
let lastRead;
let isUnlocked = false;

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

function speak(scope) {
  for (const part of scope.querySelectorAll("[data-announce], [data-spoken]")) {
    const voice = voiceFor(part.closest("[lang]").lang);
    if (!voice || !part.getClientRects().length) continue;
    const sentence = sentenceOf(part.dataset.spoken || part.innerText, voice);
    // A child who cannot read sees which one is being said.
    const choice = part.closest(".choice, .feeling, .btn");
    sentence.onstart = () => choice?.classList.add("being-read");
    sentence.onend = sentence.onerror = () => choice?.classList.remove("being-read");
    synthesis.speak(sentence);
  }
}

function followQuestion() {
  const question = document.querySelector("[data-reads-itself]");
  if (question?.id === lastRead || !voiceFor(pageLanguage)) return;
  lastRead = question?.id;
  if (question) read(question);
  else stop();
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
    if (target.closest(".read-aloud")) return read(target.closest(".choice, .screen"));
    if (target.closest("button")) stop();
    unlock();
  });
  document.addEventListener("screen", () => {
    if (document.getElementById("stage").dataset.phase === "paused") stop();
    followQuestion();
  });
}
