// The selection: drawn, dragged out, and changed by its edges or by keys.
import { attributeText } from "../options.js";
import { Overlay } from "./overlay.js";

const REACH = 10;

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
  }

  /** @param {Frame} frame */
  layout(frame) {
    const { options, duration, controls } = this.#player;
    const selection = this.#draft ?? options.selection;
    const color = getComputedStyle(controls.canvas).caretColor;
    this.#overlay = new Overlay(frame);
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
