// The time ruler below a linear style.
import { clamp } from "../time.js";
import { resolveColor } from "./colors.js";
import { isLight, textWidth, write } from "./text.js";

const [SECOND, MINUTE, HOUR] = [1e6, 6e7, 3.6e9];

/** @type {(unit: number, partsByCount: Record<number, number>) => number[][]} */
const steps = (unit, partsByCount) =>
  Object.entries(partsByCount).map(([count, parts]) => [+count * unit, parts]);

/** Microseconds between labels, and the parts that minor ticks cut that into. */
const STEPS = [
  ...[10, 100, 1e3, 1e4, 1e5, SECOND].flatMap((unit) => steps(unit, { 1: 5, 2: 4, 5: 5 })),
  ...steps(SECOND, { 10: 5, 15: 3, 30: 6 }),
  ...steps(MINUTE, { 1: 4, 2: 4, 5: 5, 10: 5, 15: 3, 30: 6 }),
  ...steps(HOUR, { 1: 4, 2: 4, 3: 3, 6: 6, 12: 4, 24: 4, 100: 5 }),
];

/** @type {(microseconds: number, step: number, end: number) => string} */
function label(microseconds, step, end) {
  const seconds = Math.floor(microseconds / SECOND);
  const minutes = Math.floor(seconds / 60);
  const parts = end >= 3600 ? [Math.floor(minutes / 60), minutes % 60] : [minutes];
  const whole = [...parts, seconds % 60].map((part, i) => `${part}`.padStart(i ? 2 : 1, "0"));
  const decimals = [1e6, 1e5, 1e4, 1e3, 100, 10].findIndex((unit) => step % unit === 0);
  const fraction = `${SECOND + (microseconds % SECOND)}`.slice(1, 1 + decimals);
  return whole.join(":") + (fraction && `.${fraction}`);
}

/**
 * Round times, as close as their labels allow, with minor ticks between. Pure.
 * @param {Frame} frame
 */
function ticks({ start, end, width }) {
  const fits = (/** @type {number[]} */ [step]) =>
    (step / SECOND / (end - start)) * width >=
    Math.max(56, 1.5 * textWidth(label(Math.floor(end * SECOND), step, end)) + 8);
  const found = STEPS.find(fits);
  if (!found) return [];
  const [step, parts] = found;
  const minor = step / parts;
  const first = Math.ceil((start * SECOND) / minor - 1e-6);
  const last = Math.floor((end * SECOND) / minor + 1e-6);
  return Array.from({ length: last - first + 1 }, (_, i) => ({
    place: (((first + i) * minor) / SECOND - start) / (end - start),
    text: (first + i) % parts ? "" : label((first + i) * minor, step, end),
  }));
}

/** @implements {Feature} */
export default class Axis {
  #marks = new Path2D();
  /** @type {{text: string, x: number}[]} */ #labels = [];
  #ink = "";
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  dispose() {
    this.#raiseControls(0);
  }

  /** @param {number} points */
  #raiseControls(points) {
    const { frame, stage } = this.#player.controls;
    // Extended controls lie above and below the waveform, and not beside it.
    const rise = this.#player.options.controls === "extended" ? 0 : points;
    for (const part of frame.children) {
      if (part !== stage && part instanceof HTMLElement) part.style.translate = `0 ${-rise}px`;
    }
  }

  /** @param {Frame} frame */
  layout(frame) {
    const { width, height } = frame;
    const { options, controls, duration } = this.#player;
    const behind = resolveColor(controls.canvas, options.background?.[0] ?? "transparent");
    const clear = Number(behind.match(/^rgba.* (.*)\)/)?.[1]) < 0.5;
    this.#ink = clear ? "#767c86" : isLight(behind) ? "#4b5059" : "#c3c8d0";
    this.#marks = new Path2D();
    this.#labels = [];
    // The axis moves the waveform's centre up. Move the controls with it, but keep them inside.
    const headroom = (height + frame.axis - controls.button.offsetHeight) / 2;
    this.#raiseControls(clamp(headroom, 0, frame.axis / 2));
    if (!frame.axis) return;
    this.#marks.rect(0, height + 2, width, 1);
    let free = 0;
    for (const { place, text } of duration ? ticks(frame) : []) {
      const x = clamp(Math.floor(place * width), 0, width - 1);
      this.#marks.rect(x, height + 3, 1, text ? 5 : 2);
      const room = textWidth(text);
      const left = clamp(x + 0.5 - room / 2, 0, width - room);
      if (!text || left < free || room > width) continue;
      free = left + room + 6;
      this.#labels.push({ text, x: left + room / 2 });
    }
  }

  /** @param {Pen} pen @param {Frame} frame */
  paint(pen, frame) {
    pen.fillStyle = this.#ink;
    pen.globalAlpha = 0.6;
    pen.fill(this.#marks);
    pen.globalAlpha = 1;
    for (let i = 0; i < this.#labels.length; i++) {
      write(pen, frame, this.#labels[i].text, this.#labels[i].x, frame.height + 17);
    }
  }
}
