// The sound: an audio element of the player's own, or one that the page lends.

const FORWARDED = `play playing pause ended waiting canplay seeking seeked timeupdate
  ratechange volumechange`.split(/\s+/);

export class Playback {
  /** @type {HTMLMediaElement} */ media = new Audio();
  /** @type {Problem | null} */ error = null;
  lent = false;
  #listening = new AbortController();
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /**
   * Lets go of the sound, and takes `lent` or a fresh element.
   * @param {HTMLMediaElement | null} lent
   */
  reset(lent = null, time = 0) {
    const old = this.media;
    const player = this.#player;
    this.#listening.abort();
    if (!this.lent && old.src) {
      old.removeAttribute("src");
      old.load();
    }
    const { volume, muted, loop, playbackRate } = old;
    const media =
      lent ?? Object.assign(new Audio(), { volume, muted, loop, playbackRate, currentTime: time });
    this.media = media;
    this.lent = !!lent;
    this.error = null;
    this.#listening = new AbortController();
    for (const type of [...FORWARDED, "error", "loadstart", "emptied", "durationchange"]) {
      const listener = () => {
        if (type === "error" && !lent && !this.#mayLackCORS) {
          this.error = this.#problem;
          media.pause();
          player.emit("error", this.error);
        }
        player.mediaChanged(type);
        if (FORWARDED.includes(type)) player.emit(type);
      };
      media.addEventListener(type, listener, { signal: this.#listening.signal });
    }
  }

  /** A media element does not tell what the service answered, but a token shows when it ends. */
  get #problem() {
    const { src, token = "" } = this.#player.options;
    const expires = !src && Number.parseInt(token, 10);
    return expires && expires * 1000 <= Date.now()
      ? { code: "signature-expired", message: "The token has expired. Ask for a new one." }
      : { code: "unplayable", message: "The sound could not be played." };
  }

  get #mayLackCORS() {
    return !this.lent && !!this.media.crossOrigin && !this.media.readyState;
  }

  /**
   * No connection opens before this. Sound can be analysed only if it was fetched with CORS.
   * @param {string} url @param {boolean} cors @returns {Promise<void>}
   */
  async play(url, cors) {
    if (this.error) this.reset(null, this.media.currentTime);
    const { media } = this;
    if (!this.lent && !media.src) {
      media.crossOrigin = cors ? "anonymous" : null;
      media.defaultPlaybackRate = media.playbackRate;
      media.src = url;
    }
    try {
      await media.play();
    } catch (error) {
      if (media !== this.media || !media.error || !this.#mayLackCORS) throw error;
      this.reset(null, media.currentTime);
      await this.play(url, false);
    }
  }
}
