import { barsStyle } from "../bar-row.js";

/** Bars centred on the midline. */
export default barsStyle({ count: 100, spacing: 2, least: 2 });
