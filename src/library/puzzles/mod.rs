//! The verbs that all puzzles share, and the trait behind them.
//!
//! A kind of puzzle implements [`Puzzle`] for its values, and describes itself in a [`Topic`]. The
//! verbs find it through the library's table of topics, and know none by name.

pub mod answers;
mod checks;
mod faults;
mod games;
mod graph;
mod illegal_move;
pub mod layout;
mod listing;
mod marking;
mod puzzle;
mod query;
mod registry;
mod results;
mod role;
mod saved;
mod solver_options;
mod statistics;
mod topic;
mod valuing;
mod verbs;
mod words;

pub use checks::{no_misere_nimber, refuse_long_plan, same_ending};
pub use faults::{NO_SOLUTION_HINT, Problem, PuzzleFault};
pub use games::judge_move;
pub use graph::GraphValue;
pub use illegal_move::IllegalMove;
pub use listing::{Listing, Search, by_number};
pub use marking::judge;
pub(super) use puzzle::parameter_type;
pub use puzzle::{Deduced, Plan, PlayMode, Puzzle, plain_move_text};
pub use query::Query;
pub use registry::{file_formats, playable, view};
use role::Role;
pub use saved::{LATEST_VERSION, Saved};
pub use solver_options::{SolverOptions, TimeOption};
pub use topic::{FileFormat, Guest, Kind, Section, Topic, Warned};
pub use words::{counted, sentence};

pub static TOPIC: Topic = Topic {
    sections: &[
        ("Solving", verbs::BUILTINS),
        ("Game values", valuing::BUILTINS),
        ("Marking", marking::BUILTINS),
        ("Plans and graphs", results::BUILTINS),
    ],
    kinds: &[Kind::new::<GraphValue>("graph", Role::Graph)],
    declarations: &[],
    formats: &[],
};
