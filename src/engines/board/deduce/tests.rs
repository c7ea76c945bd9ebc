//! The rules against trying every move.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use fastrand::Rng;

use super::*;
use crate::engines::board::tests::{all_tours, meter, random_board};
use crate::engines::board::{Board, Cell, Demand};

pub type Clues = BTreeMap<u64, Cell>;

pub fn pinned(clues: &Clues) -> Demand {
    Demand { pins: clues.clone(), ..Demand::default() }
}

pub fn grade(board: &Rc<Board>, clues: &Clues) -> Result<Difficulty, Clash> {
    difficulty(board, &pinned(clues), &mut meter()).unwrap()
}

pub fn fitting<'a>(tours: &'a [Vec<Cell>], clues: &Clues) -> Vec<&'a Vec<Cell>> {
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
pub fn boards(count: usize) -> impl Iterator<Item = (Rc<Board>, Vec<Vec<Cell>>)> {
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
