// Names that the core gives.

/** The running script has this name, so no other file can. */
export const SCRIPT = "script.puz";

/** The variable with the last entry's value. It is never listed among the declared puzzles. */
export const LAST_ENTRY = "_";
