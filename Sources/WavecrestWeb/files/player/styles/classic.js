import { asCount } from "../bar-row.js";
import { gainAt } from "../paint.js";
import { clamp } from "../time.js";

/** @typedef {{lows: Float32Array, highs: Float32Array, rms: Float32Array}} Extremes */

/**
 * Each lane's extremes and RMS, as drawn.
 * @type {(read: Read, frame: Frame) => Extremes[]}
 */
function extremes(read, frame) {
  /** @type {(key: "min" | "max" | "rms", merge: (values: number[]) => number) => Float32Array[]} */
  const lanes = (key, merge) =>
    read(({ channels, amplitudes }, lane) => {
      if (!channels) return amplitudes;
      const merged = frame.lanes.length > 1 ? [channels[lane]] : channels;
      return amplitudes.map((_, i) => merge(merged.map((channel) => channel[key][i])));
    }).map((lane) => lane.map((value) => Math.sign(value) * frame.shape(Math.abs(value))));
  // Pooling keeps the largest value, so the minima are negated before it and again after it.
  const depths = lanes("min", (values) => -Math.min(...values));
  const highs = lanes("max", (values) => Math.max(...values));
  const rms = lanes("rms", (values) => Math.hypot(...values) / Math.sqrt(values.length));
  return depths.map((lane, i) => ({ lows: lane.map((v) => -v), highs: highs[i], rms: rms[i] }));
}

/** @type {(frame: Frame, values: Float32Array, i: number) => number} */
const boosted = (frame, values, i) => clamp(values[i] * gainAt(frame, i), -1, 1);

/** @type {(pen: Pen, frame: Frame, lane: Extremes, core: boolean) => void} */
function columns(pen, frame, { lows, highs, rms }, core) {
  const rows = Math.max(1, Math.round(frame.laneHeight * frame.ratio));
  const pixel = frame.laneHeight / rows;
  const pitch = frame.width / frame.count;
  pen.beginPath();
  for (let i = 0; i < frame.count; i++) {
    // Stretch each column to touch the one before it, or a steep signal would show gaps.
    const low = Math.min(boosted(frame, lows, i), boosted(frame, highs, i && i - 1));
    const high = Math.max(boosted(frame, highs, i), boosted(frame, lows, i && i - 1));
    // A column that does not cross zero holds less than a cycle, so it is drawn solid.
    const reach = core && low < 0 && high > 0 ? boosted(frame, rms, i) : 1;
    const top = clamp(Math.round(((1 - Math.min(high, reach)) / 2) * rows), 0, rows - 1);
    const bottom = clamp(Math.round(((1 - Math.max(low, -reach)) / 2) * rows), top + 1, rows);
    pen.rect(i * pitch, top * pixel, pitch, (bottom - top) * pixel);
  }
  pen.globalAlpha = core ? 1 : 0.55;
  pen.fill();
}

/** @type {(pen: Pen, frame: Frame, values: Float32Array, as: "line" | "back" | "dots") => void} */
function trace(pen, frame, values, as) {
  const { count, laneHeight } = frame;
  const pitch = frame.width / count;
  const margin = Math.min(pitch >= 8 ? 2.5 : 0.75, pitch / 2, laneHeight / 2);
  pen.lineWidth = Math.min(1.5, 2 * margin);
  for (let step = 0; step < count; step++) {
    const i = as === "back" ? count - 1 - step : step;
    const x = (i + 0.5) * pitch;
    const y = margin + (1 - boosted(frame, values, i)) * (laneHeight / 2 - margin);
    if (as !== "dots") pen.lineTo(x, y);
    else if (pitch >= 8) pen.roundRect(x - margin, y - margin, 2 * margin, 2 * margin, margin);
  }
}

/**
 * With channels merged, the highest and lowest samples are two lines.
 * @type {(pen: Pen, frame: Frame, lane: Extremes) => void}
 */
function lines(pen, frame, { lows, highs }) {
  let apart = false;
  for (let i = 0; i < frame.count; i++) apart ||= lows[i] !== highs[i];
  trace(pen, frame, highs, "line");
  trace(pen, frame, lows, "back");
  pen.globalAlpha = 0.3;
  if (apart) pen.fill();
  pen.globalAlpha = 1;
  for (let side = 0; side <= +apart; side++) {
    pen.beginPath();
    trace(pen, frame, side ? lows : highs, "line");
    pen.stroke();
    pen.beginPath();
    trace(pen, frame, side ? lows : highs, "dots");
    pen.fill();
  }
}

/**
 * Fills `layer` with a part of each column, about its middle. All of that counts as its RMS, so
 * that a layer of a tint is one solid colour.
 * @type {(lane: Extremes, parts: Float32Array, layer: Extremes) => Extremes}
 */
function shrunk({ lows, highs }, parts, layer) {
  for (let i = 0; i < parts.length; i++) {
    const inset = ((highs[i] - lows[i]) * (1 - parts[i])) / 2;
    layer.lows[i] = lows[i] + inset;
    layer.highs[i] = highs[i] - inset;
  }
  return layer;
}

/**
 * An editor's view: min to max in every pixel column, with the RMS inside.
 * @type {StyleMaker}
 */
export default (_, frame, overview) => {
  const pixels = asCount(Math.round(frame.width * frame.ratio));
  const samples = Math.round((frame.end - frame.start) * (overview?.sampleRate ?? Infinity));
  const count = asCount(Math.min(pixels, samples));
  /** @type {Extremes[]} */
  let lanes = [];
  const [lows, highs, rms] = [0, 0, 1].map((value) => new Float32Array(count).fill(value));
  const layer = { lows, highs, rms };
  return {
    count,
    continuous: true,
    isTrace: count < pixels,
    prepare(read) {
      const [levels] = frame.levels;
      const placeholder = { lows: levels.map((level) => -level), highs: levels, rms: levels };
      lanes = overview ? extremes(read, frame) : [placeholder];
    },
    draw(pen, lane) {
      if (count < pixels) return lines(pen, frame, lanes[lane]);
      const { parts } = frame;
      if (!parts) columns(pen, frame, lanes[lane], false);
      columns(pen, frame, parts ? shrunk(lanes[lane], parts, layer) : lanes[lane], true);
    },
  };
};
