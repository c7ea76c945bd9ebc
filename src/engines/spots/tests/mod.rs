//! The solver against a twin that simplifies nothing, and the plain rules against published counts.

mod equivalents;
mod proofs;
mod shared;
mod steering;

use std::collections::{BTreeSet, HashMap};
use std::ops::ControlFlow;

use itertools::Itertools;

use super::compact::{Compactor, expand};
use super::land::Generator;
use super::plain::{Catalogue, Line, Position};
use super::surface::Cut;
use super::*;
use crate::budget::{Budget, Limits};

/// Every line, with no regard for boundaries that are alike.
fn all_lines(position: &Position) -> Vec<Line> {
    let mut lines = Vec::new();
    for (index, region) in position.regions.iter().enumerate() {
        let live = (0..region.boundaries.len())
            .filter(|&at| !position.live_corners(&region.boundaries[at]).is_empty())
            .collect_vec();
        let ends = live
            .iter()
            .combinations_with_replacement(2)
            .flat_map(|pair| position.end_pairs(region, *pair[0], *pair[1]));
        for line in ends.flat_map(|ends| position.courses(index, ends)) {
            let movable = |&at: &usize| {
                at != line.ends[0].boundary && matches!(line.cut, Some(Cut::Separating(..)))
            };
            for beyond in live.iter().copied().filter(movable).powerset() {
                let collect = &mut |line: &Line| {
                    lines.push(line.clone());
                    ControlFlow::<()>::Continue(())
                };
                assert!(
                    position
                        .for_each_turning(&Line { beyond, ..line.clone() }, collect)
                        .is_continue()
                );
            }
        }
    }
    lines
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Facts {
    nimber: u8,
    wins_misere: bool,
    length: [u32; 2],
}

/// Plays out every game. It remembers a position only by its live corners, in their very order.
fn play_out(position: &Position, known: &mut HashMap<Vec<i32>, Facts>) -> Facts {
    let (mut key, mut seen) = (Vec::new(), indexmap::IndexSet::new());
    for region in &position.regions {
        key.push(-1000 + i32::from(region.surface));
        for boundary in &region.boundaries {
            let live = boundary.iter().filter(|&&id| position.spot(id).lives > 0);
            key.extend(
                live.map(|&id| {
                    4 * seen.insert_full(id).0 as i32 + i32::from(position.spot(id).lives)
                }),
            );
            key.extend((key.last() > Some(&0)).then_some(0));
        }
        key.pop_if(|last| *last < 0);
    }
    if let Some(&facts) = known.get(&key) {
        return facts;
    }
    let options =
        all_lines(position).iter().map(|line| play_out(&position.after(line), known)).collect_vec();
    let facts = Facts {
        nimber: (0..).find(|&nimber| options.iter().all(|option| option.nimber != nimber)).unwrap(),
        wins_misere: options.is_empty() || options.iter().any(|option| !option.wins_misere),
        length: [
            options.iter().map(|o| o.length[0] + 1).min(),
            options.iter().map(|o| o.length[1] + 1).max(),
        ]
        .map(Option::unwrap_or_default),
    };
    known.insert(key, facts);
    facts
}

/// A game on some surface, played at random until it has at most `lives` left.
fn random_game(random: &mut fastrand::Rng, spots: usize, lives: usize) -> Game {
    let variant =
        Variant { surface: [0, 0, 0, 1, -1, -2, 2, -3][random.usize(..8)], ..Variant::default() };
    let mut game = Game::new(Position::start(spots, false, variant.surface), variant, Vec::new());
    while game.position.lives() > lives
        && let Some(line) = random.choice(all_lines(&game.position))
    {
        game.play(line);
    }
    game
}

fn misere(game: &Game) -> Game {
    Game::new(game.position.clone(), Variant { misere: true, ..game.variant }, Vec::new())
}

fn solved_facts(solver: &mut Solver, game: &Game) -> Facts {
    let budget = &Budget::default();
    let wins_misere = solver.first_wins(&misere(game), budget).unwrap();
    Facts {
        nimber: solver.nimber(game, budget).unwrap(),
        wins_misere,
        length: solver.length(game, budget).unwrap(),
    }
}

#[test]
fn the_solver_agrees_with_playing_out_every_game() {
    let (mut random, mut solver, mut known) =
        (fastrand::Rng::with_seed(1), Solver::default(), HashMap::new());
    for round in 0..150 {
        let game = random_game(&mut random, 2 + round % 3, 5 + round % 3);
        assert_eq!(
            solved_facts(&mut solver, &game),
            play_out(&game.position, &mut known),
            "{}",
            game.notation()
        );
    }
}

#[test]
fn crosses_agree_with_playing_out_every_game() {
    for (crosses, surface) in [(1, 0), (1, 1), (1, -1), (1, -2), (2, 0)] {
        let variant = Variant { crosses: true, surface, misere: false };
        let game = Game::new(Position::start(crosses, true, surface), variant, Vec::new());
        assert_eq!(
            solved_facts(&mut Solver::default(), &game),
            play_out(&game.position, &mut HashMap::new())
        );
    }
}

#[test]
fn sums_of_spots_and_crosses_agree_with_playing_out_every_game() {
    let (mut random, mut solver) = (fastrand::Rng::with_seed(6), Solver::default());
    for _ in 0..25 {
        let variant = Variant { crosses: true, surface: random.i8(-2..=1), misere: false };
        let mut crosses = Game::untouched(1, variant).unwrap();
        crosses.play(random.choice(all_lines(&crosses.position)).unwrap());

        let sum = random_game(&mut random, 2, 4).beside(&crosses);
        let expected = play_out(&sum.position, &mut HashMap::new());
        assert_eq!(solved_facts(&mut solver, &sum), expected, "{}", sum.notation());
    }
}

#[test]
fn both_generators_make_the_options_of_all_lines() {
    let (mut random, meter) = (fastrand::Rng::with_seed(2), &mut Budget::default().meter());
    for round in 0..300 {
        for land in random_game(&mut random, 3 + round % 4, 8 + round % 7).position.lands() {
            let mut catalogue = Catalogue::default();
            let mut game = |lands: Vec<Position>| {
                lands.into_iter().map(|land| catalogue.intern(land)).sorted().collect_vec()
            };
            let expected: BTreeSet<_> =
                all_lines(&land).iter().map(|line| game(land.after(line).lands())).collect();
            let mut plain = BTreeSet::new();
            let flow = land.for_each_line(|line| {
                plain.insert(game(land.after(line).lands()));
                ControlFlow::<()>::Continue(())
            });
            let options = Generator::default()
                .all_options(&Compactor::default().key(&land).unwrap(), meter)
                .unwrap();
            let compact: BTreeSet<_> =
                options.iter().map(|lands| game(lands.iter().map(expand).collect())).collect();
            assert!(
                flow.is_continue() && plain == expected && compact == expected,
                "{}",
                text::land_text(&land)
            );
        }
    }
}

#[test]
fn the_numbers_of_game_trees_are_the_known_ones() {
    fn tree(
        game: &Game,
        seen: &mut HashMap<String, usize>,
        trees: &mut indexmap::IndexSet<BTreeSet<usize>>,
    ) -> usize {
        let mut options = BTreeSet::new();
        for line in game.options(&mut Budget::default().meter()).unwrap() {
            let mut after = game.clone();
            after.play(line);
            let notation = after.notation();
            let option = seen.get(&notation).copied().unwrap_or_else(|| tree(&after, seen, trees));
            options.insert(*seen.entry(notation).or_insert(option));
        }
        trees.insert_full(options).0
    }
    let counts = [
        (0, 2, 10),
        (0, 3, 55),
        (0, 4, 713),
        (0, 5, 10461),
        (1, 3, 126),
        (1, 4, 2860),
        (-1, 3, 96),
        (-1, 4, 1651),
    ];
    for (surface, spots, expected) in counts {
        let mut trees = indexmap::IndexSet::new();
        tree(
            &Game::new(Position::start(spots, false, surface), Variant::default(), Vec::new()),
            &mut HashMap::new(),
            &mut trees,
        );
        assert_eq!(trees.len(), expected, "{spots} spots on surface {surface}");
    }
}

#[test]
fn moves_and_positions_read_back() {
    let (mut random, meter) = (fastrand::Rng::with_seed(3), &mut Budget::default().meter());
    for round in 0..200 {
        let game = random_game(&mut random, 2 + round % 6, 4 + round % 13);
        let reading = text::read(&game.notation(), Variant::default(), meter).unwrap();
        assert_eq!(
            Game::new(reading.position, reading.variant, Vec::new()).notation(),
            game.notation()
        );
        for line in game.options(meter).unwrap().into_iter().take(40) {
            let (written, mut after) =
                (tournament::write(&game, &line, meter).unwrap(), game.clone());
            tournament::play_all(&mut after, &written, meter).unwrap();
            let mut catalogue = Catalogue::default();
            assert_eq!(
                catalogue.game(&after.position),
                catalogue.game(&game.position.after(&line)),
                "{written} in {}",
                game.notation()
            );
        }
    }
}

#[test]
fn threads_and_false_hints_change_no_answer() {
    let mut random = fastrand::Rng::with_seed(5);
    for spots in [8, 9, 10, 11, 12] {
        let game = Game::new(Position::start(spots, false, 0), Variant::default(), Vec::new());
        let (mut solver, budget) = (
            Solver::default(),
            &Budget::new(
                crate::host::default_host(),
                Limits { threads: Some(3), ..Limits::default() },
            ),
        );
        for line in all_lines(&game.position).iter().take(200) {
            let lands = game.position.after(line).lands();
            lands.iter().for_each(|land| solver.hint(land, random.u8(..3), budget).unwrap());
        }
        assert_eq!(solver.first_wins(&game, budget), Ok(spots % 6 >= 3));
    }
}
