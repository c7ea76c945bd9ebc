//! `puz play` and `input`.
