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
    return playback.media.paused && extent.end < duration && extent.end - playback.time <= NEAR;
  }

  /** @param {string} [type] */
  mediaChanged(type) {
    const player = this.#player;
    const { media, time, startTime } = player.playback;
    const { start, end } = player.extent;
    this.dispose();
    // A looping element jumps to 0 when its sound ends, so move it on to `start`. If its server
    // does not allow seeking, leave it at 0, or this would repeat for ever.
    const wrapped = type === "seeking" && media.loop && time < start - NEAR;
    if (wrapped && media.seekable.length && media.seekable.end(0) > start + startTime)
      player.seek(start);
    if (media.paused || end >= player.duration) return;
    const left = (end - time) / media.playbackRate;
    // `timeupdate` comes only four times a second, which would play on past `end`. So use a timer.
    if (left > NEAR) this.#timer = setTimeout(() => this.mediaChanged(), Math.min(left, 1) * 1000);
    else if (media.loop) player.seek(start);
    else {
      media.pause();
      player.seek(end);
      player.emit("ended");
    }
  }
}
