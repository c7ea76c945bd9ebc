//! Decides where a question runs: at home, or on the workers, and from which checkpoint.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::checkpoints::{Checkpoints, Courier};
use super::lead::{HOME_SECONDS, Lead, Trouble, try_at_home, with_workers};
use super::letters::{Assignment, Checkpoint, Letter, Nonsense, decode, encode};
use super::post::{Post, Service};
use super::storage::{Saved, Storage};
use super::team::Team;
use crate::budget::{Budget, Stop};

/// A question that a team of any size can answer. It is plain data, which is all that a worker is
/// sent. A store knows it by the same bytes.
pub trait Work: Serialize + DeserializeOwned {
    /// Names the engine, and the version of its checkpoints.
    const KIND: &'static str;

    type Answer: Serialize + DeserializeOwned;

    /// Whether it is sure to be too much for a short try at home.
    fn is_large(&self) -> bool {
        false
    }

    /// Each member runs this, and each gets the whole answer.
    fn run(&self, team: &Team, checkpoints: &mut Checkpoints) -> Result<Self::Answer, Stop>;
}

pub fn carry_out<W: Work>(work: &W, budget: &Budget) -> Result<W::Answer, Stop> {
    let shelves = budget.shelves();
    if shelves.is_none() && budget.cluster().is_none() {
        return run_alone(work, budget, None, None);
    }

    let question = encode(work);
    let mut storage = Storage::open(shelves.as_deref(), W::KIND, &question, budget)?;
    let saved = storage.find()?;
    let has_something_to_replace = saved.is_some();
    let last = match saved {
        Some(Saved::Answer(answer)) => return decode(&answer),
        Some(Saved::Checkpoint(checkpoint)) => Some(checkpoint),
        Some(Saved::Damaged) | None => None,
    };

    let started = budget.host().now();
    let answer = run_anywhere(work, &question, &mut storage, last)?;
    if has_something_to_replace || (budget.host().now() - started).as_secs_f64() > HOME_SECONDS {
        storage.keep_answer(encode(&answer));
    }
    Ok(answer)
}

/// What a worker needs to take part in such work.
pub const fn service<W: Work>() -> Service {
    Service { kind: W::KIND, run: run_as_worker::<W> }
}

fn run_anywhere<W: Work>(
    work: &W,
    question: &[u8],
    storage: &mut Storage,
    mut last: Option<Checkpoint>,
) -> Result<W::Answer, Stop> {
    let budget = storage.budget;
    if let Some(cluster) = budget.cluster() {
        let briefly = |hurried: &Budget| run_alone(work, hurried, None, None);
        if last.is_none()
            && !work.is_large()
            && let Some(answer) = try_at_home(budget, 0.0, briefly)?
        {
            return Ok(answer);
        }

        let attempt = |lead: &mut Lead| {
            lead.send_to_all(&Letter::Assignment(Assignment {
                kind: W::KIND.to_owned(),
                question: question.to_vec(),
                keeps_checkpoints: storage.has_store(),
                last_checkpoint: last.clone(),
            }));
            let answer = await_answer(lead, storage);
            if let Err(Trouble::Lost(_)) = answer {
                last = storage.last_checkpoint()?;
            }
            answer
        };
        if let Some(answer) = with_workers(cluster, budget, attempt)? {
            return decode(&answer);
        }
    }

    let has_store = storage.has_store();
    let courier: Courier = &mut |errand| storage.run(errand);
    run_alone(work, budget, has_store.then_some(courier), last)
}

fn run_alone<W: Work>(
    work: &W,
    budget: &Budget,
    courier: Option<Courier>,
    last: Option<Checkpoint>,
) -> Result<W::Answer, Stop> {
    let team = Team::alone(budget);
    work.run(&team, &mut Checkpoints::new(&team, courier.map(|courier| courier as Courier), last))
}

/// Runs the workers' errands until each has answered.
fn await_answer(lead: &mut Lead, storage: &mut Storage) -> Result<Vec<u8>, Trouble> {
    let mut awaited = lead.workers().len();
    loop {
        match lead.receive()? {
            (worker, Letter::Errand(errand)) => {
                lead.send(worker, &Letter::Data(storage.run(errand)?));
            }
            (_, Letter::Answer(answer)) if awaited == 1 => return Ok(answer),
            (_, Letter::Answer(_)) => awaited -= 1,
            _ => return Err(Stop::io(Nonsense).into()),
        }
    }
}

fn run_as_worker<W: Work>(
    post: &Post,
    Assignment { question, keeps_checkpoints, last_checkpoint, .. }: Assignment,
    budget: &Budget,
) -> Result<Vec<u8>, Stop> {
    let work: W = decode(&question)?;
    let team = Team::linked(budget, post.link);
    let courier: Courier = &mut |errand| {
        post.send(post.home(), &Letter::Errand(errand));
        match post.receive_from_home()? {
            Letter::Data(reply) => Ok(reply),
            _ => Err(Stop::io(Nonsense)),
        }
    };

    let courier = keeps_checkpoints.then_some(courier);
    Ok(encode(&work.run(&team, &mut Checkpoints::new(&team, courier, last_checkpoint))?))
}
