//! What pieces are called in pictures, moves and messages.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::pieces::Piece;
use crate::engines::cover::tiling::customary_letter;

/// For the pieces of a list: a label for each kind, and no two alike.
///
/// A kind gets the letter that it is drawn in, or else its customary one. Where two want the same,
/// the smaller piece gets it in lower case. The rest get the letters that are left, then numbers.
pub fn of_kinds(pieces: &[Piece], kinds: &[usize]) -> Vec<String> {
    let firsts = pieces.iter().zip(kinds).unique_by(|&(_, kind)| kind).map(|it| it.0).collect_vec();

    // A letter in which different shapes are drawn, such as X, is only a mark.
    let uses = firsts.iter().filter_map(|piece| piece.letter).counts();
    let wish = |piece: &Piece| {
        piece.letter.filter(|letter| uses[letter] == 1).or_else(|| customary_letter(&piece.shape))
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
