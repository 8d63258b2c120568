import { drawBars, fittingCount, packing } from "../bar-row.js";

/**
 * As many capsules as fit. The colour changes exactly at the playhead.
 * @type {StyleMaker<{barWidth: number, spacing: number}>}
 */
export default ({ barWidth, spacing }, frame) => {
  const count = Math.min(2000, fittingCount(frame.width, barWidth, spacing));
  const row = packing(frame.width, count, barWidth, spacing);
  const draw = drawBars(frame, row, row.bar, row.bar / 2);
  return { count, draw, continuous: true, hasBars: true };
};
