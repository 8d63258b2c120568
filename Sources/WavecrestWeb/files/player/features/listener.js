// Analyses what a media element plays through Web Audio, in ways that cannot silence it.

const FFT_SIZE = 2048;
/** What the bins of a full-scale sine sum to, under the analyser's Blackman window. */
const FULL_SCALE_POWER = 0.3046 / 4;
const [LOWEST_HERTZ, HIGHEST_HERTZ, FLOOR_DECIBELS] = [40, 16000, -80];

/**
 * One for all players, running only while some listener needs it.
 * @type {AudioContext | undefined}
 */
let shared;
/** @type {Set<Listener>} */
const awake = new Set();

export class Listener {
  /** @type {AnalyserNode[]} */ #analysers = [];
  /** @type {AudioNode | undefined} */ #source;
  /** @type {MediaStreamTrack[]} */ #tracks = [];
  #samples = new Float32Array(FFT_SIZE);
  #bins = new Float32Array(FFT_SIZE / 2);
  #powers = new Float32Array(FFT_SIZE / 2);
  #closed = false;

  /** @param {HTMLMediaElement} media @param {boolean} own Whether the element is the player's. */
  constructor(media, own) {
    this.media = media;
    this.own = own;
  }

  get hearing() {
    return !!this.#source && shared?.state === "running";
  }

  /** Call when the element is playing. */
  async wake() {
    shared ??= new AudioContext();
    const context = shared;
    awake.add(this);
    await context.resume();
    if (this.#source || this.#closed) return;
    try {
      this.#source = this.#tap(context);
    } catch {
      // The page may not analyse this sound.
    }
    if (!this.#source) return this.sleep();
    // Each side is measured apart, or sound in antiphase would cancel.
    const stereo = new GainNode(context, { channelCount: 2, channelCountMode: "explicit" });
    const sides = this.#source.connect(stereo).connect(context.createChannelSplitter(2));
    this.#analysers = [0, 1].map((side) => {
      const analyser = new AnalyserNode(context, { fftSize: FFT_SIZE, smoothingTimeConstant: 0 });
      sides.connect(analyser, side);
      return analyser;
    });
  }

  /** @param {AudioContext} context */
  #tap(context) {
    const { media } = this;
    if (media.captureStream) {
      const stream = media.captureStream();
      this.#tracks = stream.getTracks();
      for (const track of stream.getVideoTracks()) track.stop();
      return context.createMediaStreamSource(stream);
    }
    // Routing an element through Web Audio cannot be undone, and silences sound that was fetched
    // without CORS. So it is done only to the player's own element, and only with CORS.
    if (!this.own || !media.crossOrigin) return;
    const source = context.createMediaElementSource(media);
    source.connect(context.destination);
    return source;
  }

  sleep() {
    if (awake.delete(this) && !awake.size) shared?.suspend();
  }

  close() {
    this.#closed = true;
    this.#source?.disconnect();
    for (const track of this.#tracks) track.stop();
    this.sleep();
  }

  rms() {
    let squares = 0;
    for (let side = 0; side < 2; side++) {
      this.#analysers[side].getFloatTimeDomainData(this.#samples);
      for (let i = 0; i < FFT_SIZE; i++) squares += this.#samples[i] ** 2;
    }
    return Math.sqrt(squares / FFT_SIZE / 2);
  }

  /**
   * Bands as the service's `spectrum` has them by default.
   * @param {Float32Array} bands
   */
  fillBands(bands) {
    const powers = this.#powers.fill(0);
    for (let side = 0; side < 2; side++) {
      this.#analysers[side].getFloatFrequencyData(this.#bins);
      for (let i = 0; i < powers.length; i++) powers[i] += 10 ** (this.#bins[i] / 10) / 2;
    }
    const rate = this.#analysers[0].context.sampleRate;
    const ratio = (Math.min(HIGHEST_HERTZ, rate / 2) / LOWEST_HERTZ) ** (1 / bands.length);
    for (let band = 0; band < bands.length; band++) {
      // In these units FFT bin k spans k to k + 1. A bin on a band's edge counts in proportion.
      const from = (LOWEST_HERTZ * ratio ** band * FFT_SIZE) / rate + 0.5;
      const to = Math.min(powers.length, (from - 0.5) * ratio + 0.5);
      let power = 0;
      for (let bin = Math.floor(from); bin < to; bin++) {
        power += powers[bin] * (Math.min(to, bin + 1) - Math.max(from, bin));
      }
      bands[band] = Math.max(0, 1 - (10 * Math.log10(power / FULL_SCALE_POWER)) / FLOOR_DECIBELS);
    }
  }
}
