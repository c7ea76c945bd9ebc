//! Pictures. `figures` turn engine results into a scene, `layout` turns a scene into a drawing of
//! plain shapes, and `formats` write one or the other. Only `figures` know the engines. A `document`
//! puts drawings and text on pages.

pub mod chart;
pub mod document;
mod drawing;
mod errors;
pub mod figures;
pub mod font;
pub mod formats;
pub mod layout;
mod mosaic;
mod scene;
mod tiles;

pub use drawing::{Colour, Drawing};
pub use mosaic::Mosaic;
pub use scene::*;
pub use tiles::{PaintedTile, Tiles};
