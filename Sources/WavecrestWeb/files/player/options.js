// Attributes, read into options. Pure.
import { parseTime } from "./time.js";

/** @typedef {(text: string) => unknown} Parser Throws what the text should have been. */

/** @type {<T>(value: T, valid: unknown, expected: string) => T} */
function check(value, valid, expected) {
  if (!valid) throw expected;
  return value;
}

/** @type {(low: number, high: number) => Parser} */
const number = (low, high) => (text) =>
  check(+text, text && +text >= low && +text <= high, `a number from ${low} to ${high}`);

/** @type {(high: number) => Parser} */
const whole = (high) => (text) =>
  check(+text, /^\d+$/.test(text) && +text && +text <= high, `a whole number from 1 to ${high}`);

/** @param {string} text */
const fold = (text) => text.toLowerCase().replace(/[-_]/g, "");

/**
 * The first name is what a bare attribute means.
 * @type {(...names: string[]) => Parser}
 */
const choice =
  (...names) =>
  (text) => {
    const name = names.find((name) => !text || fold(name) === fold(text));
    return check(name, name, `one of ${names.join(", ")}`);
  };

/** @param {string} text */
const time = (text) => check(parseTime(text), parseTime(text) >= 0, "a time such as 12.5 or 1:05");

/** @param {string} text */
function color(text) {
  const css = text.trim().replace(/^(?=[\da-f]+$)/i, "#");
  return check(css, CSS.supports("color", css), "a colour such as 2f7cf6 or orange");
}

/** @param {string} text */
const colors = (text) => text.split(/,(?![^(]*\))/).map(color);

/** @type {(expected: string, read: (item: any) => unknown) => Parser} */
const list = (expected, read) => (text) => {
  try {
    return JSON.parse(text).map(read);
  } catch {
    throw `a JSON list of ${expected}`;
  }
};

/** @type {Parser} */
const flag = (text) => !/^(false|0|no|off)$/i.test(text);

/** @type {Record<string, Parser>} */
const PARSERS = {
  "waveform-style": choice(
    ..."mirroredBars bars dancingBars line dots circular scrubber classic wave".split(" "),
  ),
  movement: choice("progress", "reactive", "combined", "idle"),
  measure: choice("rms", "peak"),
  normalize: (text) => (fold(text) === "file" ? "file" : `${flag(text)}`),
  scale: choice("linear", "db"),
  resample: choice("peak", "mean"),
  channels: choice("merged", "split"),
  direction: choice("ltr", "rtl"),
  envelope: choice("parabola", "none"),
  zoom: choice("editor", "in-scroll-view", "disabled"),
  controls: choice("all", "play", "time", "none"),
  loading: choice("lazy", "eager"),
  count: whole(1e5),
  bins: whole(1e6),
  layers: whole(50),
  dpr: number(1, 4),
  floor: number(-200, -1),
  progress: number(0, 1),
  "inner-radius": number(0, 1),
  "max-zoom": number(1, 1e9),
  color: colors,
  "unplayed-color": colors,
  background: colors,
  amplitudes: list("numbers", (level) => check(Math.abs(level), Number.isFinite(level), "")),
  markers: list('markers such as {"time": 12, "label": "Intro"}', (marker) => ({
    ...marker,
    time: time(`${marker.time}`),
    duration: time(`${marker.duration ?? 0}`),
    color: marker.color && color(marker.color),
  })),
  selection(text) {
    const [start, end] = text.split(/(?<!e)-/).map(parseTime);
    return check({ start, end }, start < end, "a range such as 0:10-0:20");
  },
};
for (const [names, parser] of /** @type {[string, Parser][]} */ ([
  ["src audio-id store token server label for", String],
  ["start end time duration min-visible max-duration", time],
  ["axis fade muted-source pan-when-zoomed selectable recordable loop muted", flag],
  ["width height bar-width dot-size thickness", number(0.1, 1e5)],
  ["spacing corner-radius strength frequency period boost", number(0, 1e5)],
  ["phase layer-offset layer-phase", number(-1e6, 1e6)],
])) {
  for (const name of names.split(" ")) PARSERS[name] = parser;
}

export const ATTRIBUTES = Object.keys(PARSERS);

export const DEFAULTS = {
  waveformStyle: "mirroredBars",
  movement: "progress",
  zoom: "disabled",
  maxZoom: 50,
  minVisible: 0.25,
  server: new URL("..", import.meta.url).href,
};

/** @param {string} name */
export const camelCase = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** @param {string} name @param {string} text */
export const parseAttribute = (name, text) => PARSERS[name](text.trim());

/**
 * A property's value as its attribute.
 * @param {any} value
 */
export function attributeText(value) {
  if (value.end !== undefined) return `${value.start}-${value.end}`;
  return value.map ? JSON.stringify([...value]) : `${value}`;
}
