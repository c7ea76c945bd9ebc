//! Disproofs against trying every move, and the checker against false ones.

use std::collections::HashSet;
use std::rc::Rc;

use fastrand::Rng;
use itertools::Itertools;

use super::claim::{board_line, condition_lines};
use super::lines::{Kind, Line, Word};
use super::prove::each_evidence;
use super::*;
use crate::engines::board::problem::Problem;
use crate::engines::board::tests::graphs::*;
use crate::engines::board::tests::{
    all_tours, cycles, is_tour, meter, random_board, random_demand,
};
use crate::engines::board::{Board, Demand, Text};

fn kind(disproof: &Disproof) -> Kind {
    let by = |line: &Line| if let Word::By(kind) = line.word { Some(kind) } else { None };
    disproof.lines.iter().find_map(by).unwrap()
}

fn wrong_line(disproof: &Disproof, board: &Rc<Board>, demand: &Demand) -> Option<usize> {
    match check(disproof, board, demand, &mut meter()) {
        Ok((argument, _)) => {
            assert!(argument.words(board, demand.closed == Some(true)).ends_with('.'));
            None
        }
        Err(CheckError::Line(number, _)) => Some(number),
        Err(CheckError::Stopped(stop)) => panic!("{stop}"),
    }
}

/// The evidence under a claim and a checksum that fit the problem.
fn claiming(problem: &Problem, evidence: &[Line]) -> Disproof {
    let claim = [board_line(problem)].into_iter().chain(condition_lines(problem));
    Disproof::new(claim.chain(evidence.iter().cloned()).collect())
}

/// Random questions about one board each, with whether there is a tour.
fn questions(seed: u64, boards: usize) -> Vec<Vec<(Problem, bool)>> {
    let mut random = Rng::with_seed(seed);
    let mut all = Vec::new();
    while all.len() < boards {
        let mut board = if random.bool() {
            random_board(&mut random)
        } else {
            Board::clone(&renumbered(&small(&mut random), &mut random))
        };
        board.labels =
            board.cells().map(|cell| (cell, ["a", "b"][random.usize(..2)].into())).collect();
        let board = Rc::new(board);
        let Some(tours) = all_tours(&board).filter(|_| board.cell_count() > 0) else { continue };

        let question = |_| {
            let mut demand = random_demand(&board, &tours, &mut random);
            if random.u8(..8) == 0 {
                let mut labels = board.labels.values().cloned().collect_vec();
                random.shuffle(&mut labels);
                demand.texts = vec![Text::Exactly(labels[random.usize(..2)..].concat())];
                demand.as_cycles = false;
            }
            let has_tour = tours.iter().any(|tour| is_tour(&board, &demand, tour.iter().copied()));
            (Problem::new(&board, &demand, &mut meter()).unwrap(), has_tour)
        };
        all.push((0..8).map(question).collect());
    }
    all
}

#[test]
fn a_demand_without_a_tour_has_a_disproof_that_is_accepted_and_reads_back() {
    let mut kinds = HashSet::new();
    for (Problem { board, demand, .. }, _) in questions(1, 400).concat().iter().filter(|it| !it.1) {
        let context = format!("{board:?} {demand:?}");
        let disproof = prove(board, demand, &mut meter()).expect(&context);
        assert_eq!(wrong_line(&disproof, board, demand), None, "{context}");
        assert!(Disproof::read(&disproof.write(), &mut meter()).is_ok_and(|read| read == disproof));
        kinds.insert(kind(&disproof));
    }
    assert!(kinds.len() >= 9, "{kinds:?}");
}

#[test]
fn each_method_is_accepted_and_no_evidence_serves_where_there_is_a_tour() {
    let mut kinds = HashSet::new();
    for problems in questions(2, 150) {
        let rules = check::rules::KINDS.map(|kind| vec![Line::new(Word::By(kind), [])]);
        let mut all = rules.to_vec();
        for (problem, has_tour) in &problems {
            for evidence in each_evidence(problem) {
                let disproof = claiming(problem, &evidence);
                assert!(!has_tour);
                assert_eq!(wrong_line(&disproof, &problem.board, &problem.demand), None);
                kinds.insert(kind(&disproof));
                all.push(evidence);
            }
        }
        for ((problem, _), evidence) in problems.iter().filter(|it| it.1).cartesian_product(&all) {
            let wrong = wrong_line(&claiming(problem, evidence), &problem.board, &problem.demand);
            assert!(wrong.is_some(), "{:?} {:?} {evidence:?}", problem.board, problem.demand);
        }
    }
    assert!([Kind::Sweep, Kind::Moves, Kind::Steps].iter().all(|kind| kinds.contains(kind)));
}

#[test]
fn no_set_of_cells_serves_where_there_is_a_tour() {
    let mut random = Rng::with_seed(3);
    for (problem, _) in questions(3, 100).concat().iter().filter(|it| it.1) {
        for (kind, _) in [Kind::Pieces, Kind::Neighbours].into_iter().cartesian_product(0..30) {
            let share = random.u8(..);
            let cells = (1..=problem.len() as i64).filter(|_| random.u8(..) < share);
            let evidence = [Line::new(Word::By(kind), []), Line::new(Word::Cells, cells)];
            assert!(
                wrong_line(&claiming(problem, &evidence), &problem.board, &problem.demand)
                    .is_some()
            );
        }
    }
}

#[test]
fn a_changed_line_is_never_accepted_and_no_earlier_one_is_blamed() {
    let mut random = Rng::with_seed(4);
    let board = renumbered(&petersen(11), &mut random);
    let problem = Problem::new(&board, &cycles(), &mut meter()).unwrap();
    let all = each_evidence(&problem);
    assert_eq!(all.len(), 2);

    for (evidence, _) in all.iter().cartesian_product(0..400) {
        let mut disproof = claiming(&problem, evidence);
        let index = random.usize(..disproof.lines.len());
        let line = &mut disproof.lines[index];
        let (number, word) = (line.number, line.word);
        match random.usize(..=line.values.len()).checked_sub(1) {
            Some(place) if random.bool() => line.values[place] += 1,
            Some(place) => line.values[place] = [i64::MIN, i64::MAX, 1 << 40][random.usize(..3)],
            None if word == Word::End => continue,
            None => drop(disproof.lines.remove(index)),
        }

        // A state that has gone is missed at its join.
        let wrong = wrong_line(&disproof, &board, &cycles()).unwrap();
        assert!(wrong >= number || word == Word::State, "{wrong} {number} {word:?}");
    }
}

#[test]
fn hard_families_have_disproofs_of_the_kinds_that_suit_them() {
    let mut random = Rng::with_seed(5);
    let wide = ring_with_chords(400, &mut random);
    let graphs = [
        (petersen(101), Kind::Sweep),
        (flower_snark(51), Kind::Sweep),
        (spliced(&wide, &petersen(101)), Kind::Sweep),
        (rooms(3, 2), Kind::Pieces),
        (rooms(6, 5), Kind::Pieces),
    ];
    let boards = [
        ([4, 4], Kind::Pieces),
        ([4, 30], Kind::Pieces),
        ([3, 6], Kind::Neighbours),
        ([9, 9], Kind::Colours),
    ];
    let graphs = graphs.map(|(edges, kind)| (renumbered(&edges, &mut random), kind));
    let boards =
        boards.map(|([rows, columns], kind)| (Rc::new(Board::rectangle(rows, columns)), kind));

    let open = prove(&Rc::new(Board::rectangle(4, 4)), &Demand::default(), &mut meter());
    assert_eq!(kind(&open.unwrap()), Kind::Pieces);

    for (board, expected) in graphs.into_iter().chain(boards) {
        let disproof = prove(&board, &cycles(), &mut meter()).unwrap();
        assert_eq!(kind(&disproof), expected, "{:?}", board.size);
        assert_eq!(wrong_line(&disproof, &board, &cycles()), None);
        assert!(wrong_line(&disproof, &board, &Demand::default()).is_some());
    }
}
