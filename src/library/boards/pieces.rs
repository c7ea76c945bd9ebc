//! Pieces, by name or as leapers.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::faults::BoardFault;
use crate::engines::board::Leap;
use crate::library::prelude::*;
use crate::runtime::builtins::choose;

const PIECES: [(&str, &[Leap]); 7] = [
    ("knight", &[[1, 2]]),
    ("camel", &[[1, 3]]),
    ("zebra", &[[2, 3]]),
    ("giraffe", &[[1, 4]]),
    ("antelope", &[[3, 4]]),
    ("king", &[[0, 1], [1, 1]]),
    ("wazir", &[[0, 1]]),
];

pub struct Piece(pub BTreeSet<Leap>);

impl Piece {
    pub fn knight() -> Self {
        Self(PIECES[0].1.iter().copied().collect())
    }
}

impl FromValue for Piece {
    const CHOICES: &'static [&'static str] =
        &["knight", "camel", "zebra", "giraffe", "antelope", "king", "wazir"];

    fn from_value(value: Value, meter: &mut Meter) -> Outcome<Self> {
        let parts = if value.is_listlike() {
            Vec::from_value(value.clone(), meter)?
        } else {
            vec![value.clone()]
        };
        let mut leaps = BTreeSet::new();
        for (index, part) in parts.iter().enumerate() {
            read_leaps(part, &mut leaps, meter).map_err(|fault| fault.at_item(index))?;
        }
        if leaps.is_empty() {
            Err(Fault::expected("at least one piece", &value))
        } else {
            Ok(Self(leaps))
        }
    }
}

pub fn read_leaps(piece: &Value, leaps: &mut BTreeSet<Leap>, meter: &mut Meter) -> Outcome<()> {
    let Value::Map(map) = piece else {
        if piece.is_number() {
            return Err(Fault::expected("a piece", piece).hint("write a leaper as `leaper(1, 2)`"));
        }
        leaps.extend(PIECES[choose(piece, "piece", Piece::CHOICES)?].1);
        return Ok(());
    };
    match Vec::<Length>::from_value(map.field("leaper").cloned().into(), meter).as_deref() {
        Ok(&[Length(0), Length(0)]) => Err(BoardFault::StillLeaper.into()),
        Ok(&[Length(a), Length(b)]) => {
            leaps.insert([a.min(b), a.max(b)]);
            Ok(())
        }
        _ => Err(Fault::expected("a piece", piece)),
    }
}

/// The name of a piece, for captions.
pub fn piece_name(leaps: &BTreeSet<Leap>) -> String {
    match PIECES.iter().find(|(_, known)| leaps.iter().eq(*known)) {
        Some((name, _)) => (*name).to_owned(),
        None => {
            let leaps = leaps.iter().map(|[a, b]| format!("({a}, {b})")).join("+");
            format!("{leaps} leaper")
        }
    }
}
