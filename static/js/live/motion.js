// @ts-nocheck
// Shows cards moving, so that a watcher can follow the turn. The server says which moved where.

const FLIGHT = 380;
const BETWEEN_FLIGHTS = 110;
const MOST_FLIGHTS = 4;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export const mayMove = () => !reducedMotion.matches && !document.hidden;

const stage = () => document.getElementById("stage");
const cardAt = (place) => stage().querySelector(`[data-place="${place}"] .playing-card`);
const spotAt = (place) => stage().querySelector(`[data-place="${place}"]`);

// How the table stood before a swap.
export function noteCards() {
  return { stage: stage().cloneNode(true), question: document.querySelector("[data-turn-over]")?.id };
}

export function showMotion(before) {
  if (!mayMove()) return;
  const question = document.querySelector("[data-turn-over]");
  if (question && question.id !== before.question) turnOver(question);
  const { version, moved } = stage().dataset;
  if (!moved || version === before.stage.dataset.version) return;
  // In the next frame, so that the new screen is not kept waiting for the measuring.
  requestAnimationFrame(() => {
    JSON.parse(moved).slice(0, MOST_FLIGHTS).forEach(([, , from, to], index) => {
      const lifted = before.stage.querySelector(`[data-place="${from}"] .playing-card`);
      fly(cardAt(to) ?? lifted, spotAt(from), spotAt(to), index * BETWEEN_FLIGHTS);
    });
  });
}

function turnOver(question) {
  const edgeOn = "perspective(1600px) rotateY(88deg) scale(0.6)";
  question.animate({ transform: [edgeOn, "none"] }, { duration: 420, easing: "ease-out" });
}

function fly(card, from, to, delay) {
  const [start, end] = [from, to].map((spot) => spot?.getBoundingClientRect());
  if (!card || !start?.width || !end?.width) return;
  const flier = document.createElement("div");
  flier.className = "flier";
  flier.setAttribute("aria-hidden", "true");
  flier.style.setProperty("--card-width", `${end.width}px`);
  Object.assign(flier.style, { left: `${end.left}px`, top: `${end.top}px` });
  flier.append(card.cloneNode(true));
  document.body.append(flier);
  const away = `translate(${start.left - end.left}px, ${start.top - end.top}px) scale(${start.width / end.width})`;
  const timing = { duration: FLIGHT, delay, easing: "ease-in-out", fill: "backwards" };
  flier.animate({ transform: [away, "none"] }, timing).onfinish = () => flier.remove();
  if (card.isConnected) card.animate({ opacity: [0, 0] }, timing);
}
