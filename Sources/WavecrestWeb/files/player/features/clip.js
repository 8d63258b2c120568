// Playback that stops at the `end` attribute, or loops back to `start`.

/** Seconds from an edge that count as being there. */
const NEAR = 0.005;

/** @implements {Feature} */
export default class Clip {
  #timer = 0;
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
    const { paused, currentTime } = playback.media;
    return paused && extent.end < duration && extent.end - currentTime <= NEAR;
  }

  /** @param {string} [type] */
  mediaChanged(type) {
    const player = this.#player;
    const { media } = player.playback;
    const { start, end } = player.extent;
    this.dispose();
    // At the end of its sound an element loops by itself, to 0. One that cannot seek stays there.
    const wrapped = type === "seeking" && media.loop && media.currentTime < start - NEAR;
    if (wrapped && media.seekable.length && media.seekable.end(0) > start) player.seek(start);
    if (media.paused || end >= player.duration) return;
    const left = (end - media.currentTime) / media.playbackRate;
    // Media events come only four times a second, which would let the next word slip out.
    if (left > NEAR) this.#timer = setTimeout(() => this.mediaChanged(), Math.min(left, 1) * 1000);
    else if (media.loop) player.seek(start);
    else {
      media.pause();
      player.seek(end);
      player.emit("ended");
    }
  }
}
