//! Fits the forecasts of the Sprouts search, and measures how much of that search is wasted:
//! `cargo bench --bench fit -- COMMAND`.
//!
//! A fit goes in rounds. Each first proves the nimbers of many positions, and then trains the
//! network on two kinds of sample:
//!
//! - [`proved`] nimbers, which keep it true, but are to be had only for positions that are easy;
//! - a [`lookahead`] of one move, which is better than the network's direct guess, and costs little
//!   at any size. It is also the only source for the sizes of proofs.

#![allow(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    clippy::disallowed_macros,
    reason = "only the core keeps away from the system"
)]

mod game;
mod gradient;
mod lookahead;
mod loss;
mod options;
mod outputs;
mod proved;
mod training;
mod waste;
mod weights;

// The library does not export its engines, so this program compiles them for itself.
#[path = "../../src/budget/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only a part is needed here")]
mod budget;
#[path = "../../src/common/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only a part is needed here")]
mod common;
#[path = "../../src/engines"]
#[allow(dead_code, unused_imports, reason = "only a part is needed here")]
mod engines {
    pub mod shards;
    pub mod spots;
}
#[path = "../../src/host/mod.rs"]
#[allow(dead_code, unused_imports, reason = "only a part is needed here")]
mod host;

use std::error::Error;
use std::process::ExitCode;

use clap::Parser;

use budget::{Budget, Limits};
use engines::spots::forecast::network::Network;
use engines::spots::misere::Misere;
use engines::spots::search::Normal;
use game::Game;
use lookahead::Explorer;
use options::{Command, Options, Training};
use training::Trainer;

fn main() -> ExitCode {
    let Options { command, misere, .. } = Options::parse();
    let limits = Limits { threads: Some(1), ..Limits::default() };
    let budget = Budget::new(host::default_host(), limits);
    let result = match command {
        Command::Train(training) if misere => train(Misere::default(), &training, &budget),
        Command::Train(training) => train(Normal, &training, &budget),
        Command::Waste { spots } => waste::report(&spots, misere, &budget).map_err(Into::into),
    };
    if let Err(error) = result {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn train<G: Game>(mut game: G, options: &Training, budget: &Budget) -> Result<(), Box<dyn Error>> {
    let cannot_write = |error| format!("cannot write {}: {error}", options.output.display());
    // A round takes minutes, so a folder that cannot be written should show before it.
    tempfile::tempfile_in(options.output.with_file_name(".")).map_err(cannot_write)?;

    let mut random = fastrand::Rng::with_seed(options.seed);
    let network = if options.fresh {
        weights::random_network(&mut random)
    } else {
        Network::read(G::WEIGHTS)
    };
    let mut trainer = Trainer::new(network, options.rounds * options.steps, random.fork());
    let mut samples = Vec::new();

    for round in 1..=options.rounds {
        let newest = samples.len();
        game = proved::collect(game, &trainer.network, options, &mut samples, &mut random, budget)?;
        println!("Round {round}: {}", trainer.accuracy(&samples[newest..]));

        let mut explorer = Explorer::new(&game, options.spots, random.fork(), budget);
        trainer.train(&samples, &mut explorer, options.steps)?;
        std::fs::write(&options.output, weights::weight_file(&trainer.network))
            .map_err(cannot_write)?;
    }
    Ok(())
}
