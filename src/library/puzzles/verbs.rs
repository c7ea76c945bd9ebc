//! The shared verbs.

use dashu_int::UBig;

use super::faults::PuzzleFault;
use super::marking::judge;
use super::solver_options::SolverOptions;
use super::statistics::Statistics;
use crate::engines::games::Winner;
use crate::library::game_values::GameValue;
use crate::library::prelude::*;

options!(
    struct PlayOptions {
        /// Several moves, to be made in order.
        moves: Option<Vec<Value>>,
    }
);

options!(
    struct CountOptions {
        /// The number at which to stop counting.
        limit: Option<UBig>,
    }
);

builtins!(
    /// A tour of a board, a shortest plan for pegs, or a proof of who wins at Sprouts. `none` means
    /// that there is proved to be no solution.
    ///
    /// ```puz
    /// assert len(solve(board(6), closed: true)) == 36 and solve(board(4)) == none
    /// ```
    fn solve(machine: &mut Machine, x: Value, options: SolverOptions) -> Outcome<Value> {
        options.solve(machine, &x, |puzzle, query| puzzle.solve(query))
    }

    /// Whether there is a solution. `false` is proved.
    ///
    /// ```puz
    /// assert solvable(board(3, 4)) and not solvable(board(3))
    /// ```
    fn solvable(machine: &mut Machine, x: Value, options: SolverOptions) -> Outcome<bool> {
        options.solve(machine, &x, |puzzle, query| puzzle.solvable(query))
    }

    /// A proof that a board has no such tour as `solve` would look for, or `none` if it has one.
    /// `verify` checks it, `explain` words it, `show` draws it and `save` writes it as `.proof`.
    ///
    /// ```puz
    /// let proof = disproof(board(4), closed: true)
    /// assert verify(board(4), proof, closed: true) and disproof(board(6)) == none
    /// ```
    fn disproof(machine: &mut Machine, b: Value, options: SolverOptions) -> Outcome<Value> {
        options.solve(machine, &b, |puzzle, query| puzzle.disproof(query))
    }

    /// The exact number of tours, or of shortest plans.
    ///
    /// ```puz
    /// assert count(board(5)) == 1728 and count(board(5), from: "a1") == 304
    /// assert count(board(20), limit: 2) == 2
    /// ```
    fn count(
        machine: &mut Machine,
        x: Value,
        own: CountOptions,
        options: SolverOptions,
    ) -> Outcome<Value> {
        options.without("limit").solve(machine, &x, |puzzle, query| match own.limit {
            Some(limit) => puzzle.count_up_to(query, limit),
            None => puzzle.count(query),
        })
    }

    /// All that `count` counts, as a lazy sequence. A `timeout` bounds the whole search, and is
    /// raised where an element is read.
    ///
    /// ```puz
    /// assert len(take(solutions(board(8)), 3)) == 3
    /// ```
    fn solutions(machine: &mut Machine, x: Value, options: SolverOptions) -> Outcome<Value> {
        options.solve(machine, &x, |puzzle, query| puzzle.solutions(query))
    }

    /// The legal moves. In a game, there is one for each different result.
    ///
    /// ```puz
    /// assert len(moves(pegs(discs: 3))) == 2
    /// ```
    fn moves(machine: &mut Machine, x: Value) -> Outcome<Vec<Value>> {
        SolverOptions::none("moves").ask(machine, &x, |puzzle, query| puzzle.moves(query))
    }

    /// The position after a move. An illegal move is an error that names the rule it breaks.
    ///
    /// ```puz
    /// assert moves(play(board(8), "a1")) == [[5, 1], [6, 2]]
    /// assert distance(play(pegs(discs: 2), moves: ["A->B", "A->C"])) == 1
    /// ```
    fn play(
        machine: &mut Machine,
        x: Value,
        r#move: Option<Value>,
        options: PlayOptions,
    ) -> Outcome<Value> {
        match (r#move, options.moves) {
            (Some(only), None) => play_all(machine, &x, &[only]).map_err(|mut fault| {
                // The call has no list around the move, so a part of the move is an item there.
                fault.blame.item = fault.blame.part.take();
                fault.at("move")
            }),
            (None, Some(moves)) => play_all(machine, &x, &moves).map_err(|fault| fault.at("moves")),
            _ => Err(PuzzleFault::MoveOrMoves.into()),
        }
    }

    /// A move that keeps a tour possible, starts a shortest plan, or wins; `none` if there is none.
    /// In a drawn game it is a move that holds the draw.
    ///
    /// ```puz
    /// assert best_move(pegs(discs: 3)) == {disc: 1, from: "A", to: "C"}
    /// ```
    fn best_move(machine: &mut Machine, x: Value, options: SolverOptions) -> Outcome<Value> {
        options.solve(machine, &x, |puzzle, query| puzzle.best_move(query))
    }

    /// Why the puzzle can or cannot be solved, or who wins. Given a solution, in any form that
    /// `mark` takes, it names the first wrong step.
    ///
    /// ```puz
    /// print(explain(board(5), closed: true))
    /// print(explain(pegs(discs: 2), ["A->B", "A->B"]))
    /// ```
    fn explain(
        machine: &mut Machine,
        x: Value,
        solution: Option<Value>,
        options: SolverOptions,
    ) -> Outcome<String> {
        match solution {
            Some(solution) => options.ask(machine, &x, |puzzle, query| {
                let verdict = judge(puzzle, query, &solution)?;
                Ok(verdict.illustrated.unwrap_or(verdict.reason))
            }),
            None => options.solve(machine, &x, |puzzle, query| puzzle.explain(query)),
        }
    }

    /// The proved length of a shortest plan, or `none` if the goal cannot be reached.
    ///
    /// ```puz
    /// assert distance(pegs(discs: 10)) == 1023
    /// ```
    fn distance(machine: &mut Machine, x: Value, options: SolverOptions) -> Outcome<Value> {
        options.solve(machine, &x, |puzzle, query| puzzle.distance(query))
    }

    /// How many positions lie at each distance from the start.
    ///
    /// ```puz
    /// assert layers(pegs(discs: 2)) == [1, 2, 2, 4]
    /// ```
    fn layers(machine: &mut Machine, x: Value, options: SolverOptions) -> Outcome<Vec<u64>> {
        options.solve(machine, &x, |puzzle, query| puzzle.layers(query))
    }

    /// The graph of a board's moves, or of all the positions of a puzzle, for `show` and `save`.
    /// `len` gives the number of its nodes.
    ///
    /// ```puz
    /// show(state_graph(board(3, 4)))
    /// ```
    fn state_graph(machine: &mut Machine, x: Value, options: SolverOptions) -> Outcome<Value> {
        options.solve(machine, &x, |puzzle, query| puzzle.state_graph(query))
    }

    /// `"first"` if the player about to move wins with best play, else `"second"` or `"draw"`.
    /// A game with `left` and `right`, or a game value, may also give `"left"` or `"right"`, who
    /// wins whoever begins.
    ///
    /// ```puz
    /// assert winner(spots(3)) == "first"
    /// ```
    fn winner(machine: &mut Machine, g: Value, options: SolverOptions) -> Outcome<&'static str> {
        let winner = match g.downcast::<GameValue>() {
            Some(value) => options.without_solver(machine, &g, |meter| value.winner(meter)),
            None => options.solve(machine, &g, |game, query| game.winner(query)),
        };
        winner.map(Winner::name)
    }

    /// The Grundy value: the size of the nim heap that the game is worth. 0 means that the second
    /// player wins.
    ///
    /// ```puz
    /// assert nimber(spots(2)) == 0
    /// ```
    fn nimber(machine: &mut Machine, g: Value, options: SolverOptions) -> Outcome<Value> {
        options.solve(machine, &g, |game, query| game.nimber(query))
    }

    /// A map about the last solver call: its `method`, `nodes`, `seconds`, `threads` and `workers`.
    /// Reading from `solutions` counts as such a call, and gives the totals for that sequence. Until
    /// its search has begun, the method is `"lazy"`. `workers` lists the `address`, `nodes` and
    /// `threads` of each worker that took part, and is empty for a call that stayed at home.
    ///
    /// ```puz
    /// solve(board(5))
    /// assert stats().nodes > 0
    /// take(solutions(queens(6)), 2)
    /// assert stats().method == "backtrack"
    /// ```
    fn stats(machine: &mut Machine) -> Outcome<Value> {
        machine.state::<Statistics>().to_value()
    }
);

fn play_all(machine: &mut Machine, puzzle: &Value, moves: &[Value]) -> Outcome<Value> {
    SolverOptions::none("play").ask(machine, puzzle, |puzzle, query| puzzle.play(query, moves))
}
