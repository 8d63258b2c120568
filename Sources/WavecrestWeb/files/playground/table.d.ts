// The service generates table.js from its Swift tables; see OptionTables.swift.

/** For each style, the options that have an effect with it. */
export const FIELDS: Record<string, Field[]>;
