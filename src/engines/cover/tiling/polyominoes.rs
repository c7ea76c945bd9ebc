//! The free polyominoes, each grown from a smaller one.

use std::sync::LazyLock;

use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

use super::shape::{Motion, Shape};
use crate::budget::{Meter, Stop};

/// The tetrominoes, and the pentominoes as Golomb named them.
const LETTERS: [(char, &str); 17] = [
    ('I', "####"),
    ('L', "### #.."),
    ('O', "## ##"),
    ('S', ".## ##."),
    ('T', "### .#."),
    ('F', ".## ##. .#."),
    ('I', "#####"),
    ('L', "#### #..."),
    ('N', "##.. .###"),
    ('P', "## ## #."),
    ('T', "### .#. .#."),
    ('U', "#.# ###"),
    ('V', "#.. #.. ###"),
    ('W', "#.. ##. .##"),
    ('X', ".#. ### .#."),
    ('Y', ".#.. ####"),
    ('Z', "##. .#. .##"),
];

/// All of so many cells, at least 1: by their letters if they have any, else by their rows.
pub fn polyominoes(cells: usize, meter: &mut Meter) -> Result<Vec<Shape>, Stop> {
    let motions = Motion::all(false);
    let mut shapes = FxHashSet::from_iter([Shape::new([[0; 3]])]);
    for _ in 1..cells {
        let mut larger = FxHashSet::default();
        for shape in &shapes {
            meter.tick()?;
            larger.extend(grown(shape).map(|shape| shape.canonical(&motions)));
        }
        shapes = larger;
    }

    let mut shapes = shapes.into_iter().collect_vec();
    shapes.sort_by_cached_key(|shape| (customary_letter(shape), shape.clone()));
    Ok(shapes)
}

fn grown(shape: &Shape) -> impl Iterator<Item = Shape> {
    let points = shape.points();
    let beside = iproduct!(points, [[0, 1], [1, 0], [0, -1], [-1, 0]])
        .map(|(&[row, column, _], [down, across])| [row + down, column + across, 0]);
    let rim = beside.filter(|point| !points.contains(point)).sorted().dedup();
    rim.map(|point| Shape::new(points.iter().copied().chain([point])))
}

/// Of a tetromino or a pentomino, however it is turned.
pub fn customary_letter(shape: &Shape) -> Option<char> {
    static KNOWN: LazyLock<[(char, Shape); 17]> = LazyLock::new(|| {
        LETTERS.map(|(letter, rows)| {
            let points = rows.split(' ').zip(0..).flat_map(|(marks, row)| {
                marks.match_indices('#').map(move |(column, _)| [row, column as i32, 0])
            });
            (letter, Shape::new(points).canonical(&Motion::all(false)))
        })
    });

    let canonical = matches!(shape.area(), 4 | 5).then(|| shape.canonical(&Motion::all(false)))?;
    KNOWN.iter().find(|(_, known)| *known == canonical).map(|&(letter, _)| letter)
}
