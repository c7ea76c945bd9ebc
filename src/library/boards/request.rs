//! A question about the tours of a board, and the method that is to answer it.

use std::rc::Rc;

use dashu_int::UBig;

use super::cells::Stage;
use super::faults::{Misfit, TourFault};
use super::options::{TieBreak, TourOptions, method_name};
use super::position::Position;
use super::tour::Tour;
use super::warnsdorff::follow_rule;
use crate::budget::Budget;
use crate::engines::board::{self, Demand, Method, Reason, Route, Tours};
use crate::library::chance::Chance;
use crate::library::prelude::*;
use crate::library::puzzles::{Query, Search};
use crate::runtime::values::Cursor;

/// The tours of a board that meet a demand.
#[derive(Clone)]
pub struct Request {
    stage: Stage,
    pub demand: Demand,
    method: Method,
    ties: TieBreak,
    is_random: bool,
}

pub enum Answer {
    Tour(Route),
    /// It is proved that there is none.
    NoTour(Reason),
}

impl Request {
    /// The tours that go on from a position, under the query's options.
    pub fn new(position: &Position, query: &mut Query) -> Outcome<Self> {
        let options: TourOptions = query.options()?;
        let demand = options.demand(&position.stage, &position.walk, &mut query.machine.meter)?;
        let method = options.method.unwrap_or(Method::Auto);
        if options.ties.is_some() && method != Method::Warnsdorff {
            return Err(Fault::from(TourFault::TiesWithoutWarnsdorff).at("ties"));
        }

        let is_random = options.random == Some(true);
        if is_random && method != Method::Auto {
            return Err(Fault::from(TourFault::RandomWithMethod).at("random"));
        }

        let ties = options.ties.unwrap_or(TieBreak::FIRST);
        Ok(Self { stage: position.stage.clone(), demand, method, ties, is_random })
    }

    pub fn solve(&self, query: &mut Query) -> Outcome<Answer> {
        let Self { stage, demand, method, ties, is_random } = self;
        if *method == Method::Frontier {
            return Err(self.refuse_method(Misfit::OnlyCounts));
        }
        if let Some(need) = method.lacks(&stage.board, demand) {
            return Err(self.refuse_method(Misfit::Needs(Rc::new(need))));
        }

        if *method == Method::Warnsdorff {
            let walk = follow_rule(query.machine, stage, demand, ties, &query.budget)?;
            let meter = &mut query.budget.meter();
            let route = board::accept(&stage.board, demand, walk, "Warnsdorff's rule", meter)?;
            return Ok(Answer::Tour(route));
        }

        let meter = &mut query.budget.meter();
        let answer = if *is_random {
            let seed = query.machine.state::<Chance>().word();
            board::random_tour(&stage.board, demand, seed, meter)?
        } else {
            board::solve(&stage.board, demand, *method, meter)?
        };
        Ok(match answer {
            Ok(route) => Answer::Tour(route),
            Err(reason) => Answer::NoTour(reason),
        })
    }

    /// For the verbs that go through every tour.
    pub fn complete(self) -> Outcome<Self> {
        if self.is_random {
            return Err(Fault::from(TourFault::RandomOfAll).at("random"));
        }
        match self.method {
            Method::Auto | Method::Backtrack | Method::WarnsdorffBacktrack => Ok(self),
            Method::Frontier if self.demand.texts.is_empty() => Ok(self),
            Method::Frontier => Err(self.refuse_method(Misfit::IgnoresLabels)),
            _ => Err(self.refuse_method(Misfit::OnlyFindsOne)),
        }
    }

    pub fn count_up_to(&self, limit: &UBig, budget: &Budget) -> Outcome<UBig> {
        let Self { stage, demand, method, .. } = self;
        Ok(board::count_up_to(&stage.board, demand, *method, limit, &mut budget.meter())?)
    }

    pub fn tour(&self, route: Route) -> Value {
        Value::object(Tour { stage: self.stage.clone(), route })
    }

    fn refuse_method(&self, why: Misfit) -> Fault {
        Fault::from(TourFault::MethodMisfit { method: method_name(self.method), why }).at("method")
    }
}

impl Search for Request {
    fn start_at(&self, _: &UBig) -> (Cursor, UBig) {
        let request = self.clone();
        let mut running = None;
        let cursor: Cursor = Box::new(move |meter| {
            let tours = match &mut running {
                Some(tours) => tours,
                None => running.insert(Tours::new(
                    &request.stage.board,
                    &request.demand,
                    request.method,
                    meter,
                )?),
            };
            Ok(tours.next(meter)?.map(|cells| request.tour(cells.into())))
        });
        (cursor, UBig::ZERO)
    }

    fn count(&self, budget: &Budget) -> Outcome<UBig> {
        Ok(board::count(&self.stage.board, &self.demand, self.method, &mut budget.meter())?)
    }
}
