//! Rerouting against trying every move.

use std::rc::Rc;

use super::super::candidates::candidates;
use super::*;
use crate::engines::board::Demand;
use crate::engines::board::problem::Problem;
use crate::engines::board::tests::{all_tours, meter, random_board};

#[test]
fn it_finds_one_of_the_tours_that_trying_every_move_finds() {
    let (mut random, meter) = (Rng::with_seed(1), &mut meter());
    let (mut tried, mut found) = (0, 0);
    while tried < 200 {
        let board = Rc::new(random_board(&mut random));
        let Some(tours) = all_tours(&board) else { continue };
        let Some(model) = random.choice(&tours) else { continue };
        let steps = (0..3).map(|_| random.usize(..model.len()));
        let pins = steps.map(|step| (step as u64, model[step])).collect();
        let problem = Problem::new(&board, &Demand { pins, ..Demand::default() }, meter).unwrap();

        let candidates = candidates(&problem, usize::MAX, meter).unwrap().unwrap();
        let mut rerouter = Rerouter::new(&problem.graph, candidates, &mut random).unwrap();
        tried += 1;
        if let Some(tour) = rerouter.advance(300_000, &mut random, meter).unwrap() {
            assert!(tours.contains(&problem.cells_of(tour)));
            assert!(problem.pins().all(|(step, cell)| tour[step] == cell));
            found += 1;
        }
    }
    assert!(found > 180, "only {found}");
}
