//! Puzzles against the exact counter, and against trying every set of clues.

use std::collections::BTreeSet;
use std::rc::Rc;

use itertools::Itertools;

use super::{Made, Maker};
use crate::engines::board::deduce::Difficulty;
use crate::engines::board::deduce::tests::{Clues, boards, fitting, grade, pinned};
use crate::engines::board::tests::meter;
use crate::engines::board::{Board, Cell, Demand, Method, count};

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
