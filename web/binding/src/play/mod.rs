//! The puzzle or game that is being played. Each call that changes it gives its new state.

mod advice;
mod layout;
mod parts;
mod state;

use puzlang::{Best, Error, Level, Play, Session};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::failure::Failure;
use crate::puzzles::PuzzleId;
use crate::{Answer, Core, from_js, to_js};
use parts::Gesture;
pub use state::PlayState;
pub use state::Side;

#[derive(Clone)]
pub struct Playing {
    pub play: Play,
    /// The side that the computer has in a game, unless two people play.
    computer: Option<puzlang::Side>,
    /// Whether the last move is a guess of the computer's.
    is_guess: bool,
    best: Best,
}

#[derive(Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Opponent {
    Easy,
    Medium,
    Perfect,
    Person,
}

#[wasm_bindgen]
impl Core {
    /// In a game the person begins, against a perfect computer.
    #[wasm_bindgen(js_name = playStart)]
    pub fn play_start(&mut self, id: Ts<PuzzleId>) -> Answer<PlayState> {
        let start = self.puzzle(&from_js(&id)?)?;
        let play = self.session.play_value(start)?;
        let computer = play.is_game().then_some(puzlang::Side::Second);
        self.settle(Playing { play, computer, is_guess: false, best: Best::Unknown })
    }

    /// `side` is the one that the opponent has.
    #[wasm_bindgen(js_name = playAgainst)]
    pub fn play_against(&mut self, opponent: Ts<Opponent>, side: Ts<Side>) -> Answer<PlayState> {
        let level = match from_js(&opponent)? {
            Opponent::Easy => Some(Level::Easy),
            Opponent::Medium => Some(Level::Medium),
            Opponent::Perfect => Some(Level::Perfect),
            Opponent::Person => None,
        };
        let side = from_js(&side)?.into();
        self.change_play(|playing, _| {
            playing.play.set_level(level.unwrap_or_default());
            playing.computer = level.and(Some(side));
            Ok(())
        })
    }

    /// Makes a move that a person has typed.
    #[wasm_bindgen(js_name = playWritten)]
    pub fn play_written(&mut self, text: &str) -> Answer<PlayState> {
        self.change_play(|playing, session| playing.play.make_written(session, text.trim()))
    }

    #[wasm_bindgen(js_name = playGesture)]
    pub fn play_gesture(&mut self, gesture: Ts<Gesture>) -> Answer<PlayState> {
        let gesture = from_js(&gesture)?.into();
        self.change_play(|playing, session| playing.play.make_gesture(session, gesture))
    }

    /// Makes a move from the list. The name counts, since the list may be of an earlier position;
    /// the index only tells apart moves of one name.
    #[wasm_bindgen(js_name = playListed)]
    pub fn play_listed(&mut self, name: &str, index: usize) -> Answer<PlayState> {
        self.change_play(|Playing { play, .. }, session| {
            let legal = play.legal_moves(session)?;
            match legal.get(index).into_iter().chain(&legal).find(|it| it.to_string() == name) {
                Some(chosen) => play.make(session, chosen),
                None => play.make_written(session, name),
            }
        })
    }

    /// Has the computer move.
    #[wasm_bindgen(js_name = playReply)]
    pub fn play_reply(&mut self) -> Answer<PlayState> {
        self.change_play(|playing, session| {
            playing.is_guess = playing.play.reply(session)?.is_some_and(|reply| reply.is_guess);
            Ok(())
        })
    }

    /// Takes back a person's move, with the computer's reply to it.
    #[wasm_bindgen(js_name = playUndo)]
    pub fn play_undo(&mut self) -> Answer<PlayState> {
        self.change_play(|playing, _| {
            if playing.can_undo() {
                while playing.play.take_back() && playing.is_computers_turn() {}
            }
            Ok(())
        })
    }

    #[wasm_bindgen(js_name = playRestart)]
    pub fn play_restart(&mut self) -> Answer<PlayState> {
        self.change_play(|playing, _| {
            playing.play.restart();
            Ok(())
        })
    }
}

impl Core {
    /// The play, and the session that it belongs to.
    pub(crate) fn current_play(&mut self) -> Result<(&mut Playing, &mut Session), Failure> {
        Ok((self.playing.as_mut().ok_or_else(Failure::puzzle_is_gone)?, &mut self.session))
    }

    /// If the change fails, or its result cannot be shown, the play stays as it was.
    pub(crate) fn change_play(
        &mut self,
        change: impl FnOnce(&mut Playing, &mut Session) -> Result<(), Error>,
    ) -> Answer<PlayState> {
        let (playing, session) = self.current_play()?;
        let mut changed = Playing { is_guess: false, ..playing.clone() };
        change(&mut changed, session)?;
        self.settle(changed)
    }

    fn settle(&mut self, playing: Playing) -> Answer<PlayState> {
        let state = PlayState::of(&playing, &mut self.session)?;
        self.playing = Some(playing);
        Ok(to_js(&state))
    }
}

impl Playing {
    fn is_computers_turn(&self) -> bool {
        self.computer == Some(self.play.side_to_move())
    }

    /// The computer's opening is not the person's to take back.
    fn can_undo(&self) -> bool {
        self.play.moves_made() > usize::from(self.computer == Some(puzlang::Side::First))
    }
}
