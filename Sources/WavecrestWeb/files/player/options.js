// Parses attributes into options. Those that the service knows come from its table.
import { DEFAULT_STYLE, OPTIONS, STYLES } from "./table.js";
import { parseTime } from "./time.js";

/** @typedef {(text: string) => unknown} Parser On bad text, throws a phrase such as "a time". */

/** @type {<T>(value: T, valid: unknown, expected: string) => T} */
function check(value, valid, expected) {
  if (!valid) throw expected;
  return value;
}

/** @type {(low: number, high: number) => Parser} */
const number = (low, high) => (text) =>
  check(+text, text && +text >= low && +text <= high, `a number from ${low} to ${high}`);

/** @type {(low: number, high: number) => Parser} */
const whole = (low, high) => (text) =>
  check(
    +text,
    /^-?\d+$/.test(text) && +text >= low && +text <= high,
    `a whole number from ${low} to ${high}`,
  );

/** @param {string} text */
const fold = (text) => text.toLowerCase().replace(/[-_]/g, "");

/**
 * One of some names. An attribute with no value, such as `zoom`, means the first.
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

const chapters = list('chapters such as {"start": 12, "title": "Intro"}', (chapter) => ({
  ...chapter,
  start: time(`${chapter.start}`),
}));

/** @param {Schema} schema @returns {Parser} */
function parserFor({ type, range: [low, high] = [0, 0], choices = [] }) {
  /** @type {Record<string, Parser>} */
  const parsers = {
    flag,
    integer: whole(low, high),
    number: number(low, high),
    choice: choice(...choices),
    TIME: time,
    COLOR: colors,
  };
  return parsers[type] ?? String;
}

/** @param {string} name */
export const camelCase = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** @param {string} name */
export const kebabCase = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** In the player these are `waveform-style`, `label` and `markers`. */
const RENAMED = ["style", "title", "marker"];

/** @type {Record<string, Parser>} */
const PARSERS = {
  ...Object.fromEntries(
    Object.entries(OPTIONS)
      .filter(([name]) => !RENAMED.includes(name))
      .map(([name, schema]) => [kebabCase(name), parserFor(schema)]),
  ),
  // The rest are the player's own, or need more than the table says.
  "waveform-style": choice(...new Set([DEFAULT_STYLE, ...Object.keys(STYLES)])),
  normalize: (text) => (fold(text) === "file" ? "file" : `${flag(text)}`),
  zoom: choice("editor", "in-scroll-view", "disabled"),
  controls: choice("all", "extended", "play", "time", "none"),
  loading: choice("lazy", "eager"),
  "max-zoom": number(1, 1e9),
  track(text) {
    const numbers = text.split(",").map((part) => part.trim());
    const valid = numbers.every((part) => /^[1-9]\d*$/.test(part));
    return check(numbers.join(), valid, "a track's number, or a list such as 1,2");
  },
  amplitudes: list("numbers", (level) => check(Math.abs(level), Number.isFinite(level), "")),
  markers: list('markers such as {"time": 12, "label": "Intro"}', (marker) => ({
    ...marker,
    time: time(`${marker.time}`),
    duration: time(`${marker.duration ?? 0}`),
    color: marker.color && color(marker.color),
  })),
  chapters: (text) => (text[0] === "[" ? chapters(text) : flag(text)),
  "band-colors": (text) => check(colors(text), colors(text).length === 3, "three colours"),
  selection(text) {
    const [start, end] = text.split(/(?<!e)-/).map(parseTime);
    return check({ start, end }, start < end, "a range such as 0:10-0:20");
  },
};
for (const [names, parser] of /** @type {[string, Parser][]} */ ([
  ["src audio-id store token server label artwork for", String],
  ["duration min-visible max-duration last", time],
  ["muted-source pan-when-zoomed selectable recordable loop muted tags exclusive live", flag],
  // These are CSS sizes, which need not be whole as a picture's are.
  ["width height", number(0.1, 1e5)],
])) {
  for (const name of names.split(" ")) PARSERS[name] = parser;
}

export const ATTRIBUTES = Object.keys(PARSERS);

export const DEFAULTS = {
  waveformStyle: DEFAULT_STYLE,
  movement: "progress",
  zoom: "disabled",
  minVisible: 0.25,
  server: new URL("..", import.meta.url).href,
};

/**
 * The parsed attributes, with the defaults of the player and of the chosen style filled in.
 * @param {Partial<Options>} given
 * @returns {Options}
 */
export const withDefaults = (given) => ({
  ...STYLES[given.waveformStyle ?? DEFAULT_STYLE].defaults,
  ...DEFAULTS,
  ...given,
});

/** @param {string} name @param {string} text */
export const parseAttribute = (name, text) => PARSERS[name](text.trim());

/**
 * The attribute text for a property's value, such as `2-5` for `{start: 2, end: 5}`.
 * @param {any} value
 */
export function attributeText(value) {
  if (value.end !== undefined) return `${value.start}-${value.end}`;
  return value.map ? JSON.stringify([...value]) : `${value}`;
}
