// <wavecrest-player>: the public face of the player, described in docs/embedding.md.
import { Controller } from "./player/controller.js";
import { ATTRIBUTES, attributeText, camelCase } from "./player/options.js";

export class WavecrestPlayer extends HTMLElement {
  static observedAttributes = ATTRIBUTES;
  #controller = new Controller(this);

  get #player() {
    return this.#controller.settled();
  }

  connectedCallback() {
    // A property that the page set before this module loaded is an own property, which would hide
    // the accessor. Set it again, through the accessor.
    for (const [key, value] of Object.entries(this)) {
      if (!(key in WavecrestPlayer.prototype)) continue;
      Reflect.deleteProperty(this, key);
      Reflect.set(this, key, value);
    }
    this.#controller.changed();
  }
  disconnectedCallback() {
    this.#controller.changed();
  }
  /** @param {string} name @param {unknown} old @param {string | null} text */
  attributeChangedCallback(name, old, text) {
    if (old !== text) this.#controller.setAttribute(name, text);
  }

  get state() {
    return this.#player.peaks.state;
  }
  get ready() {
    return this.#player.ready;
  }
  get loadProgress() {
    return this.#player.peaks.progress;
  }
  get error() {
    return this.#player.error;
  }
  get duration() {
    return this.#player.duration || Number.NaN;
  }
  get currentTime() {
    return this.#player.time;
  }
  set currentTime(time) {
    this.#player.seek(time);
  }
  get ended() {
    return this.#player.feature("clip")?.ended || this.media.ended;
  }
  get media() {
    return this.#player.playback.media;
  }
  set media(media) {
    this.#controller.pageMedia = media;
    this.#controller.changed();
  }
  get draw() {
    return this.#controller.stage.custom;
  }
  set draw(draw) {
    this.#controller.stage.custom = draw;
    this.#controller.stage.invalidate();
  }
  get viewport() {
    return { ...this.#player.viewport };
  }
  set viewport(range) {
    this.#player.show(range);
  }

  play() {
    return this.#player.play();
  }
  /** @param {{loop?: boolean}} [how] */
  async playSelection(how) {
    await (await this.#player.use("clip"))?.playSelection?.(how?.loop ?? this.media.loop);
  }
  pause() {
    this.media.pause();
  }
  load() {
    this.#player.load();
  }
  cancel() {
    this.#player.peaks.cancel();
  }
  /** @param {number} factor @param {number} anchor The place that does not move, from 0 to 1. */
  zoomBy(factor, anchor = 0.5) {
    this.#player.zoomBy(factor, anchor);
  }
  /** @param {number} seconds */
  panBy(seconds) {
    const { start, end } = this.viewport;
    this.viewport = { start: start + seconds, end: end + seconds };
  }
  resetZoom() {
    this.#player.show(null);
  }
  async record() {
    await (await this.#player.use("recorder"))?.record?.();
  }
  pauseRecording() {
    this.#player.feature("recorder")?.pause?.();
  }
  resumeRecording() {
    this.#player.feature("recorder")?.resume?.();
  }
  async stopRecording() {
    return (await this.#player.feature("recorder")?.stop?.()) ?? null;
  }

  static {
    /** @type {(key: string, access: PropertyDescriptor & ThisType<WavecrestPlayer>) => unknown} */
    const define = (key, access) => Object.defineProperty(WavecrestPlayer.prototype, key, access);
    for (const key of ["paused", "seeking", "volume", "muted", "playbackRate", "loop"]) {
      define(key, {
        get() {
          return Reflect.get(this.media, key);
        },
        set(value) {
          Reflect.set(this.media, key, value);
        },
      });
    }
    for (const name of [
      "src",
      "audio-id",
      "token",
      "amplitudes",
      "markers",
      "chapters",
      "selection",
    ]) {
      define(camelCase(name), {
        get() {
          return this.#controller.given[camelCase(name)] ?? null;
        },
        set(value) {
          if (value == null) this.removeAttribute(name);
          else this.setAttribute(name, attributeText(value));
        },
      });
    }
  }
}

if (!customElements.get("wavecrest-player")) {
  customElements.define("wavecrest-player", WavecrestPlayer);
}
