//! The search on several machines.
//!
//! **Idea.** Home keeps the *top tree*: the couples near the root, which are too much work to hand
//! out whole. It goes down that tree as df-pn would, and where a couple looks small enough it
//! becomes a *task*. Tasks that are tiny go in bundles. A bundle is a *job*, and every thread of
//! every worker has one at a time, which it searches by the usual df-pn. A task that turns out large
//! comes back unfinished, and joins the top tree.
//!
//! Every process has a table of its own, for the whole question. After each job the worker sends
//! all others its *news*: the nimbers that it has proved, and the proof numbers of the couples that
//! took much work. So home learns all that a proof or a store needs, and loses nothing with a worker.
//!
//! **Invariant.** That of the search: news of nimbers has been proved, and all else only steers.
//!
//! **Source.** Jobs from a top tree, and lasting tables that share nimbers, follow Čížek, Balko and
//! Schmid (arXiv 2511.10339). The choice of the tasks is this project's own.
//!
//! | File | Job |
//! |---|---|
//! | [`messages`], [`news`] | What is sent |
//! | [`top_tree`], [`ledger`] | Which couples to hand out next |
//! | [`home`], [`worker`] | The loop of each |

mod home;
mod ledger;
mod messages;
mod news;
mod top_tree;
mod worker;

pub use worker::service;
