// From the levels of the three bands to coloured layers. Pure. Tint.swift explains the rules.

const WEIGHTS = [1, 1.2, 3];
const LEAST_SHARE = 0.05;
const SPECTRUM_STEPS = 32;
const GREYING = 0.25;
export const UNPLAYED_OPACITY = 0.55;

/**
 * @typedef {number[]} Color Red, green and blue from 0 to 255, and the opacity.
 * @typedef {{parts: Float32Array, played: string[], unplayed: string[]}} Layer For each level, the
 *   part of it that the layer covers, and its colour on each side of the playhead.
 */

/** @type {(from: Color, to: Color, share: number) => Color} */
const mixed = (from, to, share) => from.map((value, i) => value + (to[i] - value) * share);

/**
 * How the three bands share a level. The parts add up to 1. Silence counts as low.
 * @param {number[]} levels
 */
function sharesOf(levels) {
  const [low, mid, high] = levels.map((level, band) => level * WEIGHTS[band]);
  const sum = low + mid + high;
  return sum > 1e-5 ? [low / sum, mid / sum, high / sum] : [1, 0, 0];
}

/**
 * The band whose colour a layer has: its own if that is present, or else the nearest that is.
 * @type {(band: number, shares: number[], height: number) => number}
 */
function bandShown(band, shares, height) {
  const present = shares.map(
    (share) => share === Math.max(...shares) || (share >= LEAST_SHARE && share * height >= 1),
  );
  const outwards = present.lastIndexOf(true, band);
  return outwards >= 0 ? outwards : present.indexOf(true);
}

/**
 * The colour at the centre of the energy.
 * @type {(colors: Color[], shares: number[]) => Color}
 */
function blend(colors, shares) {
  const [low, mid, high] = shares.map((share) => share * share);
  const centre = (mid + 2 * high) / (low + mid + high);
  const place = (Math.round((centre / 2) * SPECTRUM_STEPS) / SPECTRUM_STEPS) * 2;
  const lower = place < 1 ? 0 : 1;
  return mixed(colors[lower], colors[lower + 1], place - lower);
}

/**
 * One lane's layers, from back to front.
 * @param {Float32Array[]} bands The RMS of the lows, the mids and the highs at each level.
 * @param {Float32Array} heights In points.
 * @param {{colors: Color[], grey: Color, isLayered: boolean}} look
 * @returns {Layer[]}
 */
export function layersOf(bands, heights, { colors, grey, isLayered }) {
  const shares = Array.from(heights, (_, i) => sharesOf(bands.map((levels) => levels[i])));
  const opaqueGrey = [...grey.slice(0, 3), 1];
  return (isLayered ? [0, 1, 2] : [0]).map((band) => {
    const shown = shares.map((each, i) =>
      isLayered ? colors[bandShown(band, each, heights[i])] : blend(colors, each),
    );
    return {
      parts: Float32Array.from(shares, (each) => each.slice(band).reduce((a, b) => a + b)),
      played: shown.map((color) => `rgba(${color})`),
      unplayed: shown.map((color) => `rgba(${mixed(color, opaqueGrey, GREYING)})`),
    };
  });
}
