// The selection: drawn, dragged out, changed by its edges or by keys, and played.
import { add, addStyle } from "../controls.js";
import { attributeText } from "../options.js";
import { clamp } from "../time.js";
import { iconButton } from "./icons.js";
import { Overlay } from "./overlay.js";

const REACH = 10;
const TOOLS_WIDTH = 52;

addStyle(`
[part=selection-tools]{position:absolute;top:2px;display:flex;gap:4px}
[part=selection-tools] button{width:24px;height:24px;padding:3px;border:0;border-radius:50%;
background:var(--wavecrest-button-color,var(--a,var(--c)));color:var(--wavecrest-icon-color,#fff);
box-shadow:0 0 0 1px,0 1px 4px #0006}
[part=selection-tools] [aria-pressed=true]{background:#16181d;color:#fff}
[part=selection-tools] svg{display:block}`);

/** @type {(a: number, b: number) => Span | null} */
const between = (a, b) => (a === b ? null : { start: Math.min(a, b), end: Math.max(a, b) });

/** @implements {Feature} */
export default class Selection {
  /** @type {Overlay | undefined} */ #overlay;
  /**
   * What a drag under way would select.
   * @type {Span | null}
   */
  #draft = null;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    this.tools = add("div", "selection-tools", player.controls.stage);
    this.tools.hidden = true;
    iconButton("play-selection", "Play selection", this.tools).onclick = () => this.#play(false);
    this.looper = iconButton("loop-selection", "Loop selection", this.tools);
    this.looper.onclick = () => (this.#loops ? player.playback.media.pause() : this.#play(true));
    this.mediaChanged();
  }

  dispose() {
    this.tools.remove();
  }

  get #loops() {
    return !!this.#player.feature("clip")?.selecting?.loop;
  }

  mediaChanged() {
    this.looper.ariaPressed = `${this.#loops}`;
  }

  /** @param {boolean} loop */
  async #play(loop) {
    const clip = await this.#player.use("clip");
    // The controls already show a failure, so the rejection is not needed.
    await clip?.playSelection?.(loop).catch(() => {});
  }

  /**
   * Puts the buttons beside the selection's end, where they hide none of it, or else inside.
   * @param {Frame} frame
   * @param {Overlay} overlay
   */
  #placeTools({ width, rtl, ring }, overlay) {
    const { options, controls, duration } = this.#player;
    const [from, to] = [options.selection?.start, options.selection?.end].map(
      (time = 0) => overlay.place(time) * width,
    );
    const isOffered = options.selectable && duration && !controls.button.hidden;
    this.tools.hidden = !isOffered || !!this.#draft || from >= to;
    const outside = [to + REACH, from - REACH - TOOLS_WIDTH].find(
      (left) => left >= 0 && left + TOOLS_WIDTH <= width,
    );
    const left = ring ? 0 : clamp(outside ?? to - REACH - TOOLS_WIDTH, 0, width - TOOLS_WIDTH);
    this.tools.style.left = `${rtl ? width - TOOLS_WIDTH - left : left}px`;
  }

  /** @param {Frame} frame */
  layout(frame) {
    const { options, duration, controls } = this.#player;
    const selection = this.#draft ?? options.selection;
    const color = getComputedStyle(controls.canvas).caretColor;
    this.#overlay = new Overlay(frame);
    this.#placeTools(frame, this.#overlay);
    if (!selection || !duration) return;
    this.#overlay.band(selection.start, selection.end, color, 0.18);
    for (const edge of [selection.start, selection.end]) this.#overlay.line(edge, 2, color);
  }

  /** @param {Pen} pen */
  paint(pen) {
    this.#overlay?.paint(pen);
  }

  /** @param {Span | null} selection */
  #select(selection) {
    const { host, emit } = this.#player;
    if (selection) host.setAttribute("selection", attributeText(selection));
    else host.removeAttribute("selection");
    emit("selectionchange", selection);
  }

  /**
   * A drag that begins on an edge moves that edge. Any other drag makes a new selection.
   * @param {Point} from
   * @returns {Drag | undefined}
   */
  grab(from) {
    const { options, stage } = this.#player;
    if (!options.selectable) return;
    let anchor = from.time;
    if (options.selection && this.#overlay) {
      const { start, end } = options.selection;
      const toStart = this.#overlay.distance(from, start);
      const toEnd = this.#overlay.distance(from, end);
      if (Math.min(toStart, toEnd) <= REACH) anchor = toStart < toEnd ? end : start;
    }
    return {
      move: ({ time }) => {
        this.#draft = between(anchor, time);
        stage.invalidate();
      },
      end: (kept) => {
        if (kept) this.#select(this.#draft);
        this.#draft = null;
        stage.invalidate();
      },
    };
  }

  /** @param {KeyboardEvent} event @param {number} target Where the key moves the playhead, or NaN. */
  key({ key, shiftKey }, target) {
    const player = this.#player;
    const { selectable, selection } = player.options;
    if (!selectable || !player.duration) return false;
    if (key === "Escape" && selection) this.#select(null);
    else if (key === "Enter" && selection) this.#play(shiftKey || player.playback.media.loop);
    else if (shiftKey && target >= 0) {
      const { time } = player;
      const { start, end } = selection ?? { start: time, end: time };
      const at = (/** @type {number} */ edge) => Math.abs(edge - time) < 0.01;
      this.#select(between(at(end) ? start : at(start) ? end : time, target));
      player.seek(target);
    } else return false;
    return true;
  }
}
