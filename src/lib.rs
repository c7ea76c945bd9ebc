//! puz, a scripting language for puzzles: knight's tours, the Tower of Hanoi and Sprouts.
//!
//! A [`Session`] runs code and keeps its variables from one call to the next.
//!
//! ```
//! let mut session = puzlang::Session::new(std::io::stdout());
//! session.eval("pegs temple { discs: 20 }")?;
//! let moves = session.eval("len(solve(temple))")?;
//! assert_eq!(moves.as_i64(), Some(1_048_575));
//!
//! let error = session.eval("solve(tempel)").unwrap_err();
//! assert_eq!(error.hint(), Some("did you mean `temple`?"));
//! # Ok::<(), puzlang::Error>(())
//! ```
//!
//! A front end of its own gives [`Session::with_host`] a [`Host`], which is all that the core knows
//! of the outside, and renders the [`Output`] that comes back.
//!
//! ```
//! use std::sync::{Arc, mpsc};
//! use puzlang::{Medium, MemoryHost, Output, Session, Settings};
//!
//! let mut settings = Settings::default();
//! settings.medium = Medium::Still;
//! let (sender, pictures) = mpsc::channel();
//! let mut session = Session::with_host(Arc::new(MemoryHost::default()), settings, move |output| {
//!     if let Output::Picture(picture) = output {
//!         sender.send(picture.to_svg()?).ok();
//!     }
//!     Ok(())
//! });
//!
//! session.eval("show(solve(board(5)))")?;
//! assert!(pictures.try_recv().unwrap().contains("<svg"));
//! # Ok::<(), puzlang::Error>(())
//! ```
//!
//! # Features
//!
//! - `system`: the real machine as a host, with threads and the store.
//! - `cluster`: that, and what the command needs for workers on other machines.
//! - `lsp` and `kernel`: the first, and what the command needs for editors and for Jupyter.
//! - `shell`, the default: those, and the `puz` command.
//!
//! With none, the library compiles for `wasm32-unknown-unknown`.

// Some helpers serve only the command. The default build still finds code that is really dead.
#![cfg_attr(not(feature = "shell"), allow(dead_code, unused_imports))]
#![cfg_attr(test, allow(clippy::disallowed_methods, reason = "a test may use the system"))]

mod analysis;
mod budget;
#[cfg(feature = "cluster")]
mod cluster;
mod common;
mod engines;
mod host;
#[cfg(feature = "kernel")]
mod kernel;
mod library;
#[cfg(feature = "lsp")]
mod lsp;
mod output;
mod picture;
mod runtime;
mod session;
#[cfg(feature = "shell")]
mod shell;
mod syntax;

pub use analysis::{Analysis, Diagnostic, analyze, is_unfinished};
pub use analysis::{Completions, Suggestion, SuggestionKind, complete};
pub use analysis::{Highlight, HighlightKind, Hover, highlight, hover};
#[cfg(feature = "system")]
pub use host::SystemHost;
pub use host::{Host, MemoryHost, OpenFile};
pub use session::{Best, Hint, Level, Move, Play, Player, Reply, Side, Standing};
pub use session::{BoardLayout, CellLayout, DiscLayout, GridLayout, PegLayout, PegsLayout};
pub use session::{Cell, Film, Medium, Output, OutputError, Picture, Report, Table};
pub use session::{Error, Session, Settings, Value};
pub use session::{Gesture, Guidance, Layout};
pub use session::{Sheet, SheetLine, SheetSpot, Stroke};
#[cfg(feature = "shell")]
#[doc(hidden)]
pub use shell::main;
