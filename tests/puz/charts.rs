//! Charts, in the terminal and in files.
