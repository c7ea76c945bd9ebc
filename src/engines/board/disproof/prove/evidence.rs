//! What the methods have found, as lines.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::engines::board::disproof::lines::{Kind, Line, SEPARATOR, Word, written};
use crate::engines::board::find::narrow::{Mark, Sweep, TableId};
use crate::engines::board::find::subtours::Cut;
use crate::engines::board::graph::Vertex;
use crate::engines::sat::{Lemma, Literal};

const CELLS_PER_LINE: usize = 20;

/// The line that names the kind, and those after it.
pub type Evidence = Vec<Line>;

pub fn of(kind: Kind, lines: impl IntoIterator<Item = Line>) -> Evidence {
    [Line::new(Word::By(kind), [])].into_iter().chain(lines).collect()
}

pub fn cell_lines(kind: Kind, vertices: &[Vertex]) -> Evidence {
    let line = |chunk: &[Vertex]| Line::new(Word::Cells, chunk.iter().copied().map(written));
    of(kind, vertices.chunks(CELLS_PER_LINE).map(line))
}

pub fn sweep_lines(sweep: &Sweep) -> Evidence {
    let mut numbers: FxHashMap<TableId, i64> = FxHashMap::default();
    let mut lines = Vec::new();
    for ((id, operands, table), number) in sweep.needed_joins().into_iter().zip(1..) {
        // Any other table is an edge, whose id is its index.
        let operand = |id: TableId| numbers.get(&id).copied().unwrap_or(-(id as i64) - 1);
        lines.push(Line::new(Word::Join, operands.map(operand)));
        numbers.insert(id, number);

        for state in table.states() {
            let pairs = state.map(|(vertex, mark)| match mark {
                Mark::Full => [vertex, vertex],
                Mark::EndOfPathTo(end) => [vertex, end],
            });
            lines
                .push(Line::new(Word::State, pairs.filter(|[a, b]| a <= b).flatten().map(written)));
        }
    }
    of(Kind::Sweep, lines)
}

/// The lemmas' hints count the formula's clauses, then all the cuts, and then the lemmas. The cuts
/// that none of them cites are left out.
pub fn refutation_lines(kind: Kind, clauses: usize, cuts: &[Cut], lemmas: &[Lemma]) -> Evidence {
    let cut_ids = clauses..clauses + cuts.len();
    let hints = lemmas.iter().flat_map(|lemma| &lemma.hints).copied();
    let cited = hints.filter(|hint| cut_ids.contains(hint)).sorted_unstable().dedup().collect_vec();
    let number = |&hint: &usize| {
        let index = match cited.binary_search(&hint) {
            Ok(place) => clauses + place,
            Err(_) if hint < clauses => hint,
            Err(_) => hint - cuts.len() + cited.len(),
        };
        index as i64 + 1
    };

    let cut_lines = cited.iter().map(|id| {
        let Cut { from, others, .. } = &cuts[id - clauses];
        let [from, others] = [from, others].map(|list| list.iter().copied().map(written));
        Line::new(Word::Cut, from.chain([SEPARATOR]).chain(others))
    });
    let lemma_lines = lemmas.iter().map(|Lemma { clause, hints }| {
        let literals = clause.iter().copied().map(signed);
        Line::new(Word::Lemma, literals.chain([SEPARATOR]).chain(hints.iter().map(number)))
    });
    of(kind, cut_lines.chain(lemma_lines))
}

fn signed(literal: Literal) -> i64 {
    if literal.is_positive() { written(literal.variable()) } else { -written(literal.variable()) }
}
