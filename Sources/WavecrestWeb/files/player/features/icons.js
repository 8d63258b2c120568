// Buttons that show an icon. Each icon is a line drawing in a box of 24 × 24.
import { add } from "../controls.js";

const SPEAKER = "M4 9.5v5h3.5l4.5 4v-13l-4.5 4z";

/** @type {Record<string, string>} */
const ICONS = {
  back: "M4.7 7A9.2 9.2 0 1 1 2.8 13M4 2.5v5h5",
  forward: "M19.3 7A9.2 9.2 0 1 0 21.2 13M20 2.5v5h-5",
  mute: `${SPEAKER}M15.5 9a4.2 4.2 0 0 1 0 6M18.3 6.2a8.2 8.2 0 0 1 0 11.6`,
  unmute: `${SPEAKER}M16 9.5l5 5m0-5l-5 5`,
  chapters: "M9 6h11M9 12h11M9 18h11M4 6h.5M4 12h.5M4 18h.5",
  "play-selection": "M9 6.5v11l8.5-5.5zM11 10v4l3-2z",
  "loop-selection": "M5 11.5V11a3 3 0 0 1 3-3h11l-3-3M19 12.5v.5a3 3 0 0 1-3 3H5l3 3",
};

/** @type {(tag: string, parent: Node, attributes: Record<string, string>) => Node} */
function addSVG(tag, parent, attributes) {
  const node = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** @param {string} name @param {Node} parent */
export function addIcon(name, parent) {
  const svg = addSVG("svg", parent, { viewBox: "0 0 24 24", "aria-hidden": "true" });
  addSVG("path", svg, {
    d: ICONS[name],
    fill: "none",
    stroke: "currentColor",
    "stroke-width": "1.7",
    "stroke-linecap": "round",
    "stroke-linejoin": "round",
  });
}

/**
 * A button whose part and icon are both called `name`.
 * @type {(name: string, label: string, parent: Node) => HTMLButtonElement}
 */
export function iconButton(name, label, parent) {
  const button = add("button", name, parent);
  button.ariaLabel = button.title = label;
  addIcon(name, button);
  return button;
}
