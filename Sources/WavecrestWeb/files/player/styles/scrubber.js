import { drawBars } from "./bars.js";
import { fittingCount, packing } from "./sized-bars.js";

/**
 * As many capsules as fit. The colour changes exactly at the playhead.
 * @type {StyleMaker}
 */
export default ({ barWidth = 3, spacing = 2 }, frame) => {
  const count = Math.min(2000, fittingCount(frame.width, barWidth, spacing));
  const row = packing(frame.width, count, barWidth, spacing);
  const draw = drawBars(frame, row, row.bar, row.bar / 2);
  return { count, draw, continuous: true, resample: "mean" };
};
