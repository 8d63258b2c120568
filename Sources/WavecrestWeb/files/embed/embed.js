// The embed page: starts at the time in its address, and shows the title once the tags have come.
import "../player.js";
import { parseTime } from "../player/time.js";

const player = /** @type {PlayerElement} */ (document.querySelector("wavecrest-player"));
const heading = /** @type {HTMLElement} */ (document.querySelector("h1"));

/** Moves the playhead for `#t=65`, `#t=1:05` or `#t=1m5s`. */
function cue() {
  const [text] = (new URLSearchParams(location.hash.slice(1)).get("t") ?? "").split(",");
  const units = text.match(/^(?=.)(?:(\d+)h)?(?:(\d+)m)?(?:([\d.]+)s)?$/);
  const time = parseTime(
    units
      ?.slice(1)
      .map((part = "0") => part)
      .join(":") ?? text,
  );
  if (!(time >= 0)) return;
  player.removeAttribute("time");
  player.setAttribute("time", `${time}`);
}

cue();
addEventListener("hashchange", cue);

// The service knows the title of stored audio. For a URL it does not wait for the download.
player.addEventListener("loadedtags", (event) => {
  const { title } = /** @type {CustomEvent<Tags>} */ (event).detail;
  if (!title || !heading.className) return;
  document.title = heading.textContent = title;
  heading.className = "";
});
