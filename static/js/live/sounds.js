// @ts-nocheck
// Soft chimes, made here. They are off until somebody turns them on, and then only for this tab.

import { keep, recall } from "../forms/kept.js";

const ANY_PAGE = { page: "/" };
const BETWEEN_NOTES = 0.11;
const RINGS_FOR = 0.55;
const LOUDNESS = 0.08;
// Semitones above middle C, all from one five-note scale, so that no two tablets clash.
const TUNES = {
  card: [7],
  turn: [7, 12],
  question: [4, 9],
  deal: [0, 2, 4, 7],
  cheer: [12, 16, 19],
  end: [0, 4, 7, 12, 9, 16],
};

const toggle = document.getElementById("sounds");
let isOn = recall("sounds", ANY_PAGE) === true;
let audio;

export function chime(name) {
  if (!isOn || !audio || document.hidden) return;
  TUNES[name].forEach((semitones, index) => {
    const start = audio.currentTime + index * BETWEEN_NOTES;
    const [note, volume] = [audio.createOscillator(), audio.createGain()];
    note.frequency.value = 261.63 * 2 ** (semitones / 12);
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(LOUDNESS, start + 0.02);
    volume.gain.exponentialRampToValueAtTime(0.0001, start + RINGS_FOR);
    note.connect(volume).connect(audio.destination);
    note.start(start);
    note.stop(start + RINGS_FOR);
  });
}

toggle.setAttribute("aria-pressed", isOn);

document.addEventListener("click", ({ target }) => {
  const toggled = toggle.contains(target);
  if (toggled) {
    isOn = !isOn;
    toggle.setAttribute("aria-pressed", isOn);
    keep("sounds", isOn || null, ANY_PAGE);
  }
  if (!isOn) return;
  // A browser lets sound begin only from within a tap, and an iPad stops it again when it sleeps.
  audio ??= new AudioContext();
  audio.resume();
  if (toggled) chime("turn");
});
