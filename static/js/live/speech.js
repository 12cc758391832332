// Reads the screen aloud, from a tap. Other voices than the device's own would send the text away.

const synthesis = window.speechSynthesis;
const pageLanguage = document.documentElement.lang;

function voiceFor(language) {
  const own = synthesis.getVoices().filter((voice) => voice.localService && voice.lang.startsWith(language));
  return own.find((voice) => voice.default) ?? own.find((voice) => /US|MX/.test(voice.lang)) ?? own[0];
}

function offer() {
  document.documentElement.classList.toggle("has-voice", Boolean(voiceFor(pageLanguage)));
}

function read(screen) {
  synthesis.cancel();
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
    else if (target.closest("button")) synthesis.cancel();
  });
  document.addEventListener("screen", () => {
    if (document.getElementById("stage").dataset.phase === "paused") synthesis.cancel();
  });
}
