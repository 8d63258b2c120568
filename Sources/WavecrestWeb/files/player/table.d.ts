// The service generates table.js from its Swift tables; see OptionTables.swift.

/** The options of `waveform.svg` and `waveform.png`, by their names in camel case. */
export const OPTIONS: Record<string, Schema>;
/** The styles that have a script in styles/. */
export const STYLES: Record<string, StyleTraits>;
export const DEFAULT_STYLE: string;
