//! Text, tables and drawings on pages.
