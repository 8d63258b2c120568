// Times and ranges of time. Pure.

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * "0:42", or "1:02:03" from an hour.
 * @param {number} time
 */
export function formatTime(time) {
  const whole = Math.floor(time);
  /** @param {number} value */
  const pad = (value) => `${Math.floor(value) % 60}`.padStart(2, "0");
  return whole < 3600
    ? `${Math.floor(whole / 60)}:${pad(whole)}`
    : `${Math.floor(whole / 3600)}:${pad(whole / 60)}:${pad(whole)}`;
}

/**
 * Seconds from "12.5", "1:05" or "1:02:03.5", else NaN.
 * @param {string} text
 */
export const parseTime = (text) =>
  /^(\d+:){0,2}\d*\.?\d+(e-\d+)?$/.test(text)
    ? text.split(":").reduce((sum, part) => sum * 60 + Number(part), 0)
    : Number.NaN;

/** @type {(range: Span, time: number) => number} */
export const placeOf = ({ start, end }, time) => (time - start) / (end - start);

/** @type {(range: Span, place: number) => number} */
export const timeAt = ({ start, end }, place) => start + place * (end - start);

/**
 * The range within `extent` and the zoom limits that has `time` at `anchor`, `length` long.
 * @type {(extent: Span, limits: Limits, length: number, time: number, anchor?: number) => Span}
 */
export function fit(extent, { maxZoom, minVisible }, length, time, anchor = 0) {
  const whole = extent.end - extent.start;
  const span = Math.max(length, whole / maxZoom, minVisible);
  if (!(span < whole * 0.999999)) return extent;
  const start = clamp(time - anchor * span, extent.start, extent.end - span);
  return { start, end: start + span };
}
