// Bars of a given width.
import bars, { asCount, centred, crisp } from "./bars.js";

/** @type {(width: number, bar: number, gap: number) => number} */
export const fittingCount = (width, bar, gap) => asCount((width + gap) / (bar + gap));

/**
 * The gaps take up the rest.
 * @type {(width: number, count: number, barWidth: number) => Row}
 */
function spreading(width, count, barWidth) {
  const bar = Math.min(barWidth, width / count);
  if (count < 2) return centred(width, 1, bar, bar);
  const pitch = (width - bar) / (count - 1);
  const whole = Math.floor(pitch);
  return (whole >= bar && crisp(width, count, whole, bar)) || { start: 0, pitch, bar };
}

/**
 * In the middle. Any other number than fits is spread out.
 * @type {(width: number, count: number, bar: number, gap: number) => Row}
 */
export const packing = (width, count, bar, gap) =>
  bar <= width && count === fittingCount(width, bar, gap)
    ? centred(width, count, bar + gap, bar)
    : spreading(width, count, bar);

/** @type {StyleMaker} */
export default (options, frame, overview) => {
  const { barWidth = 0, spacing = options.waveformStyle === "dancingBars" ? 3 : 2 } = options;
  const count = options.count ?? fittingCount(frame.width, barWidth, spacing);
  const row = options.count
    ? spreading(frame.width, count, barWidth)
    : packing(frame.width, count, barWidth, spacing);
  return bars({ ...options, count }, frame, overview, row);
};
