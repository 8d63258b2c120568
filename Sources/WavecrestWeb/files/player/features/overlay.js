// Bands, lines, dots and labels over a waveform: laid out once, and drawn in every frame.
import { Ring } from "../ring.js";
import { clamp, placeOf } from "../time.js";
import { fitted, isLight, textWidth, write } from "./text.js";

const DOT = 8;
const TAG = { height: 14, padding: 4, gap: 2, rows: 4 };

/** @type {(a: Box, b: Box) => boolean} */
const overlap = (a, b) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;

export class Overlay {
  /** @type {{path: Path2D, color: string, opacity: number, stroke: number}[]} */ #shapes = [];
  /** @type {{text: string, x: number, y: number, ink: string}[]} */ #texts = [];
  /** @type {Box[]} */ #taken = [];
  #frame;

  /** @param {Frame} frame */
  constructor(frame) {
    this.#frame = frame;
    this.ring = frame.ring ? new Ring(frame) : null;
    this.height = frame.ring ? frame.laneHeight : frame.height;
  }

  /** @param {number} time */
  shows(time) {
    return time >= this.#frame.start && time <= this.#frame.end;
  }

  /**
   * The nearest place in view.
   * @param {number} time
   */
  place(time) {
    return clamp(placeOf(this.#frame, time), 0, 1);
  }

  /**
   * The distance in points from a press to where a time is drawn. On a ring, it is along the arc.
   * @param {Point} point
   * @param {number} time
   */
  distance({ x, y, place }, time) {
    const { ring } = this;
    if (!this.shows(time)) return Infinity;
    const apart = Math.abs(place - this.place(time));
    if (!ring) return apart * this.#frame.width;
    const radius = Math.hypot(x - ring.centreX, (y % this.#frame.lanePitch) - ring.centreY);
    return Math.min(apart, 1 - apart) * 2 * Math.PI * clamp(radius, ring.inner, ring.outer);
  }

  /** @param {string} color */
  #add(color, opacity = 1, stroke = 0) {
    const path = new Path2D();
    this.#shapes.push({ path, color, opacity, stroke });
    return path;
  }

  /**
   * A box, moved by the least distance that brings it onto the canvas.
   * @type {(x: number, y: number, width: number, height: number) => Box}
   */
  #kept = (x, y, width, height) => ({
    x: clamp(x, 0, this.#frame.width - width),
    y: clamp(y, 0, this.height - height),
    width,
    height,
  });

  /** The left edge of a line at a time, rounded so that all thin lines are equally sharp. */
  #left(/** @type {number} */ time, width = 0) {
    return Math.round(this.place(time) * this.#frame.width - width / 2);
  }

  /** @param {number} start @param {number} end @param {string} color @param {number} opacity */
  band(start, end, color, opacity) {
    if (this.place(start) >= this.place(end)) return;
    const path = this.#add(color, opacity);
    if (this.ring) this.ring.sector(path, this.place(start), this.place(end));
    else path.rect(this.#left(start), 0, this.#left(end) - this.#left(start), this.height);
  }

  /** @param {number} time @param {number} width @param {string} color */
  line(time, width, color) {
    const { ring } = this;
    if (!this.shows(time)) return;
    if (ring) {
      const tip = ring.outer - width / 2;
      ring.ray(this.#add(color, 1, width), this.place(time), Math.min(ring.inner, tip), tip);
    } else {
      const { x } = this.#kept(this.#left(time, width), 0, width, this.height);
      this.#add(color).rect(x, 0, width, this.height);
    }
  }

  /**
   * Where the dot of a time lies.
   * @param {number} time
   */
  dotBox(time) {
    const { ring } = this;
    if (!ring) return this.#kept(this.#left(time, 1.5) + 0.75 - DOT / 2, 0, DOT, DOT);
    const [turn, radius] = [this.place(time), ring.outer - DOT / 2];
    return this.#kept(ring.x(turn, radius) - DOT / 2, ring.y(turn, radius) - DOT / 2, DOT, DOT);
  }

  /**
   * A rounded box that labels keep clear of.
   * @param {Box} box
   * @param {string} color
   */
  solid(box, color, radius = DOT / 2) {
    this.#taken.push(box);
    this.#add(color).roundRect(box.x, box.y, box.width, box.height, radius);
  }

  /**
   * To the right of a dot, or else to its left.
   * @param {string} label
   * @param {string} color
   * @param {Box} dot
   */
  labelBeside(label, color, dot) {
    this.#label(label, color, dot.y + DOT / 2, (width) => {
      const sides = [dot.x + DOT + TAG.gap, dot.x - TAG.gap - width];
      const fitting = sides.filter((left) => left >= 0 && left + width <= this.#frame.width);
      return fitting.length ? fitting : [sides[0]];
    });
  }

  /** @param {string} label @param {string} color @param {number} start @param {number} end */
  labelOver(label, color, start, end) {
    const { ring } = this;
    if (this.place(start) >= this.place(end)) return;
    const middle = (this.place(start) + this.place(end)) / 2;
    const x = ring ? ring.x(middle, ring.outer * 0.88) : middle * this.#frame.width;
    const y = ring ? ring.y(middle, ring.outer * 0.88) : 0;
    this.#label(label, color, y, (width) => [x - width / 2]);
  }

  /**
   * Draws a label on a coloured tag. If its place is taken it tries the next row, and when no row
   * is free it is left out.
   * @param {string} label
   * @param {string} color
   * @param {number} middle
   * @param {(width: number) => number[]} lefts
   */
  #label(label, color, middle, lefts) {
    const text = fitted(label, this.#frame.width - 2 * TAG.padding);
    if (!text || this.height < TAG.height) return;
    const width = Math.ceil(textWidth(text) + 2 * TAG.padding);
    const top = clamp(Math.round(middle - TAG.height / 2), 0, this.height - TAG.height);
    const pitch = TAG.height + TAG.gap;
    const step = middle > this.height / 2 ? -pitch : pitch;
    // Labels may cover only half of the height, or they would hide the progress of a low waveform.
    const rows = clamp(Math.floor((this.height / 2 + TAG.gap) / pitch), 1, TAG.rows);
    for (let row = 0; row < rows; row++) {
      for (const left of lefts(width)) {
        const tag = this.#kept(Math.round(left), top + row * step, width, TAG.height);
        if (this.#taken.some((box) => overlap(box, tag))) continue;
        this.solid(tag, color.replace(/^rgba(.*),.*/, "rgb$1)"), 3);
        const ink = isLight(color) ? "#16181d" : "#fff";
        this.#texts.push({ text, x: tag.x + width / 2, y: tag.y + 10.5, ink });
        return;
      }
    }
  }

  /** @param {Pen} pen */
  paint(pen) {
    const frame = this.#frame;
    for (let lane = 0; lane < (this.ring ? frame.lanes.length : 1); lane++) {
      pen.save();
      pen.translate(0, lane * frame.lanePitch);
      for (let i = 0; i < this.#shapes.length; i++) {
        const { path, color, opacity, stroke } = this.#shapes[i];
        pen.fillStyle = pen.strokeStyle = color;
        pen.globalAlpha = opacity;
        pen.lineWidth = stroke;
        if (stroke) pen.stroke(path);
        else pen.fill(path);
      }
      for (let i = 0; i < this.#texts.length; i++) {
        const { text, x, y, ink } = this.#texts[i];
        pen.fillStyle = ink;
        write(pen, frame, text, x, y);
      }
      pen.restore();
    }
  }
}
