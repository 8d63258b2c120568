// Text on the canvas. Widths are the service's estimates, so that labels lie where it puts them.

/** @type {[RegExp, number][]} */
const ADVANCES = [
  [/[ijlIJ']/, 3],
  [/[ .,:;|]/, 3.4],
  [/[frt\-()[\]/!]/, 4.1],
  [/[csz]/, 5.5],
  [/[mwMW@%…]/, 10],
  [/[a-z0-9ß-ÿ]/, 6.4],
  [/[\u0300-\u036f]|[\u200b-\u200f]|[\ufe00-\ufe0f]/, 0],
  [/[\u0590-\u06ff]/, 6],
  [/[\u{1f000}-\u{1ffff}\u2600-\u27bf]/u, 13],
  [/[\u2e80-\u{10ffff}]/u, 10.2],
];

/** @param {string} letter */
const advance = (letter) => ADVANCES.find(([letters]) => letters.test(letter))?.[1] ?? 7.6;

/** @param {string} text */
export const textWidth = (text) => [...text].reduce((sum, letter) => sum + advance(letter), 0);

/**
 * One line, shortened with an ellipsis.
 * @param {string} label
 * @param {number} room
 */
export function fitted(label, room) {
  const text = label.replace(/[\p{Cc} \u2028\u2029]+/gu, " ").trim();
  if (textWidth(text) <= room) return text;
  let used = advance("…");
  const kept = [...text].filter((letter) => {
    used += advance(letter);
    return used <= room;
  });
  return kept.length ? `${kept.join("")}…` : "";
}

/**
 * Whether dark text reads better on it than light.
 * @param {string} color As `rgb(…)`.
 */
export function isLight(color) {
  const [red, green, blue] = color.match(/[\d.]+/g)?.map(Number) ?? [];
  return 0.299 * red + 0.587 * green + 0.114 * blue > 140;
}

/**
 * Centred on `x`, and never mirrored.
 * @type {(pen: Pen, frame: Frame, text: string, x: number, y: number) => void}
 */
export function write(pen, { rtl }, text, x, y) {
  pen.save();
  pen.font = "10px sans-serif";
  pen.textAlign = "center";
  pen.translate(x, y);
  if (rtl) pen.scale(-1, 1);
  pen.fillText(text, 0, 0);
  pen.restore();
}
