//! Each search against plain play, on small random games.

use std::collections::HashMap;

use fastrand::Rng;
use itertools::Itertools;

use super::*;
use crate::budget::{Budget, Meter};

const PLAYERS: [Player; 2] = [Player::Left, Player::Right];

/// Parts are numbers of counters.
#[derive(Default)]
struct Heaps {
    /// For each heap and player, the heaps that each move leaves.
    options: Vec<[Vec<Vec<Id>>; 2]>,
    results: HashMap<Id, Score>,
    convention: Convention,
    /// The heaps whose options were asked for.
    asked: std::cell::RefCell<Vec<Id>>,
}

#[derive(Debug, thiserror::Error)]
#[error("{}", .0.iter().join(" "))]
struct Cycle(Vec<Id>);

impl Rules for &Heaps {
    type Error = Stop;

    fn options(&mut self, part: Id, player: Player, options: &mut Vec<Id>) -> Result<(), Stop> {
        self.asked.borrow_mut().push(part);
        for heaps in &self.options[part as usize][player as usize] {
            options.extend(heaps.iter().chain([&END]));
        }
        Ok(())
    }

    fn is_partisan(&self, part: Id) -> bool {
        let [left, right] = &self.options[part as usize];
        left != right
    }

    fn result(&mut self, part: Id) -> Result<Option<Score>, Stop> {
        Ok(self.results.get(&part).copied())
    }

    fn looped(&mut self, parts: &[Id]) -> Stop {
        Stop::gave_up(Cycle(parts.to_vec()))
    }
}

type Key = (Vec<Id>, usize);

fn key(position: &Position) -> Key {
    (position.parts.iter().copied().sorted().collect(), position.mover as usize)
}

impl Heaps {
    /// A loopy sum never gains a part, so that its positions are few.
    fn random(random: &mut Rng, convention: Convention) -> Self {
        let count = if convention.is_sum { 5 } else { 12 };
        let mut game = Self { convention, ..Self::default() };
        for heap in 0..count {
            let below = if convention.is_loopy { count } else { heap };
            let sizes = match convention {
                Convention { is_sum: false, .. } => 1..2,
                Convention { is_loopy: true, .. } => 0..2,
                _ => 0..3,
            };
            let mut options = || -> Vec<Vec<Id>> {
                (0..random.u32(..=below.min(3)))
                    .map(|_| (0..random.u8(sizes.clone())).map(|_| random.u32(..below)).collect())
                    .collect()
            };
            let left = options();
            let right = if convention.is_partisan { options() } else { left.clone() };
            game.options.push([left, right]);

            if !convention.is_sum && random.u8(..4) == 0 {
                game.results
                    .insert(heap, [Score::Loss, Score::Draw, Score::Win][random.usize(..3)]);
            }
        }
        game
    }

    fn of_single(options: &[&[Id]]) -> Self {
        let both = |heaps: &&[Id]| [(); 2].map(|()| heaps.iter().map(|&heap| vec![heap]).collect());
        Self { options: options.iter().map(both).collect(), ..Self::default() }
    }

    fn random_position(&self, random: &mut Rng) -> Position {
        let count = if self.convention.is_sum { random.usize(..3) } else { 1 };
        let parts = (0..count).map(|_| random.u32(..self.options.len() as Id)).collect();
        let is_right = self.convention.is_partisan && random.bool();
        Position { parts, mover: PLAYERS[usize::from(is_right)] }
    }

    fn ending(&self, position: &Position) -> Option<Score> {
        self.results.get(position.parts.first()?).copied()
    }

    fn after(&self, position: &Position) -> Vec<Position> {
        let Position { parts, mover } = position;
        let mut after = Vec::new();
        for (index, &heap) in parts.iter().enumerate().filter(|_| self.ending(position).is_none()) {
            for option in &self.options[heap as usize][*mover as usize] {
                let parts = [&parts[..index], &parts[index + 1..], option].concat();
                after.push(Position { parts, mover: self.convention.after(*mover) });
            }
        }
        after
    }

    /// The plain twin: minimax to a depth, at which the game counts as drawn.
    fn minimax(&self, position: &Position, depth: u32, known: &mut Known) -> Score {
        if let Some(&score) = known.get(&(key(position), depth)) {
            return score;
        }

        let after = self.after(position);
        let score = match self.ending(position) {
            Some(score) => score,
            None if after.is_empty() => self.convention.when_stuck(),
            None if depth == 0 => Score::Draw,
            None => {
                let replies = after.iter().map(|next| self.minimax(next, depth - 1, known));
                replies.min().unwrap().opposite()
            }
        };
        known.insert((key(position), depth), score);
        score
    }

    /// No game here needs more plies to force an end.
    fn score(&self, position: &Position, known: &mut Known) -> Score {
        self.minimax(position, 45, known)
    }

    fn plies(&self, position: &Position, known: &mut Known) -> u32 {
        (0..).find(|&depth| self.minimax(position, depth, known) != Score::Draw).unwrap()
    }
}

type Known = HashMap<(Key, u32), Score>;

fn conventions() -> impl Iterator<Item = Convention> {
    (0..16).map(|bits| Convention {
        is_sum: bits & 1 > 0,
        is_partisan: bits & 2 > 0,
        is_misere: bits & 4 > 0,
        is_loopy: bits & 8 > 0,
    })
}

fn meter() -> Meter {
    Budget::default().meter()
}

fn single(heap: Id) -> Position {
    Position { parts: vec![heap], mover: Player::Left }
}

/// The head start decides which search answers: alpha-beta alone, its rival mostly, or either.
#[test]
fn scores_and_best_moves_agree_with_minimax() {
    let random = &mut Rng::with_seed(3);
    let meter = &mut meter();
    for (convention, head_start) in conventions().cartesian_product([0, 20, 10_000]) {
        for _ in 0..12 {
            let game = Heaps::random(random, convention);
            let known = &mut Known::default();
            let mut solver = Solver::new(&game, convention).with_head_start(head_start);
            for _ in 0..4 {
                let position = game.random_position(random);
                let score = game.score(&position, known);
                assert_eq!(solver.score(&position, meter), Ok(score), "{convention:?}");

                let after = game.after(&position);
                let is_best = |next: &Position| game.score(next, known) == score.opposite();
                let mut best = after.iter().positions(is_best).collect_vec();
                if convention.is_loopy && score == Score::Win {
                    best.sort_by_key(|&index| game.plies(&after[index], known));
                }
                let first = best.first().copied().filter(|_| score != Score::Loss);
                assert_eq!(solver.best_move(&position, &after, meter), Ok(first), "{convention:?}");
            }
        }
    }
}

/// A search that has only begun knows few of the parts that are finished.
#[test]
fn a_fresh_search_of_a_loopy_sum_gives_a_quickest_win() {
    let random = &mut Rng::with_seed(5);
    let convention = Convention { is_sum: true, is_loopy: true, ..Convention::default() };
    for _ in 0..300 {
        let game = Heaps::random(random, convention);
        let known = &mut Known::default();
        let position = game.random_position(random);
        let after = game.after(&position);
        if game.score(&position, known) == Score::Win {
            let best = Solver::new(&game, convention).best_move(&position, &after, &mut meter());
            let next = &after[best.unwrap().unwrap()];
            assert_eq!(game.plies(next, known) + 1, game.plies(&position, known));
        }
    }
}

#[test]
fn values_tell_who_wins_and_impartial_ones_are_nimbers() {
    let random = &mut Rng::with_seed(4);
    let meter = &mut meter();
    for is_partisan in [false, true].repeat(60) {
        let convention = Convention { is_sum: true, is_partisan, ..Convention::default() };
        let game = Heaps::random(random, convention);
        let known = &mut Known::default();
        let mut forms = Evaluator::new(Conway::default());
        let mut nimbers = Evaluator::new(Nimbers);
        for _ in 0..4 {
            let position = game.random_position(random);
            let form = forms.value(&mut &game, &position.parts, meter).unwrap();
            let wins = forms.theory.wins(form, position.mover, meter).unwrap();
            assert_eq!(Score::win_if(wins), game.score(&position, known));

            if !is_partisan {
                let nimber = nimbers.value(&mut &game, &position.parts, meter).unwrap();
                assert_eq!(forms.theory.0.borrow().as_nimber(form), Some(nimber));
            }
        }
    }
}

#[test]
fn moves_are_tried_in_order_until_one_wins() {
    // From 0, the move to 1 loses, and that to 2 wins.
    let game = Heaps::of_single(&[&[1, 2, 3], &[4], &[5], &[6], &[], &[4], &[]]);
    let mut solver = Solver::new(&game, game.convention);
    assert_eq!(solver.best_move(&single(0), &game.after(&single(0)), &mut meter()), Ok(Some(1)));
    assert_eq!(*game.asked.borrow(), [0, 1, 4, 2, 5]);
}

#[test]
fn a_loop_is_reported_without_the_way_to_it() {
    let game = Heaps::of_single(&[&[1], &[2], &[1]]);
    let is_the_loop = |stop: Stop| matches!(stop, Stop::GaveUp(it) if it.to_string() == "1 2 1");
    for convention in conventions().filter(|it| !it.is_loopy) {
        let outcome = Solver::new(&game, convention).score(&single(0), &mut meter());
        assert!(outcome.is_err_and(is_the_loop), "{convention:?}");
    }
    assert!(Evaluator::new(Nimbers).value(&mut &game, &[0], &mut meter()).is_err_and(is_the_loop));
}

#[test]
fn a_loop_is_found_in_a_sum_that_grows() {
    let game = Heaps { options: vec![[vec![vec![0, 0]], vec![vec![0, 0]]]], ..Heaps::default() };
    for convention in conventions().filter(|it| it.is_sum && !it.is_loopy) {
        let outcome = Solver::new(&game, convention).score(&single(0), &mut meter());
        assert!(matches!(outcome, Err(Stop::GaveUp(cycle)) if cycle.to_string() == "0 0"));
    }
}
