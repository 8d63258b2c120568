// Playback that stops, or loops, at the `end` attribute.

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

  mediaChanged() {
    const player = this.#player;
    const { media } = player.playback;
    const { start, end } = player.extent;
    this.dispose();
    if (media.paused || end >= player.duration) return;
    const left = (end - media.currentTime) / media.playbackRate;
    // Media events come only four times a second, which would let the next word slip out.
    if (left > 0.005) this.#timer = setTimeout(() => this.mediaChanged(), Math.min(left, 1) * 1000);
    else if (media.loop) player.seek(start);
    else {
      media.pause();
      player.seek(end);
      player.emit("ended");
    }
  }
}
