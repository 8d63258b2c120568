import { barsStyle } from "../bar-row.js";

/** Bars that rise from the bottom. */
export default barsStyle({ count: 100, spacing: 2, least: 2, rising: true });
