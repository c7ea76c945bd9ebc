//! What a game is worth under normal play, in a way that adds up.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::rc::Rc;

use super::{Player, Winner};
use crate::budget::{Meter, Stop};
use crate::common::mex::mex;
use crate::engines::partisan::{Form, Forms};

pub trait Theory {
    type Value: Copy;

    /// What `stats()` calls it.
    const METHOD: &str;
    /// The value of the game without moves.
    const ZERO: Self::Value;

    fn add(&self, a: Self::Value, b: Self::Value, meter: &mut Meter) -> Result<Self::Value, Stop>;

    /// The value of the game in which the players can move to these values.
    fn with_options(
        &self,
        left: &[Self::Value],
        right: &[Self::Value],
        meter: &mut Meter,
    ) -> Result<Self::Value, Stop>;

    fn wins(&self, value: Self::Value, mover: Player, meter: &mut Meter) -> Result<bool, Stop>;
}

/// Sprague and Grundy: a game in which both players have the same moves is worth a nim heap.
pub struct Nimbers;

/// Conway: any game is worth its canonical form. The rules may use the same store between calls.
#[derive(Default)]
pub struct Conway(pub Rc<RefCell<Forms>>);

impl Theory for Nimbers {
    type Value = u32;

    const METHOD: &str = "sprague-grundy";
    const ZERO: u32 = 0;

    #[inline]
    fn add(&self, a: u32, b: u32, _: &mut Meter) -> Result<u32, Stop> {
        Ok(a ^ b)
    }

    /// The least nimber that no option has.
    fn with_options(&self, options: &[u32], _: &[u32], _: &mut Meter) -> Result<u32, Stop> {
        Ok(mex(options.iter().map(|&nimber| nimber as usize)) as u32)
    }

    fn wins(&self, nimber: u32, _: Player, _: &mut Meter) -> Result<bool, Stop> {
        Ok(nimber != 0)
    }
}

impl Theory for Conway {
    type Value = Form;

    const METHOD: &str = "canonical forms";
    const ZERO: Form = Form::ZERO;

    fn add(&self, a: Form, b: Form, meter: &mut Meter) -> Result<Form, Stop> {
        self.0.borrow_mut().sum(a, b, meter)
    }

    fn with_options(&self, left: &[Form], right: &[Form], meter: &mut Meter) -> Result<Form, Stop> {
        self.0.borrow_mut().with_options(left, right, meter)
    }

    fn wins(&self, form: Form, mover: Player, meter: &mut Meter) -> Result<bool, Stop> {
        Ok(match self.winner(form, meter)? {
            Winner::Left => mover == Player::Left,
            Winner::Right => mover == Player::Right,
            winner => winner == Winner::First,
        })
    }
}

impl Conway {
    /// The outcome class, which is how the value compares with 0.
    pub fn winner(&self, form: Form, meter: &mut Meter) -> Result<Winner, Stop> {
        Ok(match self.0.borrow_mut().compare(form, Form::ZERO, meter)? {
            Some(Ordering::Greater) => Winner::Left,
            Some(Ordering::Less) => Winner::Right,
            Some(Ordering::Equal) => Winner::Second,
            None => Winner::First,
        })
    }
}
