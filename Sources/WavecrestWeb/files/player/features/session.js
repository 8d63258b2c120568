// Gives the lock screen and headsets to the player that began to play last, and makes exclusive
// players pause each other.

export const [BACK_SECONDS, FORWARD_SECONDS] = [15, 30];

const system = navigator.mediaSession;
/** @type {Set<Session>} */
const sessions = new Set();
/** @type {Session | undefined} */
let holder;
/**
 * What a player last showed. Any other metadata is the page's, and the session is then left to it.
 * @type {MediaMetadata | null}
 */
let shown = null;

/** @param {Player} player */
const isExclusive = ({ options }) => options.exclusive ?? options.controls === "extended";

/** @implements {Feature} */
export default class Session {
  #names = "";

  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    sessions.add(this);
    if (!player.playback.media.paused) this.mediaChanged("play");
  }

  dispose() {
    sessions.delete(this);
    if (holder !== this) return;
    holder = undefined;
    if (!system || system.metadata !== shown) return;
    system.metadata = shown = null;
    system.setPositionState();
    for (const [action] of this.#actions) system.setActionHandler(action, null);
  }

  /** @returns {[MediaSessionAction, MediaSessionActionHandler | null][]} */
  get #actions() {
    const { player } = this;
    const starts = player.feature("chapters")?.chapters?.map(({ start }) => start) ?? [];
    // As on a CD player, "previous" first goes back to the start of the chapter that is playing.
    const previous = () => player.seek(starts.filter((at) => at < player.time - 3).pop() ?? 0);
    const next = () => player.seek(starts.find((at) => at > player.time + 0.01) ?? player.time);
    return [
      ["play", () => player.playback.media.paused && player.toggle()],
      ["pause", () => player.playback.media.pause()],
      ["seekbackward", (to) => player.seek(player.time - (to.seekOffset || BACK_SECONDS))],
      ["seekforward", (to) => player.seek(player.time + (to.seekOffset || FORWARD_SECONDS))],
      ["seekto", (to) => player.seek(to.seekTime ?? 0)],
      ["previoustrack", starts.length ? previous : null],
      ["nexttrack", starts.length ? next : null],
    ];
  }

  /** @param {string} type */
  mediaChanged(type) {
    const { player } = this;
    if (type === "play" && !player.playback.media.paused) {
      holder = this;
      this.#names = "";
      for (const { player: other } of isExclusive(player) ? sessions : []) {
        if (other.playback.media !== player.playback.media && isExclusive(other)) {
          other.playback.media.pause();
        }
      }
    }
    this.layout();
  }

  layout() {
    if (holder !== this || !system || (system.metadata && system.metadata !== shown)) return;
    const { options, playback, duration, time } = this.player;
    const playbackRate = playback.media.playbackRate || 1;
    if (duration)
      system.setPositionState({ duration, playbackRate, position: Math.min(time, duration) });
    const names = this.player.feature("tags")?.names;
    const artwork = options.artwork ? [{ src: options.artwork }] : [];
    const metadata = { ...names, title: names?.title || options.label || document.title, artwork };
    const text = JSON.stringify([metadata, this.player.feature("chapters")?.chapters]);
    if (text === this.#names) return;
    this.#names = text;
    system.metadata = shown = new MediaMetadata(metadata);
    for (const [action, handler] of this.#actions) system.setActionHandler(action, handler);
  }
}
