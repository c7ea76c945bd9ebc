//! What pieces are called in pictures, moves and messages.

use itertools::Itertools;
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::pieces::Piece;
use crate::engines::cover::tiling::{Shape, customary_letter};

/// A wider label is shortened in pictures.
const WIDEST_SHORT: usize = 2;

/// The mirror images of the tetrominoes L and S.
const MIRRORED: [(char, [[i32; 2]; 4]); 2] =
    [('J', [[0, 0], [1, 0], [1, 1], [1, 2]]), ('Z', [[0, 0], [0, 1], [1, 1], [1, 2]])];

/// For the pieces of a list: a label for each kind, and no two alike.
///
/// A kind gets the letter that it is drawn in, or else its customary one. Where two want the same,
/// the smaller piece gets it in lower case. The rest get the letters that are left, then numbers.
pub fn of_kinds(pieces: &[Piece], kinds: &[usize], is_one_sided: bool) -> Vec<String> {
    let firsts = pieces.iter().zip(kinds).unique_by(|&(_, kind)| kind).map(|it| it.0).collect_vec();

    // A letter in which different shapes are drawn, such as X, is only a mark.
    let uses = firsts.iter().filter_map(|piece| piece.letter).counts();
    let wish = |piece: &Piece| {
        let drawn = piece.letter.filter(|letter| uses[letter] == 1);
        let mirrored = || mirrored_letter(&piece.shape).filter(|_| is_one_sided);
        drawn.or_else(mirrored).or_else(|| customary_letter(&piece.shape))
    };

    let mut taken = FxHashSet::default();
    let mut labels = vec![None; firsts.len()];
    let by_size =
        (0..firsts.len()).sorted_by_key(|&kind| std::cmp::Reverse(firsts[kind].shape.area()));
    for kind in by_size {
        let spellings = wish(firsts[kind]).into_iter().flat_map(|it| [it, it.to_ascii_lowercase()]);
        labels[kind] = spellings.map(String::from).find(|label| taken.insert(label.clone()));
    }

    let letters = ('A'..='Z').chain('a'..='z').map(String::from);
    let numbers = (1_u64..).map(|number| number.to_string());
    let mut spare = letters.chain(numbers).filter(|label| !taken.contains(label));
    labels.into_iter().filter_map(|label| label.or_else(|| spare.next())).collect()
}

/// For each name, one that fits into a cell: itself, or else its initial, another of its letters,
/// a spare letter or a number. What is made up differs from all others in any letter case.
pub fn shortened(names: &[String]) -> Vec<String> {
    let is_short = |name: &str| (1..=WIDEST_SHORT).contains(&name.trim().width());
    let mut taken: FxHashSet<String> = names.iter().map(|it| it.trim().to_lowercase()).collect();
    let mut is_new = |label: &String| taken.insert(label.to_lowercase());
    let mut labels =
        names.iter().map(|it| is_short(it).then(|| it.trim().to_owned())).collect_vec();

    // All get the chance of their initial before any takes a later letter.
    for reach in [1, usize::MAX] {
        for (label, name) in labels.iter_mut().zip(names).filter(|(label, _)| label.is_none()) {
            let letters = name.chars().filter(|it| it.is_alphanumeric()).take(reach);
            *label = letters.map(|it| it.to_uppercase().to_string()).find(&mut is_new);
        }
    }

    let numbers = (1_u64..).map(|number| number.to_string());
    let mut spare = ('A'..='Z').map(String::from).chain(numbers).filter(is_new);
    labels.into_iter().filter_map(|label| label.or_else(|| spare.next())).collect()
}

/// The shape, or its mirror image if that is the one which its letter is named after.
pub fn in_customary_hand(shape: Shape) -> Shape {
    if mirrored_letter(&shape).is_none() {
        return shape;
    }
    Shape::new(shape.points().iter().map(|&[row, column, _]| [row, -column, 0]))
}

fn mirrored_letter(shape: &Shape) -> Option<char> {
    let turned = |shape: &Shape| {
        Some(Shape::new(shape.points().iter().map(|&[row, column, _]| [column, -row, 0])))
    };
    let is_a_turn_of = |points: [[i32; 2]; 4]| {
        let known = Shape::new(points.map(|[row, column]| [row, column, 0]));
        std::iter::successors(Some(known), turned).take(4).any(|it| it == *shape)
    };
    let found = MIRRORED.iter().find(|&&(_, points)| shape.area() == 4 && is_a_turn_of(points));
    found.map(|&(letter, _)| letter)
}
