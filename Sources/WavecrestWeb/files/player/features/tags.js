// Fetches the file's tags and chapters, after its peaks.
import { problemOf } from "../peaks.js";

/** @implements {Feature} */
export default class FileTags {
  /** @type {Series | undefined} */ file;
  /**
   * The token of the last request, or null before the first. A new token may bring the right.
   * @type {string | undefined | null}
   */
  #token = null;
  #work = new AbortController();
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
  }

  dispose() {
    this.#work.abort();
  }

  /** The attribute `label` comes before the file's own title. */
  get names() {
    const { title, artist, album } = this.file?.tags ?? {};
    return {
      title: this.#player.options.label || title || "",
      artist: artist ?? "",
      album: album ?? "",
    };
  }

  layout() {
    const { peaks, options } = this.#player;
    const canAsk = peaks.state === "loaded" && !peaks.overview?.given;
    if (canAsk && !this.file && options.token !== this.#token) this.#fetch();
  }

  async #fetch() {
    const { peaks, options, stage, emit } = this.#player;
    const { signal } = this.#work;
    this.#token = options.token;
    try {
      this.file = await peaks.fetch("peaks", { count: 1, tags: true }, signal);
      stage.invalidate();
      emit("loadedtags", { ...this.file.tags, chapters: this.file.chapters });
    } catch (error) {
      if (!signal.aborted) emit("detailerror", problemOf(error));
    }
  }
}
