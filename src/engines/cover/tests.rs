//! Each method against a plain twin, on seeded random problems.

use std::rc::Rc;

use dashu_int::UBig;
use fastrand::Rng;
use itertools::Itertools;

use super::matrix::{Draw, Matrix};
use super::restarts::Restarts;
use super::search::Search;
use super::turn::{Event, Lister, Turn};
use super::{Solutions, count, sweep};
use crate::budget::Budget;

/// The plain twin: each option in turn for the first item that is not covered.
fn plain(matrix: &Matrix, chosen: &mut Vec<u32>, all: &mut Vec<Vec<u32>>) {
    let covered = chosen.iter().flat_map(|&it| matrix.options.get(it)).copied().collect_vec();
    let Some(item) = (0..matrix.required as u32).find(|item| !covered.contains(item)) else {
        let mut drawn = vec![0; matrix.stocks.len()];
        for draw in chosen.iter().filter_map(|&option| matrix.draw(option)) {
            drawn[draw.stock as usize] += draw.amount;
        }
        let is_within_stocks = drawn.iter().zip(&matrix.stocks).all(|(drawn, has)| drawn <= has);
        return all.extend(is_within_stocks.then(|| chosen.iter().copied().sorted().collect()));
    };
    for (items, option) in matrix.options.iter().zip(0..) {
        if items.contains(&item) && !items.iter().any(|item| covered.contains(item)) {
            chosen.push(option);
            plain(matrix, chosen, all);
            chosen.pop();
        }
    }
}

/// Some have more options than can be packed, and some need several words for a state.
fn random_matrix(random: &mut Rng) -> Matrix {
    let is_large = random.u8(..16) == 0;
    let required = if is_large { random.u32(8..12) } else { random.u32(0..9) };
    let optional = if is_large { random.u32(0..400) } else { random.u32(0..4) };
    let mut matrix = Matrix::new(required as usize, optional as usize);
    matrix.stocks = (0..random.u8(..3)).map(|_| random.u32(1..5)).collect();

    let options = if is_large { random.u32(520..600) } else { random.u32(0..=3 * required) };
    for _ in 0..options {
        let length = if is_large { random.u8(5..9) } else { random.u8(1..4) };
        let mut items = (0..length).map(|_| random.u32(..required)).collect_vec();
        items.extend((0..2).map(|_| random.u32(..required + optional)).take(length as usize - 1));

        let stock = random.u32(..3);
        let supply = matrix.stocks.get(stock as usize);
        let draw = supply.map(|&supply| Draw { stock, amount: random.u32(1..=supply.min(2)) });
        matrix.add_drawing(&items.into_iter().unique().collect_vec(), draw);
    }
    matrix
}

/// In turns so short that the method is paused everywhere.
fn listed(lister: &mut dyn Lister, budget: &Budget) -> Vec<Vec<u32>> {
    let meter = &mut budget.meter();
    let mut all = Vec::new();
    loop {
        match lister.advance(&mut Turn::new(20, meter)).unwrap() {
            Event::Found => all.push(lister.solution().into_iter().sorted().collect()),
            Event::Exhausted => return all.into_iter().sorted().collect(),
            Event::Paused => {}
        }
    }
}

#[test]
fn every_method_agrees_with_the_plain_twin() {
    let budget = Budget::default();
    let meter = &mut budget.meter();
    let mut solvable = 0;
    for seed in 0..200 {
        let matrix = Rc::new(random_matrix(&mut Rng::with_seed(seed)));
        let mut expected = Vec::new();
        plain(&matrix, &mut Vec::new(), &mut expected);
        expected.sort();
        solvable += usize::from(!expected.is_empty());

        assert_eq!(listed(&mut Search::new(matrix.clone()), &budget), expected, "seed {seed}");
        assert_eq!(listed(&mut Restarts::new(matrix.clone()), &budget), expected, "seed {seed}");
        let mut descent = sweep::lister(&matrix, &budget).unwrap().unwrap();
        assert_eq!(listed(&mut *descent, &budget), expected, "seed {seed}");

        let mut counter = sweep::counter(&matrix, &budget).unwrap().unwrap();
        let turns = std::iter::repeat_with(|| counter.advance(&mut Turn::new(20, meter)).unwrap());
        assert_eq!(turns.flatten().next(), Some(expected.len().into()), "seed {seed}");

        for limit in [0_usize, 2, 101] {
            let counted = count(matrix.clone(), Some(&limit.into()), meter).unwrap();
            assert_eq!(counted, limit.min(expected.len()).into(), "seed {seed}");
        }
    }
    assert!(solvable > 50);
}

/// Each item is covered alone or with the next, so the counts are Fibonacci's numbers.
fn chain(length: u32) -> Rc<Matrix> {
    let mut matrix = Matrix::new(length as usize, 0);
    for item in 0..length {
        matrix.add(&[item]);
        if item > 0 {
            matrix.add(&[item - 1, item]);
        }
    }
    Rc::new(matrix)
}

#[test]
fn a_long_chain_is_counted_without_listing_and_solved_without_recursion() {
    let meter = &mut Budget::default().meter();
    let (_, fibonacci) = (0..500).fold((UBig::ZERO, UBig::ONE), |(a, b), _| (b.clone(), a + b));
    assert_eq!(count(chain(500), None, meter).unwrap(), fibonacci);

    let matrix = chain(100_000);
    let solution = Solutions::new(matrix.clone()).next(meter).unwrap().unwrap();
    let covered = solution.iter().flat_map(|&option| matrix.options.get(option)).copied();
    assert!(covered.sorted().eq(0..100_000));
}
