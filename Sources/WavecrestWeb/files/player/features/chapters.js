// Chapters, drawn as thin lines through the waveform with a row of titles above it. It follows the
// rules of Divisions.swift, but the titles are elements, and so are in the page's font.
import { add, addStyle } from "../controls.js";
import { parseTime } from "../time.js";
import { Overlay } from "./overlay.js";
import { textWidth } from "./text.js";

const TITLE_ROW = 18;
const LEAST_HEIGHT_FOR_TITLES = 48;
/** The points between a line and its title, and the least between two lines. */
const GAP = 5;
/** A title that has to be cut to less room than this is left out. */
const LEAST_ROOM = 60;

addStyle(`
[part=chapters]{position:absolute;inset:0;pointer-events:none;font-size:11px;line-height:14px}
[part~=chapter]{position:absolute;inset-block:0;box-sizing:border-box;overflow:hidden;
white-space:nowrap;text-overflow:ellipsis;padding-inline-end:2px}
[part~=chapter].ruled{padding-inline-start:4px;
border-inline-start:1px solid color-mix(in srgb,currentColor 35%,#0000)}
[part~=current]{font-weight:600}`);

/**
 * In order, each ending where it says, or else where the next begins. Pure.
 * @type {(given: Options["chapters"] & object, duration: number) => Chapter[]}
 */
const completed = (given, duration) =>
  given
    .filter(({ start }) => start < duration)
    .sort((a, b) => a.start - b.start)
    .map(({ start, end, title }, i, all) => ({
      start,
      end: Math.min(parseTime(`${end}`) || Infinity, all[i + 1]?.start ?? duration),
      title: `${title ?? ""}`,
    }));

/** @implements {Feature} */
export default class Chapters {
  /** @type {Chapter[]} */ chapters = [];
  /** @type {Chapter | undefined} */ #current;
  /** @type {Map<Chapter, HTMLElement>} */ #elements = new Map();
  /** @type {Overlay | undefined} */ #rays;
  /** @type {unknown} */ #given;
  #duration = 0;
  #row;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.#row = add("div", "chapters", player.controls.stage);
    this.#row.ariaHidden = "true";
  }

  dispose() {
    this.#row.remove();
    this.#player.controls.stage.style.borderTopWidth = "";
  }

  #read() {
    const { options, duration } = this.#player;
    const given =
      options.chapters === true ? this.#player.feature("tags")?.file?.chapters : options.chapters;
    if (given === this.#given && duration === this.#duration) return;
    this.#given = given;
    this.#duration = duration;
    this.chapters = completed(given || [], duration);
  }

  /** @param {Frame} frame */
  layout(frame) {
    const { controls, options } = this.#player;
    const { padding = 0 } = options;
    this.#read();
    const height = controls.stage.offsetHeight - 2 * padding - frame.axis;
    const hasTitles =
      !frame.ring && height >= LEAST_HEIGHT_FOR_TITLES && this.chapters.some(({ title }) => title);
    // The titles lie in the stage's border, so the canvas shrinks by itself.
    controls.stage.style.borderTopWidth = hasTitles ? `${padding + TITLE_ROW}px` : "";
    this.#row.style.inset = `${hasTitles ? -TITLE_ROW : 0}px 0 ${frame.axis}px`;
    this.#row.replaceChildren();
    this.#elements.clear();

    const overlay = new Overlay(frame);
    const length = overlay.ring ? 2 * Math.PI * overlay.ring.outer : frame.width;
    this.#rays = overlay;
    let lastLine = 0;
    for (const chapter of this.chapters) {
      const left = Math.round(overlay.place(chapter.start) * length);
      const width = Math.round(overlay.place(chapter.end) * length) - left;
      const isRuled = left >= lastLine + GAP && chapter.start < frame.end;
      if (isRuled) lastLine = left;
      if (overlay.ring && isRuled) overlay.line(chapter.start, 1, "#767c8699");
      if (overlay.ring || !(isRuled || width > GAP)) continue;
      const element = add(
        "div",
        chapter === this.#current ? "chapter current" : "chapter",
        this.#row,
      );
      const fits = width - GAP >= Math.min(LEAST_ROOM, 1.1 * textWidth(chapter.title) + 2);
      element.className = isRuled ? "ruled" : "";
      element.style.cssText = `inset-inline-start:${left}px;width:${width}px`;
      element.textContent = hasTitles && fits ? chapter.title : "";
      this.#elements.set(chapter, element);
    }
  }

  /** @param {number} time */
  chapterAt(time) {
    // A seek to a chapter's start may land a little before it.
    return this.chapters.filter(({ start, end }) => time > start - 0.001 && time <= end).pop();
  }

  /** No frames are drawn off screen, so this follows the sound too. */
  mediaChanged() {
    this.tick();
  }

  tick() {
    const { time } = this.#player;
    const last = this.#current;
    if (last && time >= last.start && time < last.end && this.chapters.includes(last)) return false;
    const chapter = this.chapterAt(time);
    if (chapter === last) return false;
    this.#current = chapter;
    if (last) this.#elements.get(last)?.setAttribute("part", "chapter");
    if (chapter) this.#elements.get(chapter)?.setAttribute("part", "chapter current");
    const index = chapter ? this.chapters.indexOf(chapter) : -1;
    this.#player.emit("chapterchange", { chapter: chapter ?? null, index });
    return false;
  }

  /** @param {Pen} pen */
  paint(pen) {
    this.#rays?.paint(pen);
  }
}
