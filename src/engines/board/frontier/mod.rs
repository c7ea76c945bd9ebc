//! Frontier counting: the number of Hamiltonian cycles of a narrow graph, without listing them.
//!
//! # Idea
//!
//! A *sweep* takes the vertices in some order and *retires* each: it decides which of the vertex's
//! edges the cycle uses. The *frontier* is the vertices that touch a retired one and are not
//! retired yet. The edges chosen so far form paths that end on the frontier, and how they can be
//! completed depends only on their *state*:
//!
//! - the *pattern*, which is each frontier vertex's degree so far: 0, 1 or 2;
//! - the *pairing*, which gives each vertex of degree 1 its *mate*, the other end of its path.
//!
//! So a sweep keeps only the states, each with its *weight*: the number of ways to choose edges
//! that lead to it. A *step* decides a few edges, most often by retiring one vertex. All the states
//! after it are a *layer*, and those of a layer that have the same pattern are a *group*. Each
//! layer's weights are a linear function of the last one's: this is the transfer-matrix method.
//!
//! Two sweeps, the *sides*, come from opposite ends of the graph and stop at the same frontier, the
//! *boundary*. Two states, one of each side, make a Hamiltonian cycle if their degrees add up to 2
//! everywhere and their pairings chain into a single cycle. The *meeting* adds up the products of
//! the weights of all such pairs, and that is the count. It has one *job* for each two groups whose
//! degrees fit.
//!
//! # Invariant
//!
//! After each step, a state's weight is the number of subsets of the decided edges that have this
//! state, give every retired vertex degree 2, and hold no cycle. No Hamiltonian cycle is lost by
//! the last rule: each side leaves some vertex to the other, so a cycle within one side is too
//! short. States that can be seen to lead nowhere are left out.
//!
//! # Example
//!
//! ```text
//! a - b - c     side 0 retires a, d     takes ab, ad, de    degrees b 1, e 1    mates b~e
//! |   |   |     side 1 retires c, f     takes bc, cf, ef    degrees b 1, e 1    mates b~e
//! d - e - f     the boundary is b, e
//! ```
//!
//! Both ends of `be` are on the boundary. Such an *inner* edge is given to one side to decide.
//! Taking it would join two mates and so close a cycle too early, which leaves each side one state
//! of weight 1. Their degrees add up to 2, and b~e with b~e is one cycle. The count is 1 x 1.
//!
//! # Source
//!
//! The one-sided sweep is that of Knuth's program DYNAHAM, which calls vertices of degree 0, 1 and
//! 2 bare, outer and inner. The way in which the states are grouped, split into passes and joined
//! is this project's own.
//!
//! # Files, in the order to read them
//!
//! | File | Job |
//! |---|---|
//! | `circuit` | The input: a graph whose cycles are to be counted |
//! | `pattern`, `pairing` | The two halves of a state, packed into words |
//! | `group`, `rewiring` | The states of one pattern; what new edges do to their pairings |
//! | `step` | A step, as the ways to decide its edges |
//! | `plan` | Chooses the order and the boundary, and turns the graph into steps |
//! | `route` | The order of the steps, and which of them each pass makes again |
//! | `run`, `standing` | Carries a plan out, in several passes if memory is short; its checkpoints |
//! | `pattern_sets`, `needs` | Follows the patterns alone through steps, forwards and backwards |
//! | `layer`, `tally` | Makes a layer from the last one; makes one group |
//! | `meeting` | Joins the two sides' last layers |
//! | `division`, `sample`, `packed` | Divides the groups among machines, evenly, and as bytes |
//! | `progress` | Moves the progress bar |

mod circuit;
mod division;
mod group;
mod layer;
mod meeting;
mod needs;
mod packed;
mod pairing;
mod pattern;
mod pattern_sets;
mod plan;
mod progress;
mod rewiring;
mod route;
mod run;
mod sample;
mod standing;
mod step;
mod tally;

pub use circuit::{Circuit, Edge};
pub use pattern::MOST_SLOTS;
pub use plan::Plan;
pub use run::count;
