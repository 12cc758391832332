// Reads the screen aloud, from a tap. Other voices than the device's own would send the text away.

const synthesis = window.speechSynthesis;
const pageLanguage = document.documentElement.lang;

// Apple's joke voices and robotic ones, such as Bubbles and Grandpa. Their names are translated; these are not.
const ODD_VOICE = /com\.apple\.(speech\.synthesis\.voice|eloquence)\./;
// Safari drops what is spoken straight after a cancel.
const AFTER_CANCEL = 250;

let cancelledAt = -Infinity;
let waiting;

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
}

function stop() {
  clearTimeout(waiting);
  if (!synthesis.speaking && !synthesis.pending) return;
  synthesis.cancel();
  cancelledAt = Date.now();
}

// The first time never waits: an iPad begins to speak only from within a tap.
function read(screen) {
  stop();
  if (Date.now() - cancelledAt < AFTER_CANCEL) waiting = setTimeout(() => speak(screen), AFTER_CANCEL);
  else speak(screen);
}

function speak(screen) {
  for (const part of screen.querySelectorAll("[data-announce], [data-spoken]")) {
    const voice = voiceFor(part.closest("[lang]").lang);
    if (!voice) continue;
    const sentence = new SpeechSynthesisUtterance(part.innerText);
    Object.assign(sentence, { voice, lang: voice.lang, rate: 0.9 });
    synthesis.speak(sentence);
  }
}

if (synthesis) {
  offer();
  synthesis.onvoiceschanged = offer;
  setTimeout(offer, 1500); // Safari 15 loads its voices without saying so.
  document.addEventListener("click", ({ target }) => {
    if (target.closest(".read-aloud")) read(target.closest(".screen"));
    else if (target.closest("button")) stop();
  });
  document.addEventListener("screen", () => {
    if (document.getElementById("stage").dataset.phase === "paused") stop();
  });
}
