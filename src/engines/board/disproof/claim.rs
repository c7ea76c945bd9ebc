//! The first lines of a disproof, which say what it is about.

use flate2::Crc;

use super::lines::{Line, Word, written};
use crate::engines::board::problem::Problem;
use crate::engines::board::{Demand, Text, Turn, fold_case};

/// The moves, by their number and a checksum.
pub fn board_line(problem: &Problem) -> Line {
    let mut crc = Crc::new();
    for end in problem.graph.edges().flatten() {
        crc.update(&end.to_le_bytes());
    }
    let [cells, moves] = [problem.len(), problem.graph.edge_count()].map(|count| count as i64);
    Line::new(Word::Board, [cells, moves, crc.sum().into()])
}

/// A line for each condition of the demand.
pub fn condition_lines(problem: &Problem) -> Vec<Line> {
    let Demand { closed, symmetry, texts, .. } = &problem.demand;
    let closed = closed.map(|closed| Line::new(if closed { Word::Closed } else { Word::Open }, []));
    let pins =
        problem.pins().map(|(step, at)| Line::new(Word::Pin, [step as i64 + 1, written(at)]));
    let turn = symmetry.map(|turn| Line::new(Word::Turn, [if turn == Turn::Half { 2 } else { 4 }]));
    let texts = (!texts.is_empty()).then(|| Line::new(Word::Texts, [checksum_of_texts(problem)]));
    closed.into_iter().chain(pins).chain(turn).chain(texts).collect()
}

/// Adds to the claim the condition that one of the problem's own lines stands for.
pub fn adopt(claim: &mut Demand, line: &Line, problem: &Problem) {
    let asked = &problem.demand;
    match line.word {
        Word::Pin => claim.pins.extend(asked.pins.get_key_value(&(line.values[0] as u64 - 1))),
        Word::Turn => claim.symmetry = asked.symmetry,
        Word::Texts => claim.texts = asked.texts.clone(),
        _ => claim.closed = asked.closed,
    }
}

/// It covers the labels too. Folded text has none of the characters that part the items.
fn checksum_of_texts(problem: &Problem) -> i64 {
    let mut crc = Crc::new();
    let mut add = |text: &str, end: &str| crc.update((fold_case(text) + end).as_bytes());
    for cell in problem.cells.iter() {
        add(problem.board.labels.get(cell).map_or("", String::as_str), ",");
    }
    for text in &problem.demand.texts {
        match text {
            Text::Exactly(whole) => add(whole, "."),
            Text::AnyRunOf(words) => {
                for word in words {
                    add(word, " ");
                }
            }
        }
    }
    crc.sum().into()
}
