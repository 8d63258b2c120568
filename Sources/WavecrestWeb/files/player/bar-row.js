// Places equal bars across a canvas, and draws them. It matches BarRow.swift, point for point.
import { clamp } from "./time.js";

const { floor, round, min, max } = Math;

/** @param {number} value */
export const asCount = (value) => floor(clamp(value, 1, 1e6));

/**
 * The usual count, lowered to what fits.
 * @type {(count: number, length: number) => number}
 */
export const usualCount = (count, length) => min(count, asCount(length / 3));

/** @type {(width: number, count: number, pitch: number, bar: number) => Row} */
function centred(width, count, pitch, bar) {
  return { start: max(0, floor((width - (count - 1) * pitch - bar) / 2)), pitch, bar };
}

/**
 * A row with a whole `pitch`, which gives all bars the same crisp edges. False if that would leave
 * a visible margin at the sides.
 * @type {(width: number, count: number, pitch: number, bar: number) => Row | false}
 */
const crisp = (width, count, pitch, bar) =>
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

/** @type {(width: number, bar: number, gap: number) => number} */
export const fittingCount = (width, bar, gap) => asCount((width + gap) / (bar + gap));

/**
 * Bars of a given width, whose gaps take up the rest.
 * @type {(width: number, count: number, barWidth: number) => Row}
 */
function spreading(width, count, barWidth) {
  const bar = min(barWidth, width / count);
  if (count < 2) return centred(width, 1, bar, bar);
  const pitch = (width - bar) / (count - 1);
  const whole = floor(pitch);
  return (whole >= bar && crisp(width, count, whole, bar)) || { start: 0, pitch, bar };
}

/**
 * Bars of a given width and gap, centred. If `count` is not the number that fits, they are spread.
 * @type {(width: number, count: number, bar: number, gap: number) => Row}
 */
export const packing = (width, count, bar, gap) =>
  bar <= width && count === fittingCount(width, bar, gap)
    ? centred(width, count, bar + gap, bar)
    : spreading(width, count, bar);

/**
 * A style of equal bars. `usual` holds the count and the spacing to use when the options have none,
 * the least height of a bar, and whether bars rise from the bottom or are centred.
 * @type {(usual: {count: number, spacing: number, least: number, rising?: boolean}) => StyleMaker}
 */
export const barsStyle = (usual) => (options, frame) => {
  const { barWidth, spacing, cornerRadius = 0 } = options;
  const { width } = frame;
  const gap = spacing ?? usual.spacing;
  const count =
    options.count ??
    (barWidth ? fittingCount(width, barWidth, gap) : usualCount(usual.count, width));
  let row;
  if (!barWidth) row = filling(width, count, spacing ?? min(gap, floor(width / count / 2)));
  else if (options.count) row = spreading(width, count, barWidth);
  else row = packing(width, count, barWidth, gap);
  return { count, draw: drawBars(frame, row, usual.least, cornerRadius, usual.rising) };
};

/** Bars centred on the midline. It is the default style, and so comes with the core. */
export const mirroredBars = barsStyle({ count: 100, spacing: 2, least: 2 });
