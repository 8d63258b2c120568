// Holds a player's state and joins its parts.
import { Controls } from "./controls.js";
import { Gestures } from "./gestures.js";
import { camelCase, parseAttribute, withDefaults } from "./options.js";
import { Peaks, viewURL } from "./peaks.js";
import { Playback } from "./playback.js";
import { Stage } from "./stage.js";
import { DEFAULT_STYLE, STYLES } from "./table.js";
import { clamp, fit, timeAt } from "./time.js";

/**
 * The modules in features/, each with the test of whether the options call for it. When several
 * are loaded, they handle input and paint in this order.
 * @type {FeatureTable}
 */
const FEATURES = {
  recorder: (o) => o.recordable,
  colors: (o) => o.color?.[1] || o.unplayedColor?.[1] || o.background,
  contrast: (o) => o.contrast === "auto",
  live: (o) => /reactive|combined/.test(o.movement) || STYLES[o.waveformStyle].followsSound,
  broadcast: (o) => o.live,
  idle: (o) => o.movement === "idle",
  tint: (o) => o.tint,
  clip: (o) => o.start || o.end || o.span,
  lender: (o) => o.for,
  axis: (o) => o.axis,
  tags: (o) => o.tags || o.chapters === true || o.controls === "extended",
  chapters: (o) => o.chapters,
  selection: (o) => o.selection || o.selectable,
  markers: (o) => o.markers,
  zoom: (o) => o.zoom !== "disabled" || o.panWhenZoomed,
  extended: (o) => o.controls === "extended",
  session: (o) => o.exclusive || o.controls === "extended",
};

export class Controller {
  /** @type {Record<string, unknown>} */ given = {};
  /** @type {Options} */ options = withDefaults({});
  /** @type {Feature[]} */ features = [];
  /** @type {HTMLMediaElement | null} */ pageMedia = null;
  /** @type {number | null} */ scrubTime = null;
  /** The seconds that can be shown. `viewport` is the part of them that is. */
  extent = { start: 0, end: 1 };
  viewport = this.extent;
  /** A blob URL of what the recorder made, which then plays in place of `src`. */
  recordingURL = "";
  // A problem that a feature reports, such as a refused microphone.
  /** @type {Problem | null} */ notice = null;
  /**
   * The media element that tells whether the sound would play, once the peaks have failed.
   * @type {HTMLMediaElement | null}
   */
  #probe = null;
  /** @type {Map<string, Problem>} */ #problems = new Map();
  /** @type {Span | null} */ #zoomed = null;
  /** @type {Promise<unknown>} */ ready = Promise.resolve();
  /** Whether the playhead has been moved to where `time`, `progress` or `start` puts it. */
  #cued = false;
  /** The attributes that name the audio, as one text, to tell when it is other audio. */
  #source = "";
  #dirty = false;

  /** @param {HTMLElement} host */
  constructor(host) {
    this.host = host;
    this.peaks = new Peaks(this);
    this.playback = new Playback(this);
    this.controls = new Controls(this);
    this.stage = new Stage(this);
    this.gestures = new Gestures(this);
  }

  /** @type {(type: string, detail?: unknown) => boolean} */
  emit = (type, detail) =>
    this.host.dispatchEvent(new CustomEvent(type, { detail, cancelable: true }));

  get error() {
    const [problem] = this.#problems.values();
    return problem ?? this.notice ?? this.peaks.error ?? this.playback.error;
  }
  /** Whether a plain seek bar stands in for a waveform that failed, since the sound may play. */
  get plain() {
    return !!this.#probe && !this.#probe.error && this.error === this.peaks.error;
  }
  get duration() {
    if (this.options.live) return 0;
    const duration = this.playback.media.duration || this.#probe?.duration || 0;
    return this.peaks.duration || (duration < Infinity ? duration : 0);
  }
  get time() {
    return this.scrubTime ?? this.playback.time;
  }
  /** Where playback ends. With `span`, the extent may go on after that. */
  get end() {
    return Math.min(this.extent.end, this.duration);
  }
  /** What the table says of the chosen style. */
  get traits() {
    return STYLES[this.plain ? DEFAULT_STYLE : this.options.waveformStyle];
  }
  get soundURL() {
    const { options } = this;
    if (options.mutedSource) return "";
    return (
      this.recordingURL || options.src || (options.audioId ? viewURL(options, "source", {}) : "")
    );
  }

  /** @param {string} name @param {string | null} text */
  setAttribute(name, text) {
    const key = camelCase(name);
    delete this.given[key];
    this.#problems.delete(name);
    try {
      if (text !== null) this.given[key] = parseAttribute(name, text);
    } catch (expected) {
      this.#fail(name, "invalid-option", `The ${name} attribute must be ${expected}.`);
    }
    if (key === "loop" || key === "muted") this.playback.media[key] = !!this.given[key];
    if (/^(time|progress|start)$/.test(key)) this.#cued = false;
    this.changed();
  }

  /** @param {string} name @param {string} code @param {string} message */
  #fail(name, code, message) {
    this.#problems.set(name, { code, message });
    queueMicrotask(() => {
      this.controls.update();
      this.emit("error", { code, message });
    });
  }

  /**
   * Schedules `settled`. Changes made in one task are applied together, so a player that is
   * removed from the page and inserted elsewhere keeps playing.
   */
  changed() {
    this.#dirty = true;
    queueMicrotask(() => this.settled());
  }

  /** Applies any pending changes of attributes, and returns the controller. */
  settled() {
    if (!this.#dirty) return this;
    this.#dirty = false;
    const { host, playback, stage } = this;
    const on = host.isConnected;
    const options = withDefaults(this.given);
    const root = /** @type {Document} */ (host.getRootNode());
    const named = on && options.for && root.getElementById(options.for);
    const lent = named instanceof HTMLMediaElement ? named : on ? this.pageMedia : null;
    const src = options.src || lent?.currentSrc || lent?.src;
    // A token is valid only for the exact text of its URL, so an absolute URL is not normalised.
    const link = Object.assign(document.createElement("a"), { href: src });
    options.src = !src || /^https?:/.test(src) ? src : link.href;
    // A new token may mend a failed load. A new track needs new peaks, while the sound plays on.
    const reloads =
      (options.token !== this.options.token && this.peaks.error) ||
      options.track !== this.options.track ||
      options.live !== this.options.live;
    this.options = options;
    const { server, audioId, amplitudes, duration } = options;
    const source = JSON.stringify(on && [server, audioId, options.src, amplitudes, duration]);
    const fresh = source !== this.#source;
    if (fresh) {
      this.gestures.cancel();
      for (const feature of this.features.splice(0)) feature.dispose?.();
    }
    if (fresh || lent !== (playback.lent ? playback.media : null)) playback.reset(lent);
    stage.watch(on);
    if (fresh) {
      this.#source = source;
      playback.forgetStartTime();
      this.#zoomed = null;
      this.#cued = false;
    }
    if (fresh || reloads) this.peaks.clear();
    for (const name in FEATURES) if (on && FEATURES[name](options)) this.use(name);
    this.#arrange();
    this.loadIfDue();
    return this;
  }

  /** @param {string} name */
  feature(name) {
    return this.features.find((feature) => feature.name === name);
  }

  /**
   * Loads a module that plain playback does not need, and hands its default export to `take`.
   * @param {string} path
   * @param {(made: any) => void} take
   */
  import(path, take) {
    const taken = import(`./${path}.js`).then(
      (module) => take(module.default),
      () => this.#fail(path, "network", "Part of the player is missing. Reload the page."),
    );
    this.ready = this.ready.then(() => taken);
    return taken;
  }

  /** @param {string} name */
  async use(name) {
    const order = Object.keys(FEATURES).indexOf(name);
    await this.import(`features/${name}`, (Feature) => {
      if (!this.host.isConnected || this.feature(name)) return;
      this.features.push(Object.assign(new Feature(this), { name, order }));
      this.features.sort((a, b) => Number(a.order) - Number(b.order));
      this.stage.invalidate();
    });
    return this.feature(name);
  }

  loadIfDue(now = false) {
    const { peaks, options, stage } = this;
    if (!this.host.isConnected || peaks.state !== "idle" || (peaks.cancelled && !now)) return;
    if (options.amplitudes) peaks.adopt(options.amplitudes, options.duration);
    else if (!options.audioId && !options.src) return;
    else if (now || options.loading === "eager" || stage.near) {
      if (stage.arrange() || now) peaks.load(stage.frame.wanted);
    }
  }

  load() {
    if (this.playback.error) this.playback.reset(null, this.playback.media.currentTime);
    const { notice } = this;
    this.notice = null;
    if (notice || this.recordingURL) return this.#arrange();
    this.peaks.clear();
    this.loadIfDue(true);
  }

  /** @param {boolean} entered Whether the state is new. */
  peaksChanged(entered) {
    const { state, error, stage, progress } = this.peaks;
    if (entered) this.#probeSound(error);
    this.#arrange();
    if (!entered) return state === "loading" && this.emit("progress", { stage, progress });
    this.emit("statechange", { state });
    if (state === "loading") this.emit("loadstart");
    if (state === "failed") this.emit("error", error);
    if (state === "loaded")
      for (const type of ["durationchange", "loadedmetadata"]) this.emit(type);
  }

  /** @param {Problem | null} failure Of the peaks. */
  #probeSound(failure) {
    const { playback, soundURL } = this;
    this.#probe = failure && playback.lent ? playback.media : null;
    if (!failure) return;
    console.warn(`wavecrest-player: ${failure.message}`);
    if (playback.lent || !soundURL) return;
    this.#probe = Object.assign(new Audio(soundURL), { preload: "metadata" });
    this.#probe.ondurationchange = this.#probe.onerror = () => this.#arrange();
  }

  /** @param {string} type */
  mediaChanged(type) {
    if (type === "play") this.use("session");
    if (this.playback.lent && type === "loadstart") this.changed();
    if (type === "durationchange" || type === "error") this.#arrange();
    for (const feature of this.features) feature.mediaChanged?.(type);
    this.controls.update();
    this.stage.request();
  }

  #arrange() {
    const { options, duration } = this;
    const { start = 0, end = duration, span, time, progress } = options;
    const last = span && duration ? start + span : Math.min(end, duration);
    this.extent = start < last ? { start, end: last } : { start: 0, end: duration || 1 };
    this.show(this.#zoomed);
    // While audio arrives, its length is an estimate, of which `progress` would be the wrong share.
    if (duration && !this.#cued && (progress === undefined || this.peaks.state !== "loading")) {
      this.#cued = true;
      const cue = time ?? (progress === undefined ? this.time : timeAt(this.extent, progress));
      if (cue !== this.time || cue < start) this.seek(cue);
    }
    this.controls.update();
  }

  /**
   * Sets the visible range; null shows all.
   * @param {Span | null} range
   */
  show(range) {
    const { viewport: old, extent } = this;
    const length = range ? range.end - range.start : Number.NaN;
    const view = range && this.duration ? fit(extent, this.options, length, range.start) : extent;
    const wasZoomed = this.#zoomed;
    this.viewport = view;
    this.#zoomed = !this.duration ? range : view === extent ? null : view;
    this.stage.invalidate();
    if ((range || wasZoomed) && (view.start !== old.start || view.end !== old.end)) {
      this.emit("viewportchange", { ...view });
    }
  }

  /** @param {number} factor @param {number} anchor */
  zoomBy(factor, anchor) {
    const { viewport: view } = this;
    const length = (view.end - view.start) / factor;
    if (factor > 0) this.show(fit(this.extent, this.options, length, timeAt(view, anchor), anchor));
  }

  /** @param {number} time */
  seek(time) {
    const { media } = this.playback;
    const { extent, end } = this;
    this.playback.seek(end ? clamp(time, extent.start, end) : Math.max(0, time));
    this.stage.request();
    this.controls.update();
    // A media element that has not loaded yet remembers the time, but sends no events for it.
    if (!media.readyState) for (const type of ["seeking", "timeupdate", "seeked"]) this.emit(type);
  }

  async play() {
    const { playback, soundURL, options, extent } = this;
    if (!playback.lent && !soundURL) throw new DOMException("No sound.", "NotSupportedError");
    if (this.duration && this.time > this.end - 0.01) this.seek(extent.start);
    this.loadIfDue(!this.peaks.cancelled);
    const { src } = options;
    await playback.play(soundURL, !src || !!this.recordingURL || !!FEATURES.live(options));
  }

  toggle() {
    const { media } = this.playback;
    // The controls already show a failure, so the rejection is not needed.
    if (media.paused) this.play().catch(() => {});
    else media.pause();
  }
}
