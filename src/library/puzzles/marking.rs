//! The verbs that judge an answer.

use super::answers::{Effort, Verdict, is_blank};
use super::puzzle::{PlayMode, Puzzle};
use super::query::Query;
use super::solver_options::SolverOptions;
use super::words::counted;
use crate::library::prelude::*;
use crate::runtime::values::display::brief;
use crate::runtime::values::json::from_json;
use crate::runtime::values::number;

builtins!(
    /// Marks an answer, which may be written as a pupil would. It gives `{correct, at, reason}`,
    /// where `at` is the number of the first wrong step, or `none`. A plan also gets its number of
    /// `moves`, and `best`: the proved `distance`, or `none`. In a game the answer is one move,
    /// which is correct if it wins, or holds a game that is drawn. No answer is an error.
    /// `help("marking")` tells more.
    ///
    /// ```puz
    /// let result = mark(pegs(discs: 2), "AB, AC, BC")
    /// assert result.correct and result.moves == 3 and result.best == 3
    /// assert mark(board(5), "a1 b3 c4").at == 3
    /// ```
    fn mark(
        machine: &mut Machine,
        x: Value,
        answer: Value,
        options: SolverOptions,
    ) -> Outcome<Value> {
        options.ask(machine, &x, |puzzle, query| {
            let verdict = judge(puzzle, query, &answer)?;
            let mut fields = vec![
                ("correct", verdict.is_correct().into()),
                ("at", verdict.at.map(Value::from).into()),
            ];
            let Some(effort) = &verdict.effort else {
                fields.push(("reason", verdict.reason.into()));
                return Ok(Value::record(fields));
            };

            let best = best_of(puzzle, query)?;
            let reason = if verdict.is_correct() { praise(effort, &best) } else { verdict.reason };
            fields.push(("reason", reason.into()));
            fields.extend([("moves", effort.moves.clone()), ("best", best)]);
            fields.extend(effort.cost.clone().map(|cost| ("cost", cost)));
            Ok(Value::record(fields))
        })
    }

    /// Whether each step of a solution is legal and the goal is reached. It takes all that `mark`
    /// does, and does not ask whether a plan is shortest. For a board it also checks a `disproof`.
    ///
    /// ```puz
    /// assert verify(pegs(discs: 1), ["A->B", "B->C"]) and not verify(board(5), "a1 a2")
    /// ```
    fn verify(
        machine: &mut Machine,
        x: Value,
        solution: Value,
        options: SolverOptions,
    ) -> Outcome<bool> {
        options.ask(machine, &x, |puzzle, query| Ok(judge(puzzle, query, &solution)?.is_correct()))
    }
);

pub fn judge(puzzle: &dyn Puzzle, query: &mut Query, answer: &Value) -> Outcome<Verdict> {
    let mut verdict = puzzle.judge(query, answer).map_err(|fault| fault.at("solution"))?;
    if !verdict.is_correct()
        && puzzle.play_mode() == Some(PlayMode::Puzzle)
        && let Some(steps) = json_list(answer, &mut query.machine.meter)?
        && let Some(exact) = Fault::unless_wrong(puzzle.judge(query, &steps))?
        && exact.is_correct()
    {
        return Ok(exact);
    }

    let is_empty = is_blank(answer) || matches!(answer, Value::Map(map) if map.len() == 0);
    if is_empty && !verdict.is_correct() && puzzle.play_mode() != Some(PlayMode::Game) {
        verdict.reason = "The answer is empty.".to_owned();
        verdict.illustrated = None;
    }
    Ok(verdict)
}

/// Text in which any names can be told apart.
fn json_list(answer: &Value, meter: &mut Meter) -> Outcome<Option<Value>> {
    let json = answer.as_str().and_then(|text| serde_json::from_str(text).ok());
    let list = json.filter(serde_json::Value::is_array);
    Ok(list.map(|list| Fault::unless_wrong(from_json(list, meter))).transpose()?.flatten())
}

/// The verdict stands without it, so a search that does not end leaves it `none`.
fn best_of(puzzle: &dyn Puzzle, query: &mut Query) -> Outcome<Value> {
    const PATIENCE: f64 = 5.0;
    let seconds = query.budget.timeout().unwrap_or(PATIENCE);
    Ok(query.within_patience(seconds, |query| puzzle.distance(query))?.into())
}

/// The reason for a correct plan.
fn praise(Effort { moves, cost }: &Effort, best: &Value) -> String {
    let mut size = counted(moves.clone(), "move");
    if let Some(cost) = cost {
        size += &format!(" at a cost of {}", brief(cost));
    }

    let least = if cost.is_some() { "cheapest" } else { "shortest" };
    let rank = match number::order(cost.as_ref().unwrap_or(moves), best) {
        None => format!("The {least} plan is not known"),
        Some(order) if order.is_le() => format!("That is a {least} plan"),
        Some(_) if cost.is_some() => format!("That is more than the best, {}", brief(best)),
        Some(_) => format!("That is longer than the best, which has {}", brief(best)),
    };
    format!("The plan is correct: it reaches the goal in {size}. {rank}.")
}
