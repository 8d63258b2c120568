// Loads levels from the service: an overview of all the audio, and detail for what is in view.

/** @type {(options: Options, view: string, query?: object) => string} */
export function viewURL({ server, audioId, src, store, token }, view, query) {
  const path = audioId ? `audio/${encodeURIComponent(audioId)}/${view}` : view;
  const url = new URL(`${server.replace(/\/$/, "")}/v1/${path}`, document.baseURI);
  const source = audioId ? {} : { url: src, store };
  for (const [name, value] of Object.entries({ ...source, ...query, token })) {
    if (value) url.searchParams.set(name, value);
  }
  return url.href;
}

/**
 * Requests that repeat take turns in these lanes, which all players of the page share. A browser
 * opens only six connections to a server, and the others stay free for audio that is ready.
 * @type {Promise<unknown>[]}
 */
const lanes = Array(3).fill(Promise.resolve());

export class Peaks {
  /** @type {LoadState} */ state = "idle";
  /** @type {Problem | null} */ error = null;
  /** @type {Series | null} */ overview = null;
  /** @type {Series | null} */ detail = null;
  progress = 0;
  stage = "";
  duration = 0;
  cancelled = false;
  #work = new AbortController();
  #asked = "";
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  /**
   * Aborts the request under way, notes what is wanted next, and returns the signal for that.
   * @param {Wanted} [wanted]
   */
  ask(wanted) {
    this.#asked = JSON.stringify(wanted);
    this.#work.abort();
    this.#work = new AbortController();
    return this.#work.signal;
  }

  /** @param {LoadState} state @param {Problem | null} error */
  enter(state, error = null) {
    const changed = state !== this.state;
    this.state = state;
    this.error = error;
    this.#player.peaksChanged(changed);
  }

  clear(cancelled = false) {
    this.ask();
    this.overview = this.detail = null;
    this.progress = this.duration = 0;
    this.stage = "";
    this.cancelled = cancelled;
    this.enter("idle");
  }

  cancel() {
    if (this.state === "loading") this.clear(true);
  }

  /**
   * Takes levels from the `amplitudes` attribute or from the recorder, which need no request.
   * @param {number[]} amplitudes
   */
  adopt(amplitudes, duration = 0, ceiling = 0) {
    this.overview = { start: 0, end: duration || 1, amplitudes, ceiling, given: true };
    this.duration = duration;
    this.#player.playback.forgetStartTime();
    this.progress = 1;
    this.enter("loaded");
  }

  /** @param {Wanted} wanted */
  async load({ count, channels }) {
    const signal = this.ask({ count, channels });
    const { audioId, live } = this.#player.options;
    this.enter("loading");
    // features/broadcast.js takes over from here.
    if (live) return;
    try {
      // Audio named by URL may still be arriving. Each reply then has what is known so far.
      const query = { count, channels, wait: !audioId && "0s" };
      let series = await this.fetch("peaks", query, signal);
      for (let pause = 40; series.complete === false; pause = Math.min(1.3 * pause, 400)) {
        if (signal.aborted) return;
        this.overview = series.sampleRate ? series : null;
        ({
          stage: this.stage = "",
          progress: this.progress = 0,
          duration: this.duration = 0,
        } = series);
        this.enter("loading");
        await new Promise((resolve) => setTimeout(resolve, pause));
        series = await this.poll(query, signal);
      }
      if (signal.aborted) return;
      this.overview = series;
      this.duration = series.duration ?? 0;
      this.#player.playback.setStartTime(series.startTime ?? 0);
      this.progress = 1;
      this.enter("loaded");
    } catch (error) {
      if (signal.aborted) return;
      this.overview = null;
      this.duration = 0;
      this.enter("failed", problemOf(error));
    }
  }

  /**
   * Whether the size or the zoom has changed since the last request, so that new peaks are needed.
   * @param {Wanted} wanted
   */
  outdated(wanted) {
    const moved = this.overview?.given ? wanted.end : JSON.stringify(wanted) !== this.#asked;
    return this.state === "loaded" && moved;
  }

  /** @type {(view: string, query: object, signal: AbortSignal) => Promise<Series>} */
  fetch = async (view, query, signal) => {
    const { options } = this.#player;
    const url = viewURL(options, view, { normalize: "false", track: options.track, ...query });
    const response = await fetch(url, { signal });
    if (!response.ok) throw await response.json().catch(() => ({ status: response.status }));
    return response.json();
  };

  /** @type {(query: object, signal: AbortSignal) => Promise<Series>} */
  poll = (query, signal) => {
    const reply = Promise.resolve(lanes.shift()).then(() =>
      this.fetch("peaks", { wait: "0s", ...query }, signal),
    );
    lanes.push(reply.catch(() => {}));
    return reply;
  };
}

/** @type {(error: any) => Problem} */
export const problemOf = ({ code, detail, status }) =>
  detail
    ? { code, message: detail }
    : {
        code: "network",
        message: `The waveform service ${status ? `answered ${status}` : "could not be reached"}.`,
      };
