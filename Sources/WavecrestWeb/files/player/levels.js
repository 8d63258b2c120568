// From loaded peaks to the levels that are drawn. Pure.
import { clamp, placeOf, timeAt } from "./time.js";

/**
 * A fixed, uneven sequence from 0 to 1.
 * @param {number} i
 */
export const wobble = (i) => 0.5 + 0.3 * Math.sin(i * 0.9) + 0.2 * Math.sin(i * 2.3 + 1);

/** @type {(lanes: ArrayLike<number>[]) => number} */
export const largest = (lanes) =>
  lanes.flatMap((lane) => Array.from(lane)).reduce((a, b) => Math.max(a, b), 0);

/**
 * Pools levels into `count` values across `view`. Where several series cover a value, the last,
 * which is the finest, is used.
 * @type {Pool}
 */
export function pool(allSeries, view, count, pick, mean) {
  const lists = allSeries.map(pick);
  return new Float32Array(count).map((_, i) => {
    let pooled = 0;
    allSeries.forEach((series, which) => {
      const list = lists[which];
      const [from, to] = [i, i + 1].map((edge) =>
        Math.floor(placeOf(series, timeAt(view, edge / count)) * list.length + 1e-6),
      );
      if (from < 0 || from >= list.length || to > list.length) return;
      const group = list.slice(from, Math.max(to, from + 1));
      pooled = group.reduce((a, b) => (mean ? a + b : Math.max(a, b))) / (mean ? group.length : 1);
    });
    return pooled;
  });
}

/**
 * Fills in the lanes of a frame whose size is set, and the query for the peaks that it wants.
 * @type {(frame: Frame, style: StyleMaker, player: Player) => void}
 */
export function measure(frame, makeStyle, { options, peaks, viewport, duration, traits }) {
  const { overview, detail } = peaks;
  const { normalize, scale, floor = -60, channels } = options;
  const allSeries = overview ? [{ ...overview, start: 0, end: duration || 1 }] : [];
  if (detail) allSeries.push(detail);
  const split = channels === "split" && overview?.channels;
  const lanes = split ? split.length : 1;
  const gap = frame.height / lanes >= 24 ? 4 : 0;
  const height = (frame.height + gap) / lanes - gap;
  frame.laneHeight = height >= 4 ? Math.floor(height) : height;
  frame.lanePitch = frame.laneHeight + gap;
  Object.assign(frame, viewport);

  const style = makeStyle(options, frame, overview);
  const { count } = style;
  const trueScale = traits.levels === "extremes";
  const peak = options.measure === "peak" || trueScale;
  const mean = options.resample ? options.resample === "mean" : traits.levels === "averages";
  /** @type {(series: Series, lane: number) => number[]} */
  const values = (series, lane) => {
    const { min, max, rms } = (split && series.channels?.[lane]) || {};
    if (min && max && rms) return peak ? max.map((high, i) => Math.max(high, -min[i])) : rms;
    return (peak && series.peaks) || series.amplitudes;
  };
  /** @type {Read} */
  const read = (pick) =>
    Array.from({ length: lanes }, (_, lane) =>
      pool(allSeries, viewport, count, (series) => pick(series, lane), mean),
    );

  const raw = read(values);
  const zoomed = viewport.end - viewport.start < duration;
  const whole = zoomed && normalize === "file" && overview;
  const top = largest(whole ? raw.map((_, lane) => values(whole, lane)) : raw);
  const off = normalize ? normalize === "false" : scale === "db" || trueScale;
  const ceiling = (!off && Math.max(top, ...allSeries.map((series) => series.ceiling ?? 0))) || 1;
  frame.shape = (value) =>
    clamp(scale === "db" ? 1 - (20 * Math.log10(value / ceiling)) / floor : value / ceiling, 0, 1);
  // With no audio at all, `movement="idle"` is a decoration.
  const decorates = !overview && peaks.state === "idle" && options.movement === "idle";
  frame.levels = raw.map((lane) =>
    lane.map((value, i) => (decorates ? 0.2 + 0.35 * wobble(i) : frame.shape(value))),
  );
  frame.lanes = raw;
  frame.count = count;
  frame.style = style;
  frame.paintLanes = undefined;
  style.prepare?.(read);
  frame.wanted = {
    count: options.bins ?? (trueScale ? count : Math.ceil(200 / count) * count),
    channels: channels === "split" || trueScale ? "split" : undefined,
    ...(zoomed && viewport),
  };
}
