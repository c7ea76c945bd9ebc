//! The rules, in three tiers. Each tier lists all that it can deduce from one filling.

use itertools::Itertools;

use super::deduction::{Deduction, Rule};
use super::filling::{Clash, Filling, Gap, Step};
use super::reach::{Choice, Ruler, Span, cells_by_step};
use crate::engines::board::graph::Vertex;

pub type Findings = Result<Vec<Deduction>, Clash>;

/// A gap of up to so many numbers can be taken in at a glance.
const SHORT_GAP: usize = 2;

/// Rules about a number whose neighbour in the tour is placed.
pub fn easy(filling: &Filling) -> Findings {
    if filling.missing() == 1 {
        let last = filling.missing_steps().zip(filling.empty_cells());
        return Ok(last
            .map(|(step, cell)| Deduction { step, cell, rule: Rule::LastCell })
            .collect());
    }

    let mut found = Vec::new();
    for step in filling.missing_steps() {
        let mut known = filling.beside(step).filter_map(|at| Some((at, filling.cell(at)?)));
        let Some((from, start)) = known.next() else { continue };
        let end = known.next().map(|(_, cell)| cell);

        let joins = |&cell: &Vertex| end.is_none_or(|end| filling.graph.has_edge(cell, end));
        let mut cells = filling.empty_neighbours(start).filter(joins);
        let cell = cells.next().ok_or(Clash::NoCellFor(step))?;
        if cells.next().is_none() {
            let rule = if end.is_some() { Rule::Between } else { Rule::OnlyMove { from } };
            found.push(Deduction { step, cell, rule });
        }
    }
    Ok(found)
}

/// Rules about a cell's neighbours, and about two numbers in a row.
pub fn medium(filling: &Filling, ruler: &mut Ruler) -> Findings {
    let mut found = Vec::new();
    let mut could_be_end = vec![false; filling.len()];
    for gap in filling.gaps() {
        let end = match (gap.before, gap.after) {
            (None, _) => Some(gap.first),
            (_, None) => Some(gap.last),
            _ => None,
        };
        if end.is_none() && gap.len() > SHORT_GAP {
            continue;
        }

        let spans = ruler.spans(filling, gap);
        match end {
            Some(end) => {
                for span in spans.iter().filter(|span| span.has(end)) {
                    could_be_end[span.cell as usize] = true;
                }
            }
            None => found.extend(only_cells(gap, &spans, Rule::ShortGap)?),
        }
    }

    let inner_cells = filling.empty_cells().filter(|&cell| !could_be_end[cell as usize]);
    found.extend(inner_cells.filter_map(|cell| two_ways_in(filling, cell)));
    Ok(found)
}

/// Rules that count moves across the board.
pub fn hard(filling: &Filling, ruler: &mut Ruler) -> Findings {
    let mut found = Vec::new();
    let mut spans_by_cell: Vec<Vec<Span>> = vec![Vec::new(); filling.len()];
    for gap in filling.gaps() {
        let spans = ruler.spans(filling, gap);
        found.extend(only_cells(gap, &spans, Rule::Reach)?);
        for span in spans {
            spans_by_cell[span.cell as usize].push(span);
        }
    }

    for cell in filling.empty_cells() {
        let spans = &spans_by_cell[cell as usize];
        found.extend(few_ways_in(filling, cell, spans).or_else(|| only_number(cell, spans)));
    }
    Ok(found)
}

/// The numbers of a gap that can reach just one cell.
fn only_cells(gap: Gap, spans: &[Span], rule: Rule) -> Findings {
    let mut found = Vec::new();
    for (choice, step) in cells_by_step(gap, spans).into_iter().zip(gap.first..) {
        match choice {
            Choice::Nothing => return Err(Clash::NoCellFor(step)),
            Choice::Only(cell) => found.push(Deduction { step, cell, rule }),
            Choice::Several => {}
        }
    }
    Ok(found)
}

/// For a cell that is no end of the tour, and so uses two ways.
fn two_ways_in(filling: &Filling, cell: Vertex) -> Option<Deduction> {
    let ways: [Vertex; 2] = filling.ways_in(cell).collect_array()?;
    let steps = ways.map(|way| filling.step(way));
    let (from, step) = match steps {
        [Some(from), Some(to)] if from.abs_diff(to) == 2 => (from, from.midpoint(to)),
        _ => {
            let only_side = |from: Step| Some((from, filling.open_sides(from).exactly_one().ok()?));
            steps.into_iter().flatten().find_map(only_side)?
        }
    };
    Some(Deduction { step, cell, rule: Rule::TwoWaysIn { from } })
}

/// A cell with one or two ways in has two numbers to choose from, of which one may be out of reach.
fn few_ways_in(filling: &Filling, cell: Vertex, spans: &[Span]) -> Option<Deduction> {
    let can_hold = |&step: &Step| spans.iter().any(|span| span.has(step));
    let mut ends = [0, filling.len() - 1].into_iter().filter(can_hold);

    match filling.ways_in(cell).take(3).count() {
        1 => Some(Deduction { step: ends.exactly_one().ok()?, cell, rule: Rule::DeadEnd }),
        2 if ends.next().is_none() => {
            filling.ways_in(cell).filter_map(|way| filling.step(way)).find_map(|from| {
                let step = filling.open_sides(from).filter(can_hold).exactly_one().ok()?;
                Some(Deduction { step, cell, rule: Rule::WhichSide { from } })
            })
        }
        _ => None,
    }
}

fn only_number(cell: Vertex, spans: &[Span]) -> Option<Deduction> {
    let step = spans.iter().flat_map(|span| span.steps()).exactly_one().ok()?;
    Some(Deduction { step, cell, rule: Rule::OnlyNumber })
}
