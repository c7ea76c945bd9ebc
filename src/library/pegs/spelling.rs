//! Moves as people write them: `A->C`, `ac`, `1-3`, `disc 1 from A to C`.

use itertools::Itertools;

use super::discs::WrittenDisc;
use super::moves::WrittenMove;
use crate::engines::pegs::Peg;
use crate::library::puzzles::answers::{Names, Reader, Sign};

/// All that the pegs of a puzzle may be called.
pub struct Spelling(Names);

/// Text that is no move.
pub struct NoMove {
    pub quoted: String,
    /// What keeps it from being one, if it has the form of a move.
    pub unknown_peg: Option<char>,
}

/// Two pegs, and whether an arrow or a word ties them to each other.
struct Pair {
    hop: [Peg; 2],
    is_tied: bool,
}

/// A move to show how one is written.
pub fn example(pegs: &[String]) -> String {
    format!("{}->{}", pegs[0], pegs[pegs.len() - 1])
}

impl Spelling {
    /// A peg also goes by its number from 1 and by its initial, where those can mean nothing else.
    pub fn new(pegs: &[String]) -> Self {
        let mut names: Names = pegs.iter().collect();
        let has_numbers = pegs.iter().any(|name| name.parse::<u64>().is_ok());
        let initial = |name: &String| name.to_lowercase().chars().take(1).collect::<String>();
        let have_own_initials = pegs.iter().map(initial).all_unique();

        for (index, name) in pegs.iter().enumerate() {
            if !has_numbers {
                names.add(&(index + 1).to_string(), index);
            }
            if have_own_initials && name.starts_with(char::is_alphabetic) {
                names.add(&initial(name), index);
            }
        }
        Self(names)
    }

    /// Reads on to the next moves, of which the first has the number `upcoming`. There are none at
    /// the end of the text.
    pub fn next_moves(
        &self,
        reader: &mut Reader,
        upcoming: u64,
    ) -> Result<Vec<WrittenMove>, NoMove> {
        let mut disc = None;
        loop {
            if !reader.find_step(upcoming, |at| self.0.is_at(at)) {
                return Ok(Vec::new());
            }
            if !self.take_disc(reader, &mut disc) && !self.skip_number(reader, upcoming) {
                break;
            }
        }

        let start = *reader;
        let hops = match self.take_pair(reader) {
            Some(pair) => Some(vec![pair.hop]),
            None if !self.0.is_at(start) => self.take_glued(reader),
            None => None,
        };
        let hops = hops.ok_or_else(|| NoMove {
            quoted: start.quote(*reader),
            unknown_peg: self.unknown_peg(start),
        })?;
        Ok(hops.into_iter().map(|hop| WrittenMove { hop, disc: disc.take() }).collect())
    }

    /// The `D` of `BD`, `B->D` or `D to B`, if there is no such peg.
    fn unknown_peg(&self, mut reader: Reader) -> Option<char> {
        let mut written = reader.take()?.text.to_owned();
        if written.chars().count() == 1 {
            while reader.take_if(|token| token.is_joint()).is_some() {}
            written += reader.take()?.text;
        }

        let ends: [char; 2] = written.chars().collect_array()?;
        let are_alike =
            ends.iter().all(|c| c.is_alphabetic()) || ends.iter().all(char::is_ascii_digit);
        let is_unknown = |end: &char| !self.0.is_at(Reader::new(&end.to_string()));
        ends.into_iter().filter(is_unknown).exactly_one().ok().filter(|_| are_alike)
    }

    /// Reads `disc 2`. In brackets it is a remark on the move before, and is dropped.
    fn take_disc(&self, reader: &mut Reader, disc: &mut Option<WrittenDisc>) -> bool {
        if self.0.is_at(*reader)
            || reader.take_if(|word| word.is_one_of(&["disc", "disk"])).is_none()
        {
            return false;
        }

        let named = reader.take_if(|word| WrittenDisc::parse(word.text).is_some());
        let is_remark = reader.peek().is_some_and(|next| next.text == ")");
        *disc = named.filter(|_| !is_remark).and_then(|word| WrittenDisc::parse(word.text));
        true
    }

    /// Goes past the number in `3 A->C`, `3, A, C` and `1 from A to C`.
    fn skip_number(&self, reader: &mut Reader, upcoming: u64) -> bool {
        let mut after = *reader;
        let Some(number) = after.take().and_then(|word| word.number()) else { return false };
        after.take_if(|token| token.text == ",");
        let Some(next) = after.peek() else { return false };

        let is_move = |mut at: Reader| match self.take_pair(&mut at) {
            Some(pair) => pair.is_tied || next.number().is_none(),
            None => next.number().is_none() && self.take_glued(&mut at).is_some(),
        };
        let is_label = next.is_one_of(&["from"]) || (number == upcoming && is_move(after));
        if is_label {
            *reader = after;
        }
        is_label
    }

    /// On failure the reader stands at what is no peg.
    fn take_pair(&self, reader: &mut Reader) -> Option<Pair> {
        let from = self.0.take(reader)?;
        let after_first = *reader;

        let mut is_tied = false;
        let to = loop {
            if let Some(peg) = self.0.take(reader) {
                break peg;
            }
            let joint = reader.take_if(|token| token.is_joint() || token.sign == Sign::Minus)?;
            is_tied |= joint.sign != Sign::Pause;
        };

        // In `A, B->C` the second peg belongs to the next move.
        if !is_tied && reader.peek().is_some_and(|next| next.is_glued && next.sign == Sign::Link) {
            *reader = after_first;
            return None;
        }
        Some(Pair { hop: [from as Peg, to as Peg], is_tied })
    }

    /// `AC`, or several moves as one word.
    fn take_glued(&self, reader: &mut Reader) -> Option<Vec<[Peg; 2]>> {
        // `a2` is rather a square of a board.
        if !reader.peek()?.text.chars().map(|c| c.is_ascii_digit()).all_equal() {
            return None;
        }

        let mut after = *reader;
        let pegs = self.0.take_letters(&mut after).filter(|pegs| pegs.len() % 2 == 0)?;
        *reader = after;
        Some(pegs.into_iter().map(|peg| peg as Peg).tuples().map(|(a, b)| [a, b]).collect())
    }
}
