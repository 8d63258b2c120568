import { barsStyle } from "../bar-row.js";

/** One centred bar for each frequency band. features/live.js measures the bands. */
export default barsStyle({ count: 32, spacing: 3, least: 3 });
