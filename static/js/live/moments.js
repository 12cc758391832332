// @ts-nocheck
// The short moments: dealing, a finished stack, a round's end and the game's. None holds up a tap.

import { mayMove } from "./motion.js";
import { chime } from "./sounds.js";

const DEALT_WITHIN = 700;
const DEAL_FLIGHT = 360;
const SPARKS_FOR = 1400;
const IN_A_DEAL = ["play", "approval", "question", "showing", "paused", "break"];

const find = (selector) => document.querySelector(`#stage ${selector}`);

function sight() {
  const { phase, version, moved } = document.getElementById("stage").dataset;
  const { match } = document.getElementById("rules")?.dataset ?? {};
  return { phase, version, moved, match, myTurn: Boolean(find(".my-turn")), question: find("[data-turn-over]")?.id };
}

function middleOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return { x: left + width / 2, y: top + height / 2, width };
}

function deal() {
  const cards = [...document.querySelectorAll("#stage .playing-card")];
  const [from, places] = [middleOf(find(".felt")), cards.map(middleOf)];
  cards.forEach((card, index) => {
    const away = `translate(${from.x - places[index].x}px, ${from.y - places[index].y}px) rotate(-20deg) scale(0.5)`;
    const timing = { duration: DEAL_FLIGHT, delay: (index / cards.length) * DEALT_WITHIN, easing: "ease-out", fill: "backwards" };
    card.animate([{ transform: away, opacity: 0 }, { opacity: 1, offset: 0.3 }, {}], timing);
  });
}

function sparkle(element, count, reach) {
  const { x, y, width } = middleOf(element);
  for (let index = 0; width && index < count; index++) {
    const spark = document.body.appendChild(document.createElement("i"));
    spark.className = "spark";
    Object.assign(spark.style, { left: `${x}px`, top: `${y}px` });
    const [angle, far] = [(index / count) * 2 * Math.PI, reach * (0.55 + Math.random() * 0.45)];
    const out = `translate(${Math.cos(angle) * far}px, ${Math.sin(angle) * far}px) rotate(160deg)`;
    const frames = { transform: ["scale(0.2)", out], opacity: [1, 1, 1, 0] };
    spark.animate(frames, { duration: SPARKS_FOR, easing: "cubic-bezier(0.1, 0.7, 0.3, 1)" }).onfinish = () => spark.remove();
  }
}

function moment(tune, motion) {
  chime(tune);
  if (motion && mayMove()) requestAnimationFrame(() => find(".felt, [data-celebrate]") && motion());
}

// A board marks the place that cards go to only when something has been finished.
function finishedPlace(moved) {
  return JSON.parse(moved).find(([, , , to]) => find(`[data-place="${to}"][data-finished]`))?.[2];
}

function celebrate(count, reach) {
  for (const each of document.querySelectorAll("#stage [data-celebrate]")) sparkle(each, count, reach);
}

let before = sight();
let dealt = IN_A_DEAL.includes(before.phase) ? before.match : null;

document.addEventListener("screen", () => {
  const now = sight();
  const begins = (phase) => now.phase === phase && ![phase, "showing", "paused", "break"].includes(before.phase);
  if (!IN_A_DEAL.includes(now.phase)) dealt = null;
  if (now.phase === "play" && dealt !== now.match) {
    dealt = now.match;
    moment("deal", deal);
  } else if (begins("over")) moment("end", () => celebrate(28, 340));
  else if (begins("round")) moment("cheer", () => celebrate(12, 150));
  else if (now.question && now.question !== before.question) moment("question");
  else if (now.phase === "play" && now.version !== before.version) {
    const finished = finishedPlace(now.moved);
    if (finished) moment("cheer", () => sparkle(find(`[data-place="${finished}"]`), 14, 150));
    else if (now.myTurn && !before.myTurn) moment("turn");
    else if (now.myTurn && now.moved !== "[]") moment("card");
  }
  before = now;
});
