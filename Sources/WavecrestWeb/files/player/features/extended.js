// `controls="extended"`: a title above the waveform, and a row of controls below it.
import { add, addStyle } from "../controls.js";
import { formatTime } from "../time.js";
import { addIcon, iconButton } from "./icons.js";
import { BACK_SECONDS, FORWARD_SECONDS } from "./session.js";

const SPEEDS = [0.5, 0.75, 1, 1.25, 1.5, 1.75, 2];

// The frame wraps into three rows. A menu is the browser's own <select>, laid unseen over its face,
// because that can open beyond the edge of an iframe and suits every phone.
addStyle(`
[part].extended{flex-wrap:wrap;align-content:space-between;gap:0 4px;container-type:inline-size}
.extended>[part]{order:4}
.extended>[part=heading]{order:0;flex:1 1 0;min-width:0;height:22px;font-size:15px;line-height:22px;
white-space:nowrap;overflow:hidden;text-overflow:ellipsis}
[part=title]{font-weight:600}
[part=subtitle]{font-size:13px;margin-inline-start:8px}
.extended>[part=time]{order:1;display:flex;padding-inline-start:8px;line-height:22px}
.extended [part=duration]::before{content:"/";margin:0 4px}
.extended>[part=stage]{order:2;flex:0 0 100%;box-sizing:border-box;height:calc(100% - 76px)}
.extended>[part=back]{order:3}
.extended>:is(button:not([part~=button]),.menu){position:relative;display:flex;align-items:center;
justify-content:center;gap:6px;box-sizing:border-box;min-width:36px;height:36px;padding:0 6px;border:0;
border-radius:18px;background:none;color:inherit;font-size:13px}
.extended>:is(button:not([part~=button]),.menu):hover{background:#8883}
.extended>.menu:has(:focus-visible){outline:2px solid var(--c)}
.extended>*>svg{flex:none;width:22px;height:22px}
.extended>[part]:is([part=back],[part=forward]){padding:0}
:is([part=back],[part=forward])>svg{width:30px;height:30px}
:is([part=back],[part=forward])>span{position:absolute;padding-top:2px;font-size:10px;font-weight:700}
[dir=rtl]>:is([part=back],[part=forward])>svg{scale:-1 1}
.menu select{position:absolute;inset:0;width:100%;height:100%;opacity:0;cursor:pointer;font-size:16px}
.menu span{overflow:hidden;white-space:nowrap;text-overflow:ellipsis}
.extended>[part=chapter-list]{flex:1 1 0;max-width:max-content}
.extended>[part=speed]{margin-inline-start:auto;font-weight:600}
[part=volume]{width:80px;height:24px;margin:0;appearance:none;cursor:pointer;--to:right;color:inherit;
background:linear-gradient(to var(--to),currentColor var(--v),#8886 0) center/100% 3px no-repeat}
[dir=rtl]>[part=volume]{--to:left}
[part=volume]::-webkit-slider-thumb{appearance:none;width:12px;height:12px;border-radius:50%;background:currentColor}
[part=volume]::-moz-range-thumb{width:12px;height:12px;border:0;border-radius:50%;background:currentColor}
@container (width<480px){[part=chapter-list] span{display:none}[part=volume]{width:56px}}
@container (width<340px){[part=volume]{width:40px}
.extended>[part]:is(button:not([part~=button]),.menu){min-width:32px;padding:0}}`);

/** A <select> with a face of our own. */
class Menu {
  /** @type {unknown} */ #listed;

  /** @param {string} part @param {string} label @param {Node} parent */
  constructor(part, label, parent) {
    this.box = add("div", part, parent);
    this.box.className = "menu";
    this.face = this.box.appendChild(document.createElement("span"));
    this.face.ariaHidden = "true";
    this.select = this.box.appendChild(document.createElement("select"));
    this.select.ariaLabel = this.select.title = label;
  }

  /**
   * Changes only what differs, since any change would disturb a menu that is open.
   * @param {string[]} items
   * @param {number} index
   * @param {string} face
   */
  show(items, index, face) {
    const listed = JSON.stringify(items);
    if (listed !== this.#listed)
      this.select.replaceChildren(...items.map((text) => new Option(text)));
    this.#listed = listed;
    if (this.select.selectedIndex !== index) this.select.selectedIndex = index;
    if (this.face.textContent !== face) this.face.textContent = face;
  }
}

/** @implements {Feature} */
export default class Extended {
  #speeds = SPEEDS;
  /** @type {HTMLElement[]} */ #elements;
  #player;

  /** @param {Player} player */
  constructor(player) {
    this.#player = player;
    const { frame } = player.controls;
    this.heading = add("div", "heading", frame);
    this.title = add("span", "title", this.heading);
    this.subtitle = add("span", "subtitle", this.heading);
    const back = this.#addSkip("back", `Back ${BACK_SECONDS} seconds`, -BACK_SECONDS);
    const forward = this.#addSkip("forward", `Forward ${FORWARD_SECONDS} seconds`, FORWARD_SECONDS);
    this.list = new Menu("chapter-list", "Chapter", frame);
    addIcon("chapters", this.list.box);
    this.list.box.append(this.list.face);
    this.list.select.onchange = () =>
      player.seek(this.#chapters[this.list.select.selectedIndex].start);
    this.speed = new Menu("speed", "Speed", frame);
    this.speed.select.onchange = () => {
      player.playback.media.playbackRate = this.#speeds[this.speed.select.selectedIndex];
    };
    this.mute = iconButton("mute", "Mute", frame);
    this.unmute = iconButton("unmute", "Unmute", frame);
    this.mute.onclick = () => this.#setMuted(true);
    this.unmute.onclick = () => this.#setMuted(false);
    this.volume = add("input", "volume", frame);
    Object.assign(this.volume, { type: "range", step: 5, ariaLabel: "Volume" });
    this.volume.oninput = () => {
      Object.assign(player.playback.media, {
        volume: this.volume.valueAsNumber / 100,
        muted: false,
      });
    };
    const { heading, list, speed, mute, unmute, volume } = this;
    this.#elements = [heading, back, forward, list.box, speed.box, mute, unmute, volume];
    this.layout();
  }

  dispose() {
    for (const element of this.#elements) element.remove();
  }

  get #chapters() {
    return this.#player.feature("chapters")?.chapters ?? [];
  }

  /** @param {string} name @param {string} label @param {number} seconds */
  #addSkip(name, label, seconds) {
    const player = this.#player;
    const button = iconButton(name, label, player.controls.frame);
    button.appendChild(document.createElement("span")).append(`${Math.abs(seconds)}`);
    button.onclick = () => player.seek(player.time + seconds);
    return button;
  }

  /** @param {boolean} muted */
  #setMuted(muted) {
    const { media } = this.#player.playback;
    media.muted = muted;
    if (!muted && !media.volume) media.volume = 1;
    this.layout();
    (muted ? this.unmute : this.mute).focus();
  }

  mediaChanged() {
    this.layout();
  }

  /** A seek before the sound has loaded brings no event from the media element. */
  tick() {
    if (this.#player.playback.media.paused) this.layout();
    return false;
  }

  layout() {
    const player = this.#player;
    const { options, controls, playback, time } = player;
    const { playbackRate, volume, muted } = playback.media;
    const isOn = options.controls === "extended";
    const hasSound = isOn && !controls.button.hidden;
    const isSilent = muted || !volume;
    for (const element of this.#elements) {
      const isShown = {
        heading: isOn,
        "chapter-list": isOn && this.#chapters.length > 0,
        mute: hasSound && !isSilent,
        unmute: hasSound && isSilent,
      }[element.part.value];
      element.hidden = !(isShown ?? hasSound);
    }

    const { title = options.label ?? "", artist = "" } = player.feature("tags")?.names ?? {};
    if (this.title.textContent !== title) this.title.textContent = this.heading.title = title;
    if (this.subtitle.textContent !== artist) this.subtitle.textContent = artist;

    const current = player.feature("chapters")?.chapterAt?.(time);
    const index = current ? this.#chapters.indexOf(current) : -1;
    const titles = this.#chapters.map(({ title }, i) => title || `Chapter ${i + 1}`);
    const items = this.#chapters.map(({ start }, i) => `${formatTime(start)}\u2003${titles[i]}`);
    this.list.show(items, index, titles[index] ?? "Chapters");

    this.#speeds = [...new Set([...SPEEDS, playbackRate])].sort((a, b) => a - b);
    const speeds = this.#speeds.map((speed) => `${speed}×`);
    this.speed.show(speeds, this.#speeds.indexOf(playbackRate), `${playbackRate}×`);

    this.volume.valueAsNumber = muted ? 0 : Math.round(100 * volume);
    this.volume.style.setProperty("--v", `${this.volume.value}%`);
  }
}
