//! Small tools that several rooms need. None knows of puzzles, scripts or the system.

pub mod hash;
pub mod mex;
pub mod order;
pub mod quad;
pub mod random;
pub mod shuffle;
pub mod stack;
pub mod text;
pub mod union_find;
pub mod wrap;
