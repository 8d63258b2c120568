// The styles, and the options that each one takes. The service refuses any other. Pure.

const LEVELS = "measure scale floor normalize channels";
const LINEAR = "direction axis";
const BARS = `count spacing cornerRadius ${LINEAR}`;

/**
 * `initial` holds the service's defaults where they differ by style, and `thumbnail` what makes a
 * small picture clear.
 * @type {Record<string, {label: string, takes: string, initial?: Record<string, string>, thumbnail?: object}>}
 */
export const STYLES = {
  mirroredBars: { label: "Mirrored", takes: `${BARS} ${LEVELS}`, thumbnail: { count: "22" } },
  bars: { label: "Bars", takes: `${BARS} ${LEVELS}`, thumbnail: { count: "22" } },
  scrubber: {
    label: "Scrubber",
    takes: `barWidth spacing ${LINEAR} ${LEVELS}`,
    thumbnail: { progress: "0.6" },
  },
  dots: {
    label: "Dots",
    takes: `count dotSize spacing ${LINEAR} ${LEVELS}`,
    initial: { count: "60", spacing: "4" },
  },
  line: {
    label: "Line",
    takes: `count thickness ${LINEAR} ${LEVELS}`,
    initial: { count: "200" },
    thumbnail: { count: "24" },
  },
  classic: {
    label: "Classic",
    takes: `scale floor normalize channels ${LINEAR}`,
    initial: { normalize: "false" },
    thumbnail: { normalize: "true" },
  },
  circular: {
    label: "Circular",
    takes: `count barWidth innerRadius ${LEVELS}`,
    initial: { count: "64" },
    thumbnail: { count: "22", barWidth: "2", innerRadius: "0.5" },
  },
  dancingBars: {
    label: "Dancing",
    takes: BARS,
    initial: { count: "32", spacing: "3", cornerRadius: "2" },
    thumbnail: { count: "12" },
  },
  wave: {
    label: "Wave",
    takes: "strength frequency thickness layers period fade",
    initial: { thickness: "5" },
    thumbnail: { thickness: "2.5", frequency: "18", layers: "2", period: "0" },
  },
};

const EVERY_STYLE = "color unplayedColor background movement boost";
const SWITCH = { false: "Off", true: "On" };

/** @type {(name: string, label: string, initial: number, ...range: [number, number, number]) => Field} */
const slider = (name, label, initial, ...range) => ({ name, label, initial: `${initial}`, range });

/**
 * The first choice is the default.
 * @type {(name: string, label: string, choices: Record<string, string>) => Field}
 */
const menu = (name, label, choices) => ({ name, label, initial: Object.keys(choices)[0], choices });

/** @type {Field[]} */
export const FIELDS = [
  { name: "color", label: "Colour", initial: "2f7cf6" },
  { name: "unplayedColor", label: "Unplayed", initial: "8a8f9859" },
  { name: "background", label: "Background", initial: "transparent" },
  slider("count", "Count", 100, 8, 300, 1),
  slider("barWidth", "Bar width", 3, 1, 12, 0.5),
  slider("dotSize", "Dot size", 4, 1, 12, 0.5),
  slider("spacing", "Spacing", 2, 0, 12, 0.5),
  slider("cornerRadius", "Corners", 1.5, 0, 12, 0.5),
  slider("innerRadius", "Inner radius", 0.45, 0.1, 0.9, 0.05),
  slider("strength", "Strength", 50, 5, 80, 1),
  slider("frequency", "Frequency", 30, 4, 100, 1),
  slider("thickness", "Thickness", 2, 0.5, 12, 0.5),
  slider("layers", "Layers", 1, 1, 8, 1),
  slider("period", "Period", 1, 0, 5, 0.25),
  menu("fade", "Fade the ends", SWITCH),
  menu("movement", "Movement", {
    progress: "Progress",
    reactive: "Reactive",
    combined: "Combined",
    idle: "Idle",
  }),
  {
    ...slider("boost", "Boost", 1, 0, 5, 0.25),
    applies: (o) => /reactive|combined/.test(o.movement),
  },
  menu("measure", "Measure", { rms: "RMS", peak: "Peak" }),
  menu("scale", "Scale", { linear: "Linear", db: "Decibels" }),
  { ...slider("floor", "Floor", -60, -100, -20, 5), applies: (o) => o.scale === "db" },
  menu("normalize", "Normalise", { true: "To the view", file: "To the file", false: "Off" }),
  menu("channels", "Channels", { merged: "Merged", split: "Split" }),
  menu("direction", "Direction", { ltr: "Left to right", rtl: "Right to left" }),
  menu("axis", "Time axis", SWITCH),
];

/** @type {(style: string, options: Record<string, string>) => Field[]} */
export function fieldsFor(style, options) {
  const taken = `${EVERY_STYLE} ${STYLES[style].takes}`.split(" ");
  const initial = { ...STYLES[style].initial };
  if (options.scale === "db") initial.normalize = "false";
  if (options.movement === "reactive") initial.boost = "1.5";
  return FIELDS.filter(
    ({ name, applies }) => taken.includes(name) && applies?.(options) !== false,
  ).map((field) => ({ ...field, initial: initial[field.name] ?? field.initial }));
}
