//! Why there is no picture.

use dashu_int::UBig;

const TOO_LARGE: &str = "is too large for a useful picture";

/// Each `most` is the limit on the number before it.
#[derive(Debug, thiserror::Error)]
pub enum TooLarge {
    #[error("a board of {cells} cells {TOO_LARGE}; the most is {most}. Instead, {remedy}")]
    Board { cells: u64, most: u64, remedy: Remedy },
    #[error(
        "a puzzle of {discs} discs {TOO_LARGE}; the most is {most}. Instead, list it with `stacks`"
    )]
    Pegs { discs: usize, most: usize },
    #[error(
        "a plan of {moves} moves {TOO_LARGE}; the most is {most}. Instead, animate fewer discs, \
         or save one position as a still: `save(after(plan, k), \"x.svg\")`"
    )]
    Plan { moves: UBig, most: usize },
    #[error("a graph of {nodes} nodes is too large to draw. Instead, save it as .dot or .json")]
    Graph { nodes: usize },
    /// A graph that has no layout of its own.
    #[error(
        "a graph of {nodes} nodes is too large to draw; the most is {most}. Instead, save it as \
         .dot for a graph program, or as .json"
    )]
    GraphToPlace { nodes: usize, most: usize },
    #[error("a tiling of {cells} cells {TOO_LARGE}; the most is {most}. Instead, save it as .json")]
    Tiling { cells: usize, most: usize },
    #[error("a PDF may have at most {most} pages. Instead, save the document in parts")]
    Document { most: usize },
}

/// What would work for a board that is too large.
#[derive(Debug, thiserror::Error)]
pub enum Remedy {
    #[error("save it as a still, in .png, .svg or .pdf")]
    Still,
    #[error("draw it with `style: \"line\"`")]
    Line,
    #[error(
        "draw a smaller board, or save a part of the tour as data: \
         `save(take(t, 1000), \"t.csv\")`"
    )]
    Smaller,
}

#[derive(Debug, thiserror::Error)]
pub enum EncodingFailed {
    #[error("cannot make the picture: {0}")]
    Png(png::EncodingError),
    #[error("cannot make the picture: {0}")]
    Gif(gif::EncodingError),
    #[error("cannot make the PDF: {0}")]
    Pdf(String),
    #[error("cannot make the file: a font that it needs is damaged")]
    DamagedFont,
    #[error("cannot load the fonts: {0}")]
    NoFonts(std::io::Error),
}
