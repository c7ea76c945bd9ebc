//! Counts by teams that lose members and resume, against one process.

use std::sync::atomic::Ordering::Relaxed;

use super::*;
use crate::engines::shards::tests::Trial;

#[test]
fn any_team_counts_what_one_process_does() {
    let random = &mut Rng::with_seed(18);
    let small = (0..60).map(|_| {
        let board = random_board(random);
        let tours = all_tours(&board).unwrap_or_default();
        let demand = random_demand(&board, &tours, random);
        (board, demand)
    });
    let mut cases = small.collect_vec();
    // These have layers worth dividing, both kinds of route, long weights and a fold.
    cases.extend([
        (Board::rectangle(6, 6), Demand::default()),
        (Board::rectangle(6, 7), cycles()),
        (Board::rectangle(6, 8), cycles()),
        (Board::rectangle(3, 70), cycles()),
        (Board::rectangle(4, 24), Demand::default()),
        (Board::rectangle(6, 8), Demand { symmetry: Some(Turn::Half), ..cycles() }),
    ]);

    let (mut shared, mut resumed) = (0, 0);
    for (board, demand) in cases {
        let board = Rc::new(board);
        let Ok(expected) = count(&board, &demand, Method::Frontier, &mut meter()) else { continue };
        let trial = Trial::random(SERVICES, 20 * board.area() as usize + 2, random);
        let counted = count(&board, &demand, Method::Frontier, &mut trial.budget.meter());
        assert_eq!(counted, Ok(expected), "{board:?} {demand:?}");

        shared += usize::from(trial.nodes_of_workers() > 0);
        resumed += usize::from(trial.store.pieces_read.load(Relaxed) > 0);
    }
    assert!(shared >= 15 && resumed >= 8, "{shared} were shared, and {resumed} resumed");
}
