// Converts the page's state to the query of a request, and to and from the page's own address.
import { DEFAULT_STYLE, STYLES } from "../player/table.js";
import { CARD_FIELDS, fieldsFor, PLAYER_FIELDS, STYLE_NAMES } from "./fields.js";

/** @param {number} time */
export const seconds = (time) => `${Number(time.toFixed(3))}`;

/** @param {Span} span */
export const rangeText = ({ start, end }) => `${seconds(start)}-${seconds(end)}`;

/** @param {string | null} text @returns {Span | null} */
function readRange(text) {
  const [start, end] = (text ?? "").split("-").map(Number);
  return start >= 0 && start < end && end < Infinity ? { start, end } : null;
}

/** @param {Marker} marker */
function markerText({ time, duration, color = "", label }) {
  const when = duration ? rangeText({ start: time, end: time + duration }) : seconds(time);
  return [when, color.replace("#", ""), ...(label ? [label] : [])].join(",");
}

/** @param {string} text @returns {Marker[]} */
function readMarker(text) {
  const [when, color = "", ...label] = text.split(",");
  const { start, end } = readRange(when) ?? { start: Number(when), end: Number(when) };
  if (!(start >= 0 && start < Infinity)) return [];
  const hex = /^[\da-f]{6}$/i.test(color) ? color : "f59e0b";
  return [{ time: start, duration: end - start, color: `#${hex}`, label: label.join(",") }];
}

/**
 * The values that have been given to some fields.
 * @type {(state: State, fields: Field[]) => Query}
 */
export const fieldQuery = ({ options }, fields) =>
  fields.filter(({ name }) => options[name]).map(({ name }) => [name, options[name]]);

/**
 * The options that the style takes; the service refuses the others.
 * @param {State} state
 */
export function optionQuery(state) {
  const { style, options } = state;
  const query = fieldQuery(state, fieldsFor(style, options));
  if (style !== DEFAULT_STYLE) query.unshift(["style", style]);
  return query;
}

/** @param {State} state @returns {Query} */
export const rangeQuery = ({ view }) =>
  view
    ? [
        ["start", seconds(view.start)],
        ["end", seconds(view.end)],
      ]
    : [];

/**
 * The query of the picture on screen.
 * @param {State} state
 */
export function pictureQuery(state) {
  // A zoomed view has an end of its own.
  const options = optionQuery(state).filter(([name]) => name !== "span" || !state.view);
  const query = [...options, ...rangeQuery(state)];
  for (const marker of state.markers) query.push(["marker", markerText(marker)]);
  if (state.selection) query.push(["selection", rangeText(state.selection)]);
  if (state.time) query.push(["time", seconds(state.time)]);
  return query;
}

/**
 * The query of the link preview. It shows all of the audio, and has no room for a ring.
 * @param {State} state
 */
export function cardQuery(state) {
  const isRing = STYLES[state.style]?.innerRadius !== undefined;
  const look = optionQuery(isRing ? { ...state, style: DEFAULT_STYLE } : state);
  return [...look.filter(([name]) => name !== "padding"), ...fieldQuery(state, CARD_FIELDS)];
}

/** @param {State} state @returns {Query} */
export function addressQuery(state) {
  const { url, name, id = "demo" } = state.source;
  const query = [...pictureQuery(state), ...fieldQuery(state, [...PLAYER_FIELDS, ...CARD_FIELDS])];
  if (url) return [["url", url], ...query];
  if (name) query.unshift(["name", name]);
  return id === "demo" ? query : [["id", id], ...query];
}

/** @param {string} fragment @returns {State} */
export function readState(fragment) {
  const query = new URLSearchParams(fragment.replace(/^#/, ""));
  const style = query.get("style") ?? "";
  const [url, id, name] = ["url", "id", "name"].map((key) => query.get(key) ?? undefined);
  return {
    source: { url, id, name },
    style: STYLE_NAMES.includes(style) ? style : DEFAULT_STYLE,
    options: Object.fromEntries(query),
    markers: query.getAll("marker").flatMap(readMarker),
    selection: readRange(query.get("selection")),
    view: readRange(`${query.get("start")}-${query.get("end")}`),
    time: Math.max(0, Number(query.get("time")) || 0),
  };
}
