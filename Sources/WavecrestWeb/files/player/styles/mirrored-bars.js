export { mirroredBars as default } from "../bar-row.js";
