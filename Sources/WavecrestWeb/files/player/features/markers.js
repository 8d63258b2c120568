// Points and regions: drawn, tapped, and reached by keyboard and screen reader.
import { add } from "../controls.js";
import { formatTime } from "../time.js";
import { resolveColor } from "./colors.js";
import { Overlay } from "./overlay.js";
import { reveal } from "./viewport.js";

const REACH = 14;

/**
 * "Intro, at 0:12" or "Verse, 0:48 to 1:10".
 * @param {ReadMarker} marker
 */
const spoken = ({ time, duration, label }) =>
  duration
    ? `${label || "Region"}, ${formatTime(time)} to ${formatTime(time + duration)}`
    : `${label || "Marker"}, at ${formatTime(time)}`;

/**
 * The nearest point within reach, or else the shortest region that holds the time. Pure.
 * @type {(markers: ReadMarker[], time: number, distance: (time: number) => number) => ReadMarker | undefined}
 */
function markerAt(markers, time, distance) {
  const points = markers.filter((marker) => !marker.duration && distance(marker.time) <= REACH);
  const regions = markers.filter(
    (m) => m.duration && time >= m.time && time <= m.time + m.duration,
  );
  points.sort((a, b) => distance(a.time) - distance(b.time));
  return points[0] ?? regions.sort((a, b) => a.duration - b.duration)[0];
}

/** @implements {Feature} */
export default class Markers {
  /** @type {Overlay | undefined} */ #overlay;
  /** @type {ReadMarker[] | undefined} */ #listed;
  /** @type {HTMLElement[]} */ #buttons = [];
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  dispose() {
    for (const button of this.#buttons.splice(0)) button.remove();
  }

  get #markers() {
    return this.#listed ?? [];
  }

  /** @param {Frame} frame */
  layout(frame) {
    const { options, controls, duration } = this.#player;
    const markers = duration ? options.markers : undefined;
    if (markers !== this.#listed) this.#list(markers);
    const overlay = new Overlay(frame);
    this.#overlay = overlay;

    const names = new Set(this.#markers.map(({ color }) => color));
    const fallback = "var(--wavecrest-marker-color,#f59e0b)";
    const colors = new Map(
      [...names].map((c) => [c, resolveColor(controls.canvas, c || fallback)]),
    );
    const all = this.#markers.map(({ time, duration, color, label }) => ({
      time,
      end: time + duration,
      color: colors.get(color) ?? "",
      label: `${label ?? ""}`,
      dot: overlay.dotBox(time),
    }));
    const regions = all.filter(({ time, end }) => end > time);
    const points = all.filter(({ time, end }) => end === time && overlay.shows(time));
    for (const { time, end, color } of regions) {
      overlay.band(time, end, color, frame.ring ? 0.28 : 0.22);
    }
    if (!frame.ring) for (const { time, color } of regions) overlay.line(time, 2, color);
    for (const { time, color, dot } of points) {
      overlay.line(time, 1.5, color);
      overlay.solid(dot, color);
    }
    for (const { label, color, dot } of points) overlay.labelBeside(label, color, dot);
    // Longer regions place their labels first, so a short one loses its label when room runs out.
    regions.sort((a, b) => b.end - b.time - (a.end - a.time));
    for (const { label, color, time, end } of regions) overlay.labelOver(label, color, time, end);
    all.forEach(({ dot }, i) => {
      const left = frame.rtl ? frame.width - dot.x - dot.width : dot.x;
      Object.assign(this.#buttons[i].style, { left: `${left - 4}px`, top: `${dot.y - 4}px` });
    });
  }

  /**
   * Makes an invisible button for each marker, so that keyboards and screen readers can reach it.
   * @param {ReadMarker[] | undefined} markers
   */
  #list(markers) {
    this.dispose();
    this.#listed = markers;
    this.#buttons = this.#markers.map((marker) => {
      const button = add("button", "marker", this.#player.controls.stage);
      button.style.cssText = `position:absolute;width:16px;height:16px;padding:0;border:0;
        border-radius:50%;background:none;pointer-events:none`;
      button.ariaLabel = spoken(marker);
      button.onfocus = () => reveal(this.#player, marker.time);
      button.onclick = () => this.#choose(marker, marker.time);
      return button;
    });
  }

  /** @param {ReadMarker} marker @param {number} time */
  #choose(marker, time) {
    const index = this.#markers.indexOf(marker);
    if (this.#player.emit("marker", { marker, index, time })) this.#player.seek(time);
  }

  /** @param {Point} point */
  covers(point) {
    const distance = (/** @type {number} */ time) => this.#overlay?.distance(point, time) ?? NaN;
    return markerAt(this.#markers, point.time, distance);
  }

  /** @param {Point} point */
  tap(point) {
    const marker = this.covers(point);
    if (marker) this.#choose(marker, marker.duration ? point.time : marker.time);
    return !!marker;
  }

  /** @param {Pen} pen */
  paint(pen) {
    this.#overlay?.paint(pen);
  }
}
