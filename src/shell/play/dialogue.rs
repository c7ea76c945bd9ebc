//! A play as a dialogue in lines of text, over the session's state machine.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::menu::{are_numbers, is_number, listing, pick};
use crate::common::text::visible;
use crate::session::{Error, Hint, Move, Play, Player, Session, Standing};
use crate::shell::faults::ShellFault;
use crate::shell::screen::{Screen, size};

pub const PROMPT: &str = "play> ";

/// The moves that are listed unasked.
const MOST_LISTED: usize = 24;

const ADVICE: &str = "type one of the moves or its number, or `help`";

/// Whether the play goes on.
type Flow = Result<ControlFlow<()>, Error>;

pub struct Dialogue {
    pub play: Play,
    screen: Arc<Screen>,
    /// The moves that the person has just been asked to choose from.
    offered: Vec<Move>,
}

/// All that is said between two prompts.
struct Turn<'a> {
    session: &'a mut Session,
    play: &'a mut Play,
    screen: &'a Screen,
    offered: &'a mut Vec<Move>,
    lines_said: usize,
}

impl Dialogue {
    pub fn new(play: Play, screen: Arc<Screen>) -> Self {
        Self { play, screen, offered: Vec::new() }
    }

    /// Responds to a line, or without one begins the play. It has the time of one entry.
    pub fn take_turn(&mut self, session: &mut Session, typed: Option<&str>) -> Flow {
        let Self { play, screen, offered } = self;
        session.as_one_entry(|session| {
            let mut turn = Turn { session, play, screen, offered, lines_said: 0 };
            match typed {
                Some(typed) => turn.respond(typed),
                None => turn.begin(),
            }
        })
    }
}

impl Turn<'_> {
    fn begin(&mut self) -> Flow {
        self.help()?;
        self.present()
    }

    fn respond(&mut self, typed: &str) -> Flow {
        if typed == ":quit" {
            return Ok(ControlFlow::Break(()));
        }
        if !self.offered.is_empty() && is_number(typed) {
            return self.choose_offered(typed);
        }

        self.offered.clear();
        let legal = self.play.legal_moves(self.session)?;
        if let Some(chosen) = pick(&legal, typed) {
            self.play.make(self.session, chosen)?;
            return self.answer();
        }

        // A move may be named like a command, which is then typed with a colon.
        match typed.trim_start_matches(':').to_lowercase().as_str() {
            "quit" | "q" | "exit" => Ok(ControlFlow::Break(())),
            "" | "show" => self.present(),
            "help" | "?" => self.help().map(ControlFlow::Continue),
            "moves" => self.say(&listing("Moves:", &legal, usize::MAX)).map(ControlFlow::Continue),
            "hint" | "h" => self.hint().map(ControlFlow::Continue),
            "undo" | "u" => self.undo(),
            "pass" | "go" | "computer" if self.play.is_game() => self.answer(),
            "pass" => Err(self.session.fail(ShellFault::PassInPuzzle)),
            _ if is_number(typed) && !legal.is_empty() && !are_numbers(&legal) => {
                let fault = ShellFault::NoSuchMove { number: typed.to_owned(), moves: legal.len() };
                Err(self.session.fail(fault))
            }
            _ => self.make_written(typed),
        }
    }

    /// Asks which move is meant, if that is open.
    fn make_written(&mut self, typed: &str) -> Flow {
        let meanings = self.play.meanings(self.session, typed)?;
        match &meanings[..] {
            [] => self.play.make_with_advice(self.session, typed, Some(ADVICE))?,
            [only] => self.play.make(self.session, only)?,
            _ => return self.offer(meanings),
        }
        self.answer()
    }

    fn offer(&mut self, meanings: Vec<Move>) -> Flow {
        let count = meanings.len();
        self.say(&format!("That can be {count} different moves. Which one? Type its number."))?;
        self.say(&listing("Choose:", &meanings, usize::MAX))?;
        self.say("[ ] has the spots that it cuts off, and @ a spot of its region.")?;
        *self.offered = meanings;
        Ok(ControlFlow::Continue(()))
    }

    fn choose_offered(&mut self, number: &str) -> Flow {
        let Some(chosen) = pick(self.offered, number) else {
            let moves = self.offered.len();
            return Err(self
                .session
                .fail(ShellFault::NoSuchMove { number: number.to_owned(), moves }));
        };
        self.play.make(self.session, chosen)?;
        self.offered.clear();
        self.answer()
    }

    /// In a game the computer moves. Then it is the person's turn again.
    fn answer(&mut self) -> Flow {
        if self.play.is_game()
            && let Some(reply) = self.play.reply(self.session)?
        {
            let excuse = if reply.is_guess {
                " (guessing: its search ran out of time or memory)"
            } else {
                ""
            };
            self.say(&format!("The computer plays {}{excuse}", reply.made))?;
        }
        self.present()
    }

    fn present(&mut self) -> Flow {
        let legal = self.play.legal_moves(self.session)?;
        let list = listing("Moves:", &legal, MOST_LISTED);

        // The whole turn should be on the screen, with the prompt below it.
        let [_, rows] = size();
        let rows = rows.saturating_sub(self.lines_said + list.lines().count() + 1);
        self.screen.within_rows(rows, || self.play.show(self.session))?;

        match self.play.standing_with(self.session, &legal)? {
            Standing::Open => self.say(&list).map(ControlFlow::Continue),
            Standing::Stuck => {
                self.say("No move is left. Type undo or quit.").map(ControlFlow::Continue)
            }
            Standing::Solved => {
                let moves = self.play.moves_made();
                let noun = if moves == 1 { "move" } else { "moves" };
                self.say(&format!("Solved in {moves} {noun}.")).map(ControlFlow::Break)
            }
            Standing::Won(Player::Person) => self.end_game("You win."),
            Standing::Won(Player::Computer) => self.end_game("The computer wins."),
            Standing::Drawn => self.end_game("It is a draw."),
        }
    }

    fn end_game(&mut self, verdict: &str) -> Flow {
        let has_result = self.play.has_result(self.session)?;
        let cause = if has_result { "The game is over." } else { "No move is left." };
        self.say(&format!("{cause} {verdict}")).map(ControlFlow::Break)
    }

    fn help(&mut self) -> Result<(), Error> {
        self.say("Type a move or its number, or: hint, undo, moves, quit.")?;
        if let Some(how) = self.play.how_to_move() {
            self.say(how)?;
        }
        if self.play.is_game() {
            let side =
                self.play.mover_name().map(|name| format!(", as {name}")).unwrap_or_default();
            self.say(&format!("It is your move{side}. To let the computer have it, type: pass."))?;
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<(), Error> {
        match self.play.hint(self.session)? {
            Hint::Move(best) => match self.play.next_deduction(self.session)? {
                Some(next) => self
                    .say(&format!("Hint: {}\nTo write it in, type: {}", next.reason, next.typed)),
                None => self.say(&format!("Hint: {best}")),
            },
            Hint::NoGoodMove if self.play.is_game() => {
                self.say("Hint: against best play every move loses.")
            }
            Hint::NoGoodMove if self.play.moves_made() == 0 => {
                self.say("Hint: it cannot be solved.")
            }
            Hint::NoGoodMove => self.say("Hint: it cannot be solved from here. Try undo."),
            Hint::Unknown => {
                let seconds = Play::PATIENCE;
                self.say(&format!("No hint: the search did not end within {seconds} seconds."))
            }
        }
    }

    fn undo(&mut self) -> Flow {
        if self.play.undo() {
            self.present()
        } else {
            self.say("There is nothing to undo.").map(ControlFlow::Continue)
        }
    }

    fn say(&mut self, text: &str) -> Result<(), Error> {
        self.lines_said += text.lines().count();
        self.session.say(visible(text).into_owned())
    }
}
