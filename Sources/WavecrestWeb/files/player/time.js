// Times and ranges of time. Pure.

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * "0:42", or "1:02:03" from an hour, with `decimals` places of seconds. It rounds down.
 * @param {number} time
 */
export function formatTime(time, decimals = 0) {
  const milliseconds = Math.floor(time * 1000 + 1e-6) || 0;
  const hours = Math.floor(milliseconds / 3.6e6);
  const rest = new Date(milliseconds).toISOString().slice(14, decimals ? 20 + decimals : 19);
  return hours ? `${hours}:${rest}` : rest.replace(/^0/, "");
}

/**
 * The places of seconds that a clock needs for a view: none from 10 s, one from 1 s, and so on.
 * @param {Span} view
 */
export const decimalsFor = ({ start, end }) =>
  clamp(Math.ceil(0.99 - Math.log10(end - start)), 0, 3);

/**
 * Seconds from "12.5", "3s", "250ms", "5m", "2h", "1:05" or "1:02:03.5", else NaN.
 * @param {string} text
 */
export function parseTime(text) {
  const [, number, unit = "s"] = /^([^:]*?) ?(m?s|min|m|h)$/i.exec(text) ?? [text, text];
  const milliseconds = { ms: 1, s: 1e3, h: 3.6e6 }[unit.toLowerCase()] ?? 6e4;
  const count = number.split(":").reduce((sum, part) => sum * 60 + Number(part), 0);
  return /^(\d+:){0,2}\d*\.?\d+(e-\d+)?$/.test(number) ? (count * milliseconds) / 1e3 : Number.NaN;
}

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
  const closest = maxZoom ? whole / maxZoom : Math.min(whole / 50, 2);
  const span = Math.max(length, closest, minVisible);
  if (!(span < whole * 0.999999)) return extent;
  const start = clamp(time - anchor * span, extent.start, extent.end - span);
  return { start, end: start + span };
}
