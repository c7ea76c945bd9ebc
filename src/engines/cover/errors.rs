//! The limits of exact covers.

#[derive(Debug, thiserror::Error)]
pub enum Limit {
    #[error(
        "there are far too many solutions to count: {found} were found in a tiny part of the \
         search. `count(x, limit: n)` stops at n"
    )]
    Countless { found: u64 },
    #[error("the pieces can lie in too many places: those have over {most} cells in all")]
    Placements { most: usize },
}
