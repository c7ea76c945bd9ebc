// In characters.

export const LONGEST_TITLE = 120;
export const LONGEST_TASK = 2000;
