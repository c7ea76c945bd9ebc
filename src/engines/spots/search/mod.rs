//! Who wins, by depth-first proof-number search (df-pn) over couples.
//!
//! **Idea.** A *nim heap* is a pile of counters, from which a move takes one or more. Under normal
//! play each land plays like a heap of some size, its *nimber*: the least number that is no
//! option's nimber. A position is a sum of lands, and is lost just if their nimbers xor to 0.
//!
//! But finding a nimber by that rule would take the nimbers of all options. So the search only ever
//! asks one question: is this *couple*, a land plus a nim heap, lost? It is lost just if the heap
//! is the land's nimber, and showing it won takes only one good move.
//!
//! A move in a couple either shrinks the heap, or turns the land into a sum of lands. Those of the
//! sum whose nimbers are known fold into the heap. The nimbers of the rest are found too, by trying
//! one heap after another, except that of the hardest. That one makes a couple again.
//!
//! Each open couple has a *proof number* and a *disproof number*: the work that is thought to be
//! left to show it won, and to show it lost. The search goes down into the option that looks
//! cheapest to show lost, and stays there until the numbers pass *thresholds* which say that
//! another option now looks cheaper.
//!
//! **Invariant.** What a node says of its nimber, that it is h or that it is not, has been proved
//! and never changes. All else only steers: proof numbers, forecasts and hints. So threads
//! may race on those, and the table may forget any node, and no answer can be wrong for it.
//!
//! **Source.** Couples are Lemoine and Viennot's (arXiv 1008.2320). df-pn is Nagai's, here with
//! Pawlewicz and Lew's 1+ε; Čížek, Balko and Schmid also use it for Sprouts (arXiv 2511.10339).
//! The [forecasts](super::forecast) that the numbers start from are this project's own.
//!
//! # Example
//!
//! Write `*h` for a heap of h. Is `AB|AB + *1` lost? Its options are:
//!
//! - `AB|AB + *0`, by emptying the heap. The land's only move joins `A` to `B` and ends the game,
//!   leaving `*0`, which is lost. So this option is won, and the nimber is not 0.
//! - `*1`, by that move in the land. A heap that is not empty is won.
//!
//! All options are won, so the couple is lost, and `AB|AB` has nimber 1. From now on an option
//! `X + AB|AB + *h` is the couple `X + *(h xor 1)`.
//!
//! # Terms
//!
//! | Term | Meaning |
//! |---|---|
//! | won, lost | For the player who is to move |
//! | settled, open | Of a couple: its outcome is known, or is not yet |
//! | solved | Of a land: its nimber is known, which settles all its couples |
//! | part | A land of a sum. Under misère play the whole sum is one part, and counts as a land |
//! | node | All that is known of one land, with any heap |
//! | transposition table | The nodes by their keys, so that a land is searched only once |
//! | expansion | The options of a land, cached in its node |
//! | child | An option as an expansion lists it: a heap, and its unsolved parts |
//! | forecast | A land's likely nimber and the work to prove it, before any search |
//! | prospect | An open couple's proof numbers, and the chance that it is lost |
//! | hint | A nimber from a user's file, which is expected but not believed |
//! | step | The couple to search next, to get on with an option |
//! | cost | An option's disproof number times a *bias*, from hints and other threads |
//! | round | A stretch of search on all threads, during which the table only gains nodes |
//!
//! # Files, in the order of reading
//!
//! | File | Job |
//! |---|---|
//! | [`rules`], [`normal`] | What the search needs of a game, and that for normal play |
//! | [`numbers`], [`node`], [`table`] | What it remembers |
//! | [`expansion`], [`expander`], [`forecaster`] | A land's options, and how they are listed |
//! | [`prover`] | **The df-pn loop** |
//! | [`selection`] | A couple's prospect from its options', the best option, and its thresholds |
//! | [`rating`] | The prospect of one option, and the couple to search for it |
//! | [`rounds`], [`memory`] | The [`Searcher`], which runs rounds and makes room between them |
//! | [`journal`] | What has been found, on its way to a store |
//! | [`shared`] | The same search on several machines |
//! | [`sums`] | Questions about nimbers and sums, as questions about couples |

mod expander;
mod expansion;
mod forecaster;
mod journal;
mod memory;
mod node;
mod normal;
mod numbers;
mod prover;
mod rating;
mod rounds;
mod rules;
mod selection;
mod shared;
mod sums;
mod table;

pub use node::{Key, Outcome};
pub use normal::Normal;
pub use rounds::Searcher;
pub use rules::{EarlyExit, Glossary, Rules, Terms, Told};
pub use shared::service;
