//! The search by workers, some of which are lost, against one process.

use super::{misere, random_game};
use crate::budget::Budget;
use crate::engines::shards::tests::Trial;
use crate::engines::spots::{Game, SERVICES, Solver, Variant, proof};

#[test]
fn any_team_finds_the_winner_and_a_proof_that_holds() {
    let random = &mut fastrand::Rng::with_seed(18);
    let budget = &Budget::default();
    let start = |spots, misere| Game::untouched(spots, Variant { misere, ..Variant::default() });
    let mut games = vec![start(9, false).unwrap(), start(7, true).unwrap()];
    for round in 0..16 {
        let game = random_game(random, 5 + round % 3, 14 + round % 6);
        games.push(if round % 4 == 0 { misere(&game) } else { game });
    }

    let mut shared = 0;
    for game in games {
        let trial = Trial::random(SERVICES, 200, random);
        let solver = &mut Solver::default();
        let first_wins = solver.first_wins(&game, &trial.budget).unwrap();
        assert_eq!(Ok(first_wins), Solver::default().first_wins(&game, budget));
        assert_eq!(solver.nimber(&game, &trial.budget), Solver::default().nimber(&game, budget));
        shared += usize::from(trial.nodes_of_workers() > 0);

        let proof = solver.prove(&game, budget).unwrap();
        assert_eq!(proof::flaw(&proof, &game, budget), Ok(None));
    }
    assert!(shared >= 10, "only {shared} were shared");
}
