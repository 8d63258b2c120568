import { usualCount } from "../bar-row.js";

/**
 * The harmonic mean of the slopes on either side, and 0 at a peak, so a curve never overshoots.
 * @param {Float64Array} values
 * @param {number} i
 */
function slope(values, i) {
  if (i < 1 || i > values.length - 2) return 0;
  const before = values[i] - values[i - 1];
  const after = values[i + 1] - values[i];
  return before * after > 0 ? (2 * before * after) / (before + after) : 0;
}

/**
 * A curve through one y at the centre of each equal cell, which runs level to both ends.
 * @type {(pen: Pen, ys: Float64Array, start: number, end: number) => void}
 */
function curve(pen, ys, start, end) {
  const cell = (end - start) / ys.length;
  pen.lineTo(start, ys[0]);
  pen.lineTo(start + cell / 2, ys[0]);
  for (let i = 1; i < ys.length; i++) {
    const x = start + (i + 0.5) * cell;
    const leaving = ys[i - 1] + slope(ys, i - 1) / 3;
    const arriving = ys[i] - slope(ys, i) / 3;
    pen.bezierCurveTo(x - (2 * cell) / 3, leaving, x - cell / 3, arriving, x, ys[i]);
  }
  pen.lineTo(end, ys[ys.length - 1]);
}

/**
 * A smooth, filled curve, mirrored about the midline.
 * @type {StyleMaker<{thickness: number}>}
 */
export default ({ count: given, thickness }, frame, overview) => {
  const { width, laneHeight: height } = frame;
  // With fewer given amplitudes than points, repeating them would show as steps in the curve.
  const available = (overview?.given && overview.amplitudes.length) || Infinity;
  const count = given ?? Math.min(usualCount(200, width), available);
  const [tops, bottoms] = [new Float64Array(count), new Float64Array(count)];
  return {
    count,
    continuous: true,
    draw(pen, lane) {
      for (let i = 0; i < count; i++) {
        const depth = Math.min(height, Math.max(thickness, frame.lanes[lane][i] * height));
        tops[i] = (height - depth) / 2;
        bottoms[count - 1 - i] = height - tops[i];
      }
      curve(pen, tops, 0, width);
      curve(pen, bottoms, width, 0);
      pen.fill();
    },
  };
};
