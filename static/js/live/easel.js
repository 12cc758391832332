// @ts-nocheck
// Drawing with a finger. A picture is a list of strokes: {color, points: [x, y, x, y, ...]}.

const SHORTEST_STEP = 4;
const MOST_STROKES = 1500;

export class Easel {
  strokes = [];
  color = 0;
  finger = null;
  locked = false;

  constructor(sheet, say) {
    this.say = say;
    this.canvas = sheet.querySelector("canvas");
    this.crayons = [...sheet.querySelectorAll(".crayon")];
    this.crayons.forEach((crayon, index) => {
      crayon.style.background = crayon.dataset.color;
      crayon.addEventListener("click", () => this.pick(index));
    });
    sheet.querySelector("[data-rub-out]").addEventListener("click", () => {
      if (this.locked) return;
      this.show(this.strokes.slice(0, -1));
      this.changed();
    });
    this.canvas.addEventListener("pointerdown", (event) => this.begin(event));
    this.canvas.addEventListener("pointermove", (event) => this.extend(event));
    this.canvas.addEventListener("lostpointercapture", ({ pointerId }) => this.lift(pointerId));
    // Safari's magnifier ignores both `touch-action` and `user-select`.
    this.canvas.addEventListener("touchstart", (event) => event.preventDefault(), { passive: false });
    // A pause or a reload may come in the middle of a line.
    sheet.addEventListener("closed", () => this.lift(this.finger));
    addEventListener("pagehide", () => this.lift(this.finger));
  }

  pick(color) {
    this.color = color;
    this.crayons.forEach((crayon, index) => crayon.setAttribute("aria-pressed", index === color));
  }

  show(strokes) {
    this.strokes = strokes;
    this.finger = null;
    this.canvas.getContext("2d").clearRect(0, 0, this.canvas.width, this.canvas.height);
    for (const { color, points } of strokes) this.line(color, points);
  }

  get isFull() {
    const points = this.strokes.reduce((sum, stroke) => sum + stroke.points.length / 2, 0);
    return points >= Number(this.canvas.dataset.mostPoints) || this.strokes.length >= MOST_STROKES;
  }

  begin(event) {
    if (this.finger !== null || this.locked) return;
    if (this.isFull) return this.say(this.canvas.dataset.full);
    this.finger = event.pointerId;
    this.canvas.setPointerCapture(event.pointerId);
    const points = this.pointOf(event);
    this.strokes.push({ color: this.color, points });
    this.line(this.color, points);
  }

  extend(event) {
    if (event.pointerId !== this.finger || this.isFull) return;
    const { color, points } = this.strokes[this.strokes.length - 1];
    const [[x, y], [lastX, lastY]] = [this.pointOf(event), points.slice(-2)];
    if (Math.hypot(x - lastX, y - lastY) < SHORTEST_STEP) return;
    points.push(x, y);
    this.line(color, points.slice(-4));
  }

  // A palm that leaves the glass does not end the finger's line.
  lift(pointerId) {
    if (this.finger === null || pointerId !== this.finger) return;
    this.finger = null;
    this.changed();
  }

  pointOf({ clientX, clientY }) {
    const { width, height } = this.canvas;
    const box = this.canvas.getBoundingClientRect();
    const within = (value, most) => Math.max(0, Math.min(most, Math.round(value * most)));
    const [across, down] = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
    return [within(across, width), within(down, height)];
  }

  line(color, points) {
    const pen = this.canvas.getContext("2d");
    pen.strokeStyle = this.crayons[color].dataset.color;
    pen.lineWidth = Number(this.canvas.dataset.pen);
    pen.lineCap = pen.lineJoin = "round";
    pen.beginPath();
    pen.moveTo(points[0] - 0.1, points[1]); // So that a single tap leaves a dot.
    for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
    pen.stroke();
  }

  changed() {
    this.canvas.dispatchEvent(new Event("input", { bubbles: true }));
  }
}
