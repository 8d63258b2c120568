// Converts the page's state to the query of a request, and to and from the page's own address.
import { DEFAULT_STYLE } from "../player/table.js";
import { fieldsFor, STYLE_NAMES } from "./fields.js";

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
 * The options that the style takes; the service refuses the others.
 * @param {State} state
 */
export function optionQuery({ style, options }) {
  /** @type {Query} */
  const query = style === DEFAULT_STYLE ? [] : [["style", style]];
  for (const { name } of fieldsFor(style, options)) {
    if (options[name]) query.push([name, options[name]]);
  }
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
  const query = [...optionQuery(state), ...rangeQuery(state)];
  for (const marker of state.markers) query.push(["marker", markerText(marker)]);
  if (state.selection) query.push(["selection", rangeText(state.selection)]);
  if (state.time) query.push(["time", seconds(state.time)]);
  return query;
}

/** @param {State} state @returns {Query} */
export function addressQuery(state) {
  const { url, name, id = "demo" } = state.source;
  if (url) return [["url", url], ...pictureQuery(state)];
  const query = pictureQuery(state);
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
