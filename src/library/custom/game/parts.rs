//! The parts that a search meets, numbered for `engines::games`, which gets its rules from here.

use std::rc::Rc;

use super::faults::{GameFault, Loop, Obstacle, Remedy};
use super::heaps::{self, Heaps};
use super::position::CustomGame;
use super::rules::GameRules;
use crate::engines::games::{END, Id, Player, Position, Rules, Score};
use crate::engines::search::{StringSet, Strings};
use crate::library::custom::codec::Codec;
use crate::library::custom::rules::Rule;
use crate::library::prelude::*;
use crate::runtime::values::compare::equal;
use crate::runtime::values::display::brief;

pub struct PartTable<'a> {
    pub machine: &'a mut Machine,
    /// "nimber" or "value", in a search for one. Such a search needs normal play.
    worth: Option<&'static str>,
    is_loopy: bool,
    games: Vec<KnownGame>,
    codec: Codec,
    /// Each part as the number of its game, and then its state or what `canonical` makes of that.
    keys: StringSet,
    /// If a game has `canonical`: for each part, the first state that was met.
    states: Option<Strings>,
    key: Vec<u8>,
}

struct KnownGame {
    rules: Rc<GameRules>,
    heaps: Heaps,
}

impl<'a> PartTable<'a> {
    pub fn new(machine: &'a mut Machine, game: &CustomGame, worth: Option<&'static str>) -> Self {
        let mut rules = game.parts.iter().map(|part| &part.rules).chain(&game.rules);
        Self {
            machine,
            worth,
            is_loopy: game.convention.is_loopy,
            games: Vec::new(),
            codec: Codec::default(),
            keys: StringSet::default(),
            states: rules.any(|rules| rules.canonical.is_some()).then(Strings::default),
            key: Vec::new(),
        }
    }

    pub fn position(&mut self, game: &CustomGame) -> Outcome<Position> {
        let mut parts = Vec::with_capacity(game.parts.len());
        for part in &game.parts {
            let known = self.number_of_game(&part.rules)?;
            parts.push(self.number(known, &part.state.0)?);
        }
        Ok(Position { parts, mover: game.mover })
    }

    /// Rules that are made of the same functions share a number.
    fn number_of_game(&mut self, rules: &Rc<GameRules>) -> Outcome<usize> {
        if let Some(number) = self.games.iter().position(|game| Rc::ptr_eq(&game.rules, rules)) {
            return Ok(number);
        }

        let fields = Value::from_iter(rules.fields());
        for (number, known) in self.games.iter().enumerate() {
            if equal(&Value::from_iter(known.rules.fields()), &fields, &mut self.machine.meter)? {
                return Ok(number);
            }
        }

        self.games.push(KnownGame { rules: rules.clone(), heaps: Heaps::default() });
        Ok(self.games.len() - 1)
    }

    #[inline(always)]
    fn number(&mut self, game: usize, state: &Value) -> Outcome<Id> {
        if let Some(part) = self.games[game].heaps.part(state) {
            return Ok(part);
        }
        let part = self.look_up(game, state)?;
        self.games[game].heaps.keep_part(state, part);
        Ok(part)
    }

    fn look_up(&mut self, game: usize, state: &Value) -> Outcome<Id> {
        let canonical = self.games[game].rules.canonical.as_ref();
        let alike = canonical.map(|canonical| canonical.key(self.machine, state)).transpose()?;

        let meter = &mut self.machine.meter;
        self.key.clear();
        self.key.extend((game as u32).to_le_bytes());
        self.codec.write(alike.as_ref().unwrap_or(state), &mut self.key, meter)?;

        let (part, is_new) = self.keys.insert(&self.key, meter)?;
        if is_new && let Some(states) = &mut self.states {
            states.write(|bytes| self.codec.write(state, bytes, meter))?;
        }
        Ok(part)
    }

    fn state(&mut self, part: Id) -> Outcome<Value> {
        let key = self.keys.strings.get(part);
        let bytes = self.states.as_ref().map_or(&key[size_of::<u32>()..], |all| all.get(part));
        self.codec.read(bytes, &mut self.machine.meter)
    }

    fn game_of(&self, part: Id) -> usize {
        let game = self.keys.strings.get(part).first_chunk().expect("a key begins with its game");
        u32::from_le_bytes(*game) as usize
    }

    /// Under normal play a lost position is one without moves, and there is no other end.
    fn is_over(&mut self, rules: &GameRules, state: &Value, worth: &'static str) -> Outcome<bool> {
        match rules.result(self.machine, state)? {
            None => Ok(false),
            Some(Score::Loss) => Ok(true),
            Some(score) => {
                let obstacle = Obstacle::Result { score, state: brief(state) };
                Err(GameFault::NoWorth { worth, obstacle }.into())
            }
        }
    }

    /// Adds an option for each of the states.
    fn add_options<'v>(
        &mut self,
        game: usize,
        states: impl Iterator<Item = &'v Value>,
        options: &mut Vec<Id>,
    ) -> Outcome<()> {
        let rules = self.games[game].rules.clone();
        let is_elementwise = rules.split.as_ref().is_some_and(Rule::is_elementwise);
        for state in states {
            match &rules.split {
                None => options.push(self.number(game, state)?),
                Some(split) if is_elementwise && let Some(sizes) = heaps::sizes(state) => {
                    for size in sizes {
                        // An error should show the state that `moves` gave.
                        self.add_parts_of_heap(game, split, size, options).map_err(|fault| {
                            split.parts(self.machine, state).err().unwrap_or(fault)
                        })?;
                    }
                }
                Some(split) => self.add_parts(game, split, state, options)?,
            }
            options.push(END);
        }
        Ok(())
    }

    #[inline]
    fn add_parts(
        &mut self,
        game: usize,
        split: &Rule,
        state: &Value,
        options: &mut Vec<Id>,
    ) -> Outcome<()> {
        let parts = split.parts(self.machine, state)?;
        for part in parts.iter() {
            options.push(self.number(game, part)?);
        }
        List::discard(parts);
        Ok(())
    }

    /// A `split` that takes each heap by itself need be asked only once about each size.
    #[inline]
    fn add_parts_of_heap(
        &mut self,
        game: usize,
        split: &Rule,
        size: usize,
        options: &mut Vec<Id>,
    ) -> Outcome<()> {
        match self.games[game].heaps.split(size) {
            Some(&[part]) => options.push(part),
            Some(parts) => options.extend(parts),
            None => {
                let start = options.len();
                self.add_parts(game, split, &vec![size].into(), options)?;
                self.games[game].heaps.keep_split(size, &options[start..]);
            }
        }
        Ok(())
    }

    /// The middle of a long loop is left out.
    fn states_of_loop(&mut self, parts: &[Id]) -> Outcome<Loop> {
        const ENDS: usize = 6;
        if parts.len() <= 2 * ENDS {
            return Ok(Loop { first: self.texts(parts)?, last: Vec::new() });
        }

        let first = self.texts(&parts[..ENDS])?;
        let last = self.texts(&parts[parts.len() - ENDS..])?;
        Ok(Loop { first, last })
    }

    fn texts(&mut self, parts: &[Id]) -> Outcome<Vec<String>> {
        parts.iter().map(|&part| Ok(brief(&self.state(part)?))).collect()
    }
}

impl Rules for PartTable<'_> {
    type Error = Fault;

    fn options(&mut self, part: Id, player: Player, options: &mut Vec<Id>) -> Outcome<()> {
        let game = self.game_of(part);
        let rules = self.games[game].rules.clone();
        let state = self.state(part)?;
        if let Some(worth) = self.worth
            && self.is_over(&rules, &state, worth)?
        {
            return Ok(());
        }

        match rules.moves.of(player).successors(self.machine, &state)? {
            Value::Map(map) => self.add_options(game, map.iter().map(|(_, next)| next), options),
            Value::List(list) => self.add_options(game, list.iter(), options),
            _ => unreachable!("`successors` gives a list or a map"),
        }
    }

    fn is_partisan(&self, part: Id) -> bool {
        self.games[self.game_of(part)].rules.moves.is_partisan()
    }

    fn result(&mut self, part: Id) -> Outcome<Option<Score>> {
        let rules = self.games[self.game_of(part)].rules.clone();
        let Some(result) = &rules.result else { return Ok(None) };
        let state = self.state(part)?;
        result.result(self.machine, &state)
    }

    fn looped(&mut self, parts: &[Id]) -> Fault {
        let states = match self.states_of_loop(parts) {
            Ok(states) => states,
            Err(fault) => return fault,
        };

        let remedy = match self.worth {
            Some(worth) if self.is_loopy => {
                return GameFault::NoWorth { worth, obstacle: Obstacle::Loop(states) }.into();
            }
            _ if self.states.is_some() => Remedy::CheckCanonical,
            Some(_) => Remedy::AvoidLoops,
            None => Remedy::AllowLoops,
        };
        GameFault::Loop { states, remedy }.into()
    }
}
