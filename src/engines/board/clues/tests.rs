//! The rules and the puzzles against trying every move.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::engines::board::tests::{all_tours, meter, random_board};
use crate::engines::board::{Board, Cell, Demand, Method, count};

type Clues = BTreeMap<u64, Cell>;

fn pinned(clues: &Clues) -> Demand {
    Demand { pins: clues.clone(), ..Demand::default() }
}

fn grade(board: &Rc<Board>, clues: &Clues) -> Result<Difficulty, Clash> {
    difficulty(board, &pinned(clues), &mut meter()).unwrap()
}

fn fitting<'a>(tours: &'a [Vec<Cell>], clues: &Clues) -> Vec<&'a Vec<Cell>> {
    let fits = |tour: &&Vec<Cell>| clues.iter().all(|(&step, &cell)| tour[step as usize] == cell);
    tours.iter().filter(fits).collect()
}

fn some_of(tour: &[Cell], random: &mut Rng) -> Clues {
    let share = random.f64() * 0.6;
    (0..).zip(tour.iter().copied()).filter(|_| random.f64() < share).collect()
}

fn tier_of(rule: &str) -> Difficulty {
    match rule {
        "last cell" | "between" | "only move" => Difficulty::Easy,
        "two ways in" | "short gap" => Difficulty::Medium,
        _ => Difficulty::Hard,
    }
}

/// Seeded random boards that have tours, each with all of them.
fn boards(count: usize) -> impl Iterator<Item = (Rc<Board>, Vec<Vec<Cell>>)> {
    let mut random = Rng::with_seed(14);
    let with_tours = |board: Board| {
        let tours =
            all_tours(&board).filter(|tours| board.cell_count() > 0 && !tours.is_empty())?;
        Some((Rc::new(board), tours))
    };
    std::iter::repeat_with(move || random_board(&mut random)).filter_map(with_tours).take(count)
}

#[test]
fn each_deduction_holds_in_every_tour_and_the_grade_is_that_of_the_hardest() {
    let mut random = Rng::with_seed(1);
    let mut rules = BTreeSet::new();
    for (board, tours) in boards(120) {
        for _ in 0..30 {
            let clues = some_of(random.choice(&tours).unwrap(), &mut random);
            let made = deductions(&board, &pinned(&clues), &mut meter());
            let made = made.unwrap().unwrap();
            for tour in fitting(&tours, &clues) {
                assert!(
                    made.iter().all(|it| tour[it.number - 1] == it.cell),
                    "{board:?} {clues:?}"
                );
            }

            let is_full = (clues.len() + made.len()) as u64 == board.cell_count();
            let hardest = made.iter().map(|it| tier_of(it.rule)).max().unwrap_or(Difficulty::Easy);
            assert_eq!(
                grade(&board, &clues),
                Ok(if is_full { hardest } else { Difficulty::Search })
            );
            rules.extend(made.iter().map(|it| it.rule));
        }
    }
    assert_eq!(rules.len(), 9, "some rule was never tried: {rules:?}");
}

#[test]
fn a_further_clue_never_makes_a_puzzle_harder() {
    let mut random = Rng::with_seed(2);
    for (board, tours) in boards(120) {
        for _ in 0..30 {
            let tour = random.choice(&tours).unwrap();
            let mut clues = some_of(tour, &mut random);
            let before = grade(&board, &clues).unwrap();
            let step = random.usize(..tour.len());
            clues.insert(step as u64, tour[step]);
            assert!(grade(&board, &clues).unwrap() <= before, "{board:?} {clues:?} {step}");
        }
    }
}

#[test]
fn wrong_clues_get_no_grade_and_right_ones_no_clash() {
    let mut random = Rng::with_seed(3);
    for (board, tours) in boards(120) {
        for _ in 0..30 {
            let mut damaged = random.choice(&tours).unwrap().clone();
            let len = damaged.len();
            damaged.swap(random.usize(..len), random.usize(..len));
            let clues = some_of(&damaged, &mut random);
            let fitting = fitting(&tours, &clues).len();
            match grade(&board, &clues) {
                Err(_) => assert_eq!(fitting, 0),
                Ok(Difficulty::Search) => {}
                Ok(_) => assert_eq!(fitting, 1),
            }
        }
    }
}

/// Every set of clues from every tour, on a board small enough for that.
fn all_grades(board: &Rc<Board>, tours: &[Vec<Cell>]) -> BTreeSet<Difficulty> {
    let subsets = |tour: &Vec<Cell>| (0..).zip(tour.clone()).powerset().map(Clues::from_iter);
    let unique = tours.iter().flat_map(subsets).filter(|clues| fitting(tours, clues).len() == 1);
    unique.map(|clues| grade(board, &clues).unwrap()).collect()
}

#[test]
fn a_difficulty_is_called_impossible_only_if_no_clues_have_it() {
    let small = |(board, tours): &(Rc<Board>, Vec<Vec<Cell>>)| {
        board.cell_count() < 12 && tours.len() << board.cell_count() < 12_000
    };
    for (board, tours) in boards(100).filter(small) {
        let grades = all_grades(&board, &tours);
        let mut maker = Maker::new(&board, &Demand::default(), 4, &mut meter()).unwrap();
        for wanted in Difficulty::ALL {
            match maker.make(wanted, &mut meter()).unwrap() {
                Made::Puzzle(puzzle) => assert_eq!(grade(&board, &puzzle.clues), Ok(wanted)),
                Made::Impossible => assert!(!grades.contains(&wanted), "{board:?} {wanted:?}"),
                Made::NoTour(_) | Made::NotFound => panic!("{board:?} {wanted:?}"),
            }
        }
    }
}

#[test]
fn puzzles_have_one_tour_their_grade_and_no_clue_to_spare() {
    let pieces = [vec![[1, 2]], vec![[0, 1]], vec![[0, 1], [1, 1]]];
    let cases = itertools::iproduct!(pieces, Difficulty::ALL, [None, Some(true), Some(false)]);
    for ((leaps, wanted, closed), seed) in cases.zip(0..) {
        let board = Rc::new(Board { leaps: leaps.into_iter().collect(), ..Board::rectangle(6, 6) });
        let tours = |demand: Demand| count(&board, &demand, Method::Auto, &mut meter()).unwrap();
        let demand = Demand { closed, ..Demand::default() };
        let mut maker = Maker::new(&board, &demand, seed, &mut meter()).unwrap();
        let Made::Puzzle(Board { clues, .. }) = maker.make(wanted, &mut meter()).unwrap() else {
            panic!("{board:?} {wanted:?}");
        };

        assert_eq!(grade(&board, &clues), Ok(wanted));
        assert!(tours(pinned(&clues)).is_one());
        assert!(tours(Demand { closed, ..pinned(&clues) }).is_one());
        for step in clues.keys() {
            let mut fewer = clues.clone();
            fewer.remove(step);
            assert!(grade(&board, &fewer) != Ok(wanted) || !tours(pinned(&fewer)).is_one());
        }
    }
}
