// Playback of a part, which stops at its end or loops back to its start. The part is what the
// attributes `start` and `end` leave, or the selection.

/** Seconds from an edge that count as being there. */
const NEAR = 0.005;

/** @implements {Feature} */
export default class Clip {
  #timer = 0;
  /**
   * Set while the selection is being played.
   * @type {{loop: boolean} | null}
   */
  selecting = null;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  dispose() {
    clearTimeout(this.#timer);
  }

  get ended() {
    const { playback, extent, duration } = this.#player;
    return playback.media.paused && extent.end < duration && extent.end - playback.time <= NEAR;
  }

  /** @param {boolean} loop */
  async playSelection(loop) {
    const player = this.#player;
    const { selection } = player.options;
    if (!selection) throw new DOMException("Nothing is selected.", "InvalidStateError");
    player.seek(selection.start);
    this.selecting = { loop };
    await player.play();
  }

  /** The selection may have changed. */
  layout() {
    if (this.selecting) this.mediaChanged();
  }

  /** @param {string} [type] */
  mediaChanged(type) {
    const player = this.#player;
    const { media, time, startTime } = player.playback;
    const { start, end } = player.extent;
    this.dispose();
    if (this.selecting && this.#keepToSelection(this.selecting.loop, type)) return;
    // A looping element jumps to 0 when its sound ends, so move it on to `start`. If its server
    // does not allow seeking, leave it at 0, or this would repeat for ever.
    const wrapped = type === "seeking" && media.loop && time < start - NEAR;
    if (wrapped && media.seekable.length && media.seekable.end(0) > start + startTime)
      player.seek(start);
    if (media.paused || end >= player.duration || this.#waitFor(end)) return;
    if (media.loop) player.seek(start);
    else {
      media.pause();
      player.seek(end);
      player.emit("ended");
    }
  }

  /**
   * Returns false once the selection no longer bounds playback, because it was cleared, or because
   * the listener has paused or moved out of it.
   * @param {boolean} loop
   * @param {string} [type]
   */
  #keepToSelection(loop, type) {
    const player = this.#player;
    const { media, time } = player.playback;
    const { start = Infinity, end: selected = 0 } = player.options.selection ?? {};
    // Stop just short of the audio's end, where the element would end or loop by itself.
    const end = Math.min(selected, player.end - 0.05);
    const movedOut = type === "seeking" && (time < start - NEAR || time > end + NEAR);
    const paused = media.paused && !media.ended;
    if (start >= end || movedOut || paused) this.selecting = null;
    else if (this.#waitFor(end)) return true;
    else if (loop) {
      player.seek(start);
      if (media.paused) player.toggle();
    } else {
      this.selecting = null;
      media.pause();
      player.seek(selected);
    }
    return !!this.selecting;
  }

  /**
   * Looks again when playback reaches `end`. Returns false if it is there already.
   * @param {number} end
   */
  #waitFor(end) {
    const { media, time } = this.#player.playback;
    const left = (end - time) / media.playbackRate;
    // `timeupdate` comes only four times a second, which would play on past `end`. So use a timer.
    if (left > NEAR) this.#timer = setTimeout(() => this.mediaChanged(), Math.min(left, 1) * 1000);
    return left > NEAR;
  }
}
