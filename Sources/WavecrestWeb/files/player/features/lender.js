// The `for` attribute: reports an id that names no media element, and waits for one to come.

/** @implements {Feature} */
export default class Lender {
  /** @type {Problem | null} */ #problem = null;
  #check = () => this.layout();
  #observer = new MutationObserver(this.#check);
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    // Check at once, since the stage does not call `layout` for a player that is far off screen.
    this.layout();
  }

  dispose() {
    this.#observer.disconnect();
    document.removeEventListener("readystatechange", this.#check);
    if (this.#problem && this.#player.notice === this.#problem) {
      this.#player.notice = null;
      this.#player.controls.update();
    }
    this.#problem = null;
  }

  layout() {
    const { host, options, playback } = this.#player;
    const root = /** @type {Document} */ (host.getRootNode());
    const named = host.isConnected && options.for ? root.getElementById(options.for) : undefined;
    if (named === undefined || named instanceof HTMLMediaElement) {
      this.dispose();
      if (named && named !== playback.media) this.#player.changed();
      return;
    }
    this.#observer.observe(root, { subtree: true, childList: true, attributeFilter: ["id"] });
    if (document.readyState === "loading") {
      document.addEventListener("readystatechange", this.#check);
    } else {
      const cause = named ? `is a <${named.localName}>` : "names no element";
      this.#report(
        `The for attribute must be the id of an <audio> or <video>, but "${options.for}" ${cause}.`,
      );
    }
  }

  /** @param {string} message */
  #report(message) {
    const player = this.#player;
    if (player.notice?.message === message) return;
    player.notice = this.#problem = { code: "invalid-option", message };
    player.controls.update();
    player.emit("error", this.#problem);
  }
}
