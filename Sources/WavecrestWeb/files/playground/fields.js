// Chooses which options of the service's table the playground offers, and how it labels them.
import { FIELDS } from "./table.js";

/** These have no control in the form. The page sets them from the player and the marker editor. */
const SET_ELSEWHERE = "width height title time progress start end marker selection".split(" ");

/** @type {(name: string, type: string, help: string, choices?: string[]) => Field} */
const field = (name, type, help, choices) => ({
  name,
  type,
  help,
  choices,
  initial: choices?.[0] ?? "",
});

/** What the player and the iframe take, and no picture does. */
export const PLAYER_FIELDS = [
  field("controls", "choice", "The player's controls.", [
    "all",
    "extended",
    "play",
    "time",
    "none",
  ]),
  field("exclusive", "flag", "Pauses other such players when this one plays.", ["false", "true"]),
];

export const CARD_FIELDS = [
  field("title", "TEXT", "The heading. Default the tag title."),
  field("subtitle", "TEXT", "The line under the title. Default the tags artist and album."),
];

/**
 * Labels for the names of options and of their values, where the name itself would not do.
 * @type {Record<string, string>}
 */
const LABELS = {
  color: "Colour",
  unplayedColor: "Unplayed",
  axis: "Time axis",
  bandColors: "Band colours",
  span: "Span in seconds",
  all: "Standard",
  play: "Play button",
  normalize: "Normalise",
  rms: "RMS",
  db: "Decibels",
  ltr: "Left to right",
  rtl: "Right to left",
  true: "On",
  false: "Off",
  file: "To the file",
};

/**
 * Values that make a style's thumbnail clear. Each is used for the styles that take that option.
 * @type {Record<string, string>}
 */
const THUMBNAIL = { count: "14", normalize: "true", frequency: "18", period: "0" };

export const STYLE_NAMES = Object.keys(FIELDS);

/**
 * "Dot size" for `dotSize`.
 * @param {string} name
 */
export const labelOf = (name) =>
  LABELS[name] ?? name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, " $&").toLowerCase();

/** @param {string} style */
export const thumbnailOptions = (style) =>
  Object.entries(THUMBNAIL).filter(([name]) => FIELDS[style].some((field) => field.name === name));

/**
 * Whether a field has an effect beside the other options. The service refuses one that has none.
 * @type {(field: Field, options: Record<string, string>) => boolean}
 */
function applies({ name, excludedByBoth }, options) {
  if (name === "boost") return /reactive|combined/.test(options.movement);
  const isTinted = /bands|spectrum/.test(options.tint);
  if (name === "bandColors" || name === "crossovers") return isTinted;
  if (name === "color") return !isTinted;
  if (name === "contrast") return options.normalize !== "file";
  if (name === "floor") return options.scale === "db";
  return !SET_ELSEWHERE.includes(name) && !excludedByBoth?.every((other) => options[other]);
}

/**
 * Fills in the defaults that depend on other options, and makes a flag a menu of two choices.
 * @type {(field: Field, options: Record<string, string>) => Field}
 */
function completed(field, { scale, movement }) {
  const choices = field.type === "flag" ? ["false", "true"] : field.choices;
  if (field.name === "normalize" && scale === "db") return { ...field, initial: "false" };
  if (field.name === "padding") return { ...field, slider: [0, 20] };
  if (field.name === "boost") {
    return { ...field, initial: movement === "reactive" ? "1.5" : "1", slider: [0, 5] };
  }
  return { ...field, choices, initial: field.initial || (choices?.[0] ?? "") };
}

/**
 * The fields to show for a style, with the colours first.
 * @param {string} style
 * @param {Record<string, string>} options
 */
export function fieldsFor(style, options) {
  const takesTint = FIELDS[style].some(({ name }) => name === "tint");
  return FIELDS[style]
    .filter((field) => applies(field, takesTint ? options : { ...options, tint: "" }))
    .map((field) => completed(field, options))
    .sort((a, b) => Number(b.type === "COLOR") - Number(a.type === "COLOR"));
}
