// Equal bars across a canvas. Pure.
import { clamp } from "../time.js";

const { floor, round, min, max } = Math;

/** @param {number} value */
export const asCount = (value) => floor(clamp(value, 1, 1e6));

/**
 * The usual count, lowered to what fits.
 * @type {(count: number, length: number) => number}
 */
export const usualCount = (count, length) => min(count, asCount(length / 3));

/** @type {(width: number, count: number, pitch: number, bar: number) => Row} */
export function centred(width, count, pitch, bar) {
  return { start: max(0, floor((width - (count - 1) * pitch - bar) / 2)), pitch, bar };
}

/**
 * A whole pitch, if what it leaves over goes unnoticed.
 * @type {(width: number, count: number, pitch: number, bar: number) => Row | false}
 */
export const crisp = (width, count, pitch, bar) =>
  width - (count - 1) * pitch - bar <= max(pitch - bar + 2, width / 100) &&
  centred(width, count, pitch, bar);

/** @type {(width: number, count: number, spacing: number) => Row} */
function filling(width, count, spacing) {
  const gap = count > 1 ? clamp(spacing, 0, (width - count) / (count - 1)) : 0;
  const pitch = (width + gap) / count;
  const bar = floor(pitch) - gap;
  const exact = { start: 0, pitch, bar: pitch - gap };
  return (bar >= 1 && crisp(width, count, floor(pitch), bar)) || exact;
}

/** @type {(frame: Frame, row: Row, least: number, radius: number, rising?: boolean) => Style["draw"]} */
export const drawBars =
  (frame, { start, pitch, bar }, least, radius, rising) =>
  (pen, lane, from, to) => {
    const room = frame.laneHeight;
    for (let i = from; i < to; i++) {
      const clear = (1 - frame.lanes[lane][i]) * room;
      const full = rising ? round(room - clear) : room - 2 * round(clear / 2);
      const height = min(room, max(least, full));
      const y = (room - height) / (rising ? 1 : 2);
      pen.roundRect(start + i * pitch, y, bar, height, pitch < 1 ? 0 : radius);
    }
    pen.fill();
  };

/**
 * `bars`, `mirroredBars` and `dancingBars`, which fill the width unless given a row.
 * @param {Options} options
 * @param {Frame} frame
 * @param {unknown} [_]
 * @param {Row} [row]
 */
export default (options, frame, _, row) => {
  const { waveformStyle: name, spacing, cornerRadius } = options;
  const { width } = frame;
  const [most, least, radius] = name === "dancingBars" ? [32, 3, 2] : [100, 2, 1.5];
  const count = options.count ?? usualCount(most, width);
  row ??= filling(width, count, spacing ?? min(least, floor(width / count / 2)));
  return { count, draw: drawBars(frame, row, least, cornerRadius ?? radius, name === "bars") };
};
