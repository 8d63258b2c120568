import { asCount, drawBars, usualCount } from "../bar-row.js";

/**
 * A capsule in the middle of each equal cell, which shrinks to a dot.
 * @type {StyleMaker<{dotSize: number, spacing: number}>}
 */
export default ({ count: given, dotSize, spacing }, frame) => {
  const { width } = frame;
  const count = given ?? Math.min(usualCount(60, width), asCount(width / (dotSize + spacing)));
  const pitch = width / count;
  const bar = Math.min(dotSize, pitch, Math.max(1, pitch - spacing));
  const margin = (pitch - bar) / 2;
  const start = Number.isInteger(pitch) ? Math.floor(margin) : margin;
  return { count, draw: drawBars(frame, { start, pitch, bar }, bar, bar / 2) };
};
