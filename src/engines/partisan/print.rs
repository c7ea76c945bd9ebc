//! Writes a form as the books do. Shared options are written out each time, so the text can be
//! exponentially longer than the stored form.

use super::nus::Nus;
use super::store::Shape;
use super::{Form, Forms};
use crate::budget::{Meter, Stop};

impl Forms {
    /// The whole text, if the budget has room for it.
    pub fn text(&self, a: Form, meter: &mut Meter) -> Result<String, Stop> {
        // A leaf has at least one character and a mark after it.
        let reserve = |bytes: f64, meter: &Meter| {
            meter.budget().reserve(bytes, || "the text of this game value".to_owned())
        };
        reserve(2.0 * self.leaves(a), meter)?;

        let mut text = String::new();
        for token in self.tokens(a) {
            meter.poll()?;
            let length = text.len();
            token.write(&mut text);
            if length.checked_ilog2() != text.len().checked_ilog2() {
                reserve(2.0 * text.len() as f64, meter)?;
            }
        }
        Ok(text)
    }

    /// The text, cut off with dots after about `room` bytes.
    pub fn abbreviated(&self, a: Form, room: usize) -> String {
        const BITS_IN_A_DIGIT: usize = 4;
        let mut text = String::new();
        for token in self.tokens(a) {
            let is_huge = matches!(token, Token::Leaf(nus) if nus.bits() / BITS_IN_A_DIGIT > room);
            if is_huge || text.len() > room {
                return text + "...";
            }
            token.write(&mut text);
        }
        text
    }

    fn tokens(&self, a: Form) -> impl Iterator<Item = Token<'_>> {
        enum Step {
            Mark(char),
            Form(Form),
        }

        let mut waiting = vec![Step::Form(a)];
        std::iter::from_fn(move || {
            let [left, right] = match waiting.pop()? {
                Step::Mark(mark) => return Some(Token::Mark(mark)),
                Step::Form(form) => match self.shape(form) {
                    Shape::Nus(nus) => return Some(Token::Leaf(nus)),
                    Shape::Braces(sides) => sides,
                },
            };

            for (options, end) in [(right, '}'), (left, '|')] {
                for (index, &option) in options.iter().rev().enumerate() {
                    waiting.push(Step::Mark(if index == 0 { end } else { ',' }));
                    waiting.push(Step::Form(option));
                }
            }
            Some(Token::Mark('{'))
        })
    }
}

enum Token<'a> {
    Mark(char),
    Leaf(&'a Nus),
}

impl Token<'_> {
    fn write(&self, text: &mut String) {
        match self {
            Self::Mark(mark) => text.push(*mark),
            Self::Leaf(nus) => text.push_str(&nus.to_string()),
        }
    }
}
