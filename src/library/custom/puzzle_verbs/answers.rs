//! Marks a plan for a user's puzzle, whose moves are known only state by state.

use rustc_hash::FxHashSet;

use crate::library::custom::faults::UnknownMove;
use crate::library::custom::puzzle::CustomPuzzle;
use crate::library::custom::rules::{NamedMove, Step};
use crate::library::prelude::*;
use crate::library::puzzles::answers::{
    Effort, Names, Reader, Signs, Verdict, as_text_of_names, is_blank, items, without_remark,
};
use crate::library::puzzles::{counted, plain_move_text, refuse_long_plan};
use crate::runtime::values::display::brief;
use crate::runtime::values::number;
use crate::syntax::tree::Operator;

/// How far the moves of an answer have led.
#[derive(Clone)]
struct Replay<'a> {
    puzzle: &'a CustomPuzzle,
    state: Value,
    made: u64,
    cost: Value,
    /// People begin a list of states with the start.
    may_name_start: bool,
    signs: Signs,
}

/// A move that the puzzle does not have.
struct Halt {
    rule: UnknownMove,
    /// The moves in the rest of its item, itself included.
    left: u64,
}

pub fn judge(puzzle: &CustomPuzzle, answer: &Value, machine: &mut Machine) -> Outcome<Verdict> {
    // A first reading may skip a wrong move as punctuation, before it has met that name.
    let (verdict, signs) = replay(puzzle, answer, Signs::default(), machine)?;
    if signs.is_empty() {
        return Ok(verdict);
    }
    Ok(replay(puzzle, answer, signs, machine)?.0)
}

/// Also gives the signs with those added that it has met.
fn replay(
    puzzle: &CustomPuzzle,
    answer: &Value,
    signs: Signs,
    machine: &mut Machine,
) -> Outcome<(Verdict, Signs)> {
    let state = puzzle.state.0.clone();
    let mut replay = Replay { puzzle, state, made: 0, cost: 0.into(), may_name_start: true, signs };
    let mut rest = items(answer)?;
    let mut halt = None;
    let mut items_read = 0_u64;
    while halt.is_none()
        && let Some(item) = rest.next(&mut machine.meter)?
    {
        halt = replay.read_item(&item, machine)?;
        items_read += 1;
        refuse_long_plan(answer, replay.made)?;
    }

    let Replay { state, made, cost, signs, .. } = replay;
    let mut moves = Value::from(made);
    let verdict = if let Some(Halt { rule, left }) = halt {
        let unread = match answer {
            Value::List(all) => {
                all.iter().skip(items_read as usize).filter(|item| !is_blank(item)).count().into()
            }
            _ => items(answer)?.known_length().map(|all| all - items_read).unwrap_or_default(),
        };
        moves = (unread + made + left).into();
        Verdict::wrong(made + 1, format!("Move {} {}.", made + 1, rule.for_pupil()))
    } else if puzzle.is_goal(machine, &state)? {
        Verdict::correct()
    } else {
        let (moves, state) = (counted(made, "move"), brief(&state));
        let reason = format!("After {moves} the goal is not reached: the state is {state}.");
        Verdict::wrong(made + 1, reason)
    };

    let cost = puzzle.rules.cost.is_some().then_some(cost);
    Ok((Verdict { effort: Some(Effort { moves, cost }), ..verdict }, signs))
}

impl Replay<'_> {
    /// An item of a list is a move as it stands, or else text with any number of moves.
    fn read_item(&mut self, item: &Value, machine: &mut Machine) -> Outcome<Option<Halt>> {
        let rule = match self.puzzle.rules.moves.follow(machine, &self.state, item)? {
            Step::To(next) => return self.advance(next, machine).map(|()| None),
            Step::Illegal(rule) => rule,
        };
        let Some(text) = as_text_of_names(item, &mut machine.meter)? else {
            return Ok(Some(Halt { rule, left: 1 }));
        };

        // A list or a number is one move, unless all of it can be read as text.
        let mut trial = self.clone();
        let halt = trial.read_text(&text, machine)?;
        let has_read = (trial.made, trial.may_name_start) != (self.made, self.may_name_start);
        let is_void = !has_read && halt.is_none() && !is_blank(item);
        if is_void || (halt.is_some() && item.as_str().is_none()) {
            return Ok(Some(Halt { rule, left: 1 }));
        }
        *self = trial;
        Ok(halt)
    }

    fn read_text(&mut self, text: &str, machine: &mut Machine) -> Outcome<Option<Halt>> {
        let mut reader = Reader::new(text);
        while reader.peek().is_some() {
            machine.meter.poll()?;
            let mut moves = self.puzzle.rules.moves.all_moves(machine, &self.state)?;
            let mut names = names_of(&moves);
            if self.may_name_start && go_by_states(&moves) {
                names.add(&plain_move_text(&self.state), moves.len());
            }
            self.signs.learn(moves.iter().filter_map(|(name, _)| name.as_str()));
            if !reader.find_step(self.made + 1, |at| names.is_at(at) || self.signs.is_at(at)) {
                break;
            }

            // Moves of one letter may be written as one word, as in `UULDR`.
            let is_letter = |(name, _): &NamedMove| {
                let name = name.as_str().unwrap_or_default();
                name.chars().count() == 1 && name.starts_with(char::is_alphabetic)
            };
            let whole = names.take(&mut reader);
            let letter = || moves.iter().all(is_letter).then(|| names.take_letter(&mut reader))?;
            let Some(index) = whole.or_else(letter) else {
                return Ok(Some(self.halt_at(reader.rest(), &moves)));
            };

            self.may_name_start = false;
            if index < moves.len() {
                self.advance(moves.swap_remove(index).1, machine)?;
            }
        }
        Ok(None)
    }

    /// `rest` begins with something that is none of the `moves`.
    fn halt_at(&self, rest: &str, moves: &[NamedMove]) -> Halt {
        let steps = guess_steps(without_remark(rest).trim(), moves);
        let written = brief(&steps.first().map_or(rest, |step| step).trim().into());
        let left = steps.iter().filter(|step| step.contains(char::is_alphanumeric)).count();

        let rule = UnknownMove::new(written, &self.state, moves.iter().map(|(name, _)| name));
        Halt { rule, left: left.max(1) as u64 }
    }

    fn advance(&mut self, next: Value, machine: &mut Machine) -> Outcome<()> {
        if let Some(rule) = &self.puzzle.rules.cost {
            let step = rule.cost(machine, &self.state, &next)?;
            self.cost = number::apply(Operator::Add, &self.cost, &step)?;
        }
        self.state = next;
        self.made += 1;
        self.may_name_start = false;
        Ok(())
    }
}

/// A move that has a name may also be written as the state that it leads to.
fn names_of(moves: &[NamedMove]) -> Names {
    let mut names: Names = moves.iter().map(|(name, _)| plain_move_text(name)).collect();
    if have_words(moves) {
        for (index, (_, next)) in moves.iter().enumerate() {
            if next.as_str().is_none() {
                names.add(&plain_move_text(next), index);
            }
        }
    }
    names
}

/// Whether no name could be taken for a state that is made of numbers.
fn have_words(moves: &[NamedMove]) -> bool {
    let is_word = |name: &str| !name.contains(|c: char| c.is_ascii_digit());
    moves.iter().all(|(name, _)| name.as_str().is_some_and(is_word))
}

/// Whether the moves can be written as the states that they lead to.
fn go_by_states(moves: &[NamedMove]) -> bool {
    let is_unnamed = |(name, next): &NamedMove| plain_move_text(name) == plain_move_text(next);
    have_words(moves) || moves.iter().all(is_unnamed)
}

/// The steps of a text that the puzzle's names cannot be matched against any more.
fn guess_steps(text: &str, moves: &[NamedMove]) -> Vec<String> {
    const STEP_ENDS: [&[char]; 3] = [&['\n', ';'], &[']', ')'], &[',']];
    if let Some(ends) = STEP_ENDS.into_iter().find(|ends| text.contains(*ends)) {
        return text.split(ends).map(str::to_owned).collect();
    }

    // Where names have several words, as in `fill A`, a step begins as one of them does.
    let names = || moves.iter().filter_map(|(name, _)| name.as_str());
    let has_phrases = names().any(|name| name.contains(' '));
    let openings: FxHashSet<String> =
        names().filter_map(|name| name.split_whitespace().next()).map(str::to_lowercase).collect();

    let words: Vec<&str> = text.split_whitespace().collect();
    let goes_on = |word: &str| has_phrases && !openings.contains(&word.to_lowercase());
    words.chunk_by(|_, next| goes_on(next)).map(|step| step.join(" ")).collect()
}
