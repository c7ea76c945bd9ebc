//! Tilings against a plain twin, on seeded random puzzles.

use std::collections::BTreeSet;
use std::rc::Rc;

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::shape::Point;
use super::*;
use crate::budget::Budget;
use crate::common::random::Draw;

type Tiling = BTreeSet<Vec<Cell>>;

/// The plain twin: every set of free cells with the first one is offered to the checker.
fn plain(rules: &Rules, free: &[Cell], laid: &mut Vec<Placement>, all: &mut Vec<Vec<Placement>>) {
    let meter = &mut Budget::default().meter();
    let pieces = |kind| rules.kind_of_piece.iter().filter(|&&own| own == kind).count();
    let Some((&first, others)) = free.split_first() else { return all.push(laid.clone()) };
    let areas = rules.shapes.iter().map(Shape::area).unique();
    for rest in areas.flat_map(|area| others.iter().copied().combinations(area - 1)) {
        let cells = [vec![first], rest].concat();
        for kind in kinds_with_cells(rules, &cells, meter).unwrap() {
            if rules.repeats || laid.iter().filter(|it| it.kind == kind).count() < pieces(kind) {
                let left = free.iter().copied().filter(|cell| !cells.contains(cell)).collect_vec();
                laid.push(Placement { cells: cells.clone(), kind });
                plain(rules, &left, laid, all);
                laid.pop();
            }
        }
    }
}

/// The least of the pictures that turning the flat board over and round makes of a tiling.
fn least_picture(region: &Region, tiling: &[Placement]) -> Tiling {
    let low = |points: &[Point]| [0, 1].map(|axis| points.iter().map(|it| it[axis]).min().unwrap());
    let points = region.cells().map(|cell| region.point(cell)).collect_vec();
    let pictures =
        iproduct!([false, true], [1, -1], [1, -1]).filter_map(|(swaps, down, across)| {
            let turn = |[r, c, _]: Point| {
                if swaps { [c * down, r * across, 0] } else { [r * down, c * across, 0] }
            };
            let [from, to] = [low(&points.iter().copied().map(turn).collect_vec()), low(&points)];
            let image = |&cell: &Cell| {
                let [row, column, _] = turn(region.point(cell));
                region.cell_at([row - from[0] + to[0], column - from[1] + to[1], 0])
            };
            let piece = |it: &Placement| it.cells.iter().map(image).sorted().collect::<Option<_>>();
            tiling.iter().map(piece).collect::<Option<Tiling>>()
        });
    pictures.min().unwrap()
}

fn random_rules(random: &mut Rng, shapes: &[Shape]) -> Rules {
    let size =
        random.pick([[2, 4, 1], [3, 3, 1], [3, 4, 1], [2, 5, 1], [1, 6, 1], [2, 2, 2]]).unwrap();
    let wraps = [random.u8(..10) == 0, random.u8(..6) == 0, false];
    let mut has = vec![true; size.iter().product()];
    for _ in 0..random.u8(..3) {
        let hole = random.index(has.len());
        let opposite = has.len() - 1 - hole;
        has[hole] = false;
        has[opposite] &= random.bool();
    }

    let region = Region { size, wraps, has };
    let repeats = random.bool();
    let to_spare = if random.bool() { 0 } else { random.index(16) };
    let mut area_left =
        if repeats { random.index(9) + 2 } else { region.cells().count() + to_spare };
    let mut pieces = Vec::new();
    while area_left > 0 {
        let fitting = shapes.iter().filter(|shape| shape.area() <= area_left).collect_vec();
        let piece = random.pick(fitting).unwrap();
        area_left -= piece.area();
        pieces.push(piece.moved(random.pick(shape::Motion::all(false)).unwrap()));
    }
    Rules::new(region, &pieces, repeats, random.bool(), &mut Budget::default().meter()).unwrap()
}

#[test]
fn counts_and_lists_agree_with_the_plain_twin() {
    let meter = &mut Budget::default().meter();
    let shapes = [1, 2, 2, 3, 4].map(|cells| polyominoes(cells, meter).unwrap()).concat();
    let mut solvable = 0;
    for seed in 0..500 {
        let rules = Rc::new(random_rules(&mut Rng::with_seed(seed), &shapes));
        let region = &rules.region;
        if region.wraps.contains(&true) && region.cells().count() > 8 {
            continue;
        }
        let mut expected = Vec::new();
        plain(&rules, &region.cells().collect_vec(), &mut Vec::new(), &mut expected);
        expected.sort();

        let [all, distinct] = [false, true].map(|is_distinct| {
            let Outlook::Open(task) = outlook(rules.clone(), Vec::new(), meter).unwrap() else {
                return Vec::new();
            };
            let counted = count(&task, is_distinct, None, meter).unwrap();
            let limited = count(&task, is_distinct, Some(&3_u8.into()), meter).unwrap();
            let mut tilings = Tilings::new(*task, is_distinct, meter).unwrap();
            let listed = std::iter::from_fn(|| tilings.next(meter).unwrap()).sorted().collect_vec();
            assert_eq!(
                [counted, limited],
                [listed.len(), listed.len().min(3)].map(Into::into),
                "{seed}"
            );
            listed
        });
        assert_eq!(all, expected, "seed {seed}");
        solvable += usize::from(!all.is_empty());

        if !region.is_solid() && !region.wraps.contains(&true) {
            let classes = all.iter().map(|tiling| least_picture(region, tiling)).unique().count();
            assert_eq!(distinct.len(), classes, "seed {seed}");
        }
    }
    assert!(solvable > 150);
}

#[test]
fn the_free_polyominoes_have_their_known_numbers_and_letters() {
    let meter = &mut Budget::default().meter();
    let all = (1..=8).map(|cells| polyominoes(cells, meter).unwrap()).collect_vec();
    assert_eq!(all.iter().map(Vec::len).collect_vec(), [1, 1, 2, 5, 12, 35, 108, 369]);
    assert_eq!(all.iter().flatten().filter_map(customary_letter).join(""), "ILOSTFILNPTUVWXYZ");
}
