// The sound: an audio element of the player's own, or one that the page lends.

const FORWARDED = `play playing pause ended waiting canplay seeking seeked timeupdate
  ratechange volumechange`.split(/\s+/);

export class Playback {
  /** @type {HTMLMediaElement} */ media = new Audio();
  /** @type {Problem | null} */ error = null;
  /** Whether `media` belongs to the page, through the `for` attribute or the `media` property. */
  lent = false;
  /**
   * The media element's time at the waveform's time 0. It is above 0 for a file whose tracks all
   * start late, as in a cut from a broadcast. Every other part of the player uses waveform time.
   */
  startTime = 0;
  /**
   * The last seek, if it was made before the peaks had told `startTime`.
   * @type {number | null}
   */
  #earlySeek = null;
  /**
   * Chromium counts Ogg Vorbis from 0 when it plays from the top, and by the file's timestamps after
   * a seek. `#startsAtZero` is whether this element was seen to do so, and `#countsFromZero`
   * whether it is doing so now.
   */
  #startsAtZero = false;
  #countsFromZero = false;
  #listening = new AbortController();
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /** The playhead, in waveform time. */
  get time() {
    const { currentTime } = this.media;
    return this.#countsFromZero
      ? Math.min(currentTime, this.#player.duration)
      : Math.max(0, currentTime - this.startTime);
  }

  /** @param {number} time In waveform time. */
  seek(time) {
    this.#earlySeek = this.#player.peaks.duration ? null : time;
    // Every element takes 0 to mean the top of the file, whatever its clock says there.
    const fromTop = !time || (this.#startsAtZero && time < this.startTime);
    this.media.currentTime = fromTop ? time : time + this.startTime;
    this.#watchClock("seeking");
  }

  /**
   * An element that plays at a time before `startTime` cannot be using the file's timestamps.
   * @param {string} type
   */
  #watchClock(type) {
    const early = this.media.currentTime < this.startTime - 0.05;
    if (type === "seeking") this.#countsFromZero = this.#startsAtZero && early;
    if (type === "playing" && early) this.#countsFromZero = this.#startsAtZero = true;
  }

  /**
   * Takes `startTime` from the peaks, and repeats a seek that was made without knowing it.
   * @param {number} startTime
   */
  setStartTime(startTime) {
    const changed = startTime !== this.startTime;
    this.startTime = startTime;
    if (changed && this.#earlySeek) this.seek(this.#earlySeek);
    else if (!this.media.paused && this.media.readyState > 2) this.#watchClock("playing");
    this.#earlySeek = null;
  }

  /** For other audio, whose start time is not known yet. */
  forgetStartTime() {
    this.startTime = 0;
    this.#earlySeek = null;
    this.#startsAtZero = this.#countsFromZero = false;
  }

  /**
   * Lets go of the sound, and takes `lent`, or else a fresh element at the media time `time`.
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
        this.#watchClock(type);
        player.mediaChanged(type);
        if (FORWARDED.includes(type)) player.emit(type);
      };
      media.addEventListener(type, listener, { signal: this.#listening.signal });
    }
  }

  /**
   * Why the sound failed. A media element hides the service's reply, but a token begins with its
   * expiry time, so that cause can be recognised.
   */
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
   * The element gets its source only now, so that no sound is fetched before it is played. Web
   * Audio can analyse only sound that was fetched with `cors`; if that is refused, it plays without.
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
