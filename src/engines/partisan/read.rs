//! Reads a game as the books and CGSuite write it.
//!
//! ```text
//! body = list (bars list)*        the longest run of bars parts Left's options from Right's
//! list = (sum ("," sum)*)?
//! sum  = sign? term (sign term)*  a sign is +, -, or ± for a switch, which is also typed +-
//! term = "{" body "}" | "(" body ")" | number? arrows? star?
//! ```

use dashu_int::IBig;
use itertools::Itertools;

use super::nus::Nus;
use super::store::{Options, check_depth};
use super::{Dyadic, Form, Forms, Misread, ReadError};
use crate::budget::Meter;
use crate::common::stack::with_stack;

type Read<T> = Result<T, ReadError>;

impl Forms {
    pub fn read(&mut self, text: &str, meter: &mut Meter) -> Read<Form> {
        let mut reader = Reader { forms: self, meter, text, offset: 0, depth: 0 };
        reader.skip_blanks();
        let start = reader.offset;
        let body = reader.body()?;
        if reader.peek().is_some() {
            return Err(reader.unexpected());
        }
        let games = reader.games(&body.lists, &body.bars)?;
        only(&games, start)
    }
}

struct Reader<'a> {
    forms: &'a mut Forms,
    meter: &'a mut Meter,
    text: &'a str,
    offset: usize,
    depth: usize,
}

/// Lists of games, with a run of bars between each two.
struct Body {
    lists: Vec<Options>,
    bars: Vec<Bars>,
}

struct Bars {
    count: usize,
    offset: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Plus,
    Minus,
    Switch,
}

impl<'a> Reader<'a> {
    fn body(&mut self) -> Read<Body> {
        let mut body = Body { lists: vec![self.list()?], bars: Vec::new() };
        while self.peek() == Some('|') {
            let offset = self.offset;
            let count = self.take_while(|c| c == '|').len();
            body.bars.push(Bars { count, offset });
            body.lists.push(self.list()?);
        }
        Ok(body)
    }

    /// The one game that the bars make of the lists, or without bars the list itself.
    fn games(&mut self, lists: &[Options], bars: &[Bars]) -> Read<Options> {
        let Some(middle) = bars.iter().position_max_by_key(|bars| bars.count) else {
            return Ok(lists[0].clone());
        };
        if bars[..middle].iter().any(|other| other.count == bars[middle].count) {
            return Err(misread(bars[middle].offset, Misread::EqualBars));
        }

        let left = self.descend(|reader| reader.games(&lists[..=middle], &bars[..middle]))?;
        let right =
            self.descend(|reader| reader.games(&lists[middle + 1..], &bars[middle + 1..]))?;
        Ok(Options::from_elem(self.forms.with_options(&left, &right, self.meter)?, 1))
    }

    fn list(&mut self) -> Read<Options> {
        let mut games = Options::new();
        loop {
            self.skip_blanks();
            if matches!(self.peek(), None | Some('|' | '}' | ')')) {
                return Ok(games);
            }
            games.push(self.sum()?);
            if !self.take(',') {
                return Ok(games);
            }
        }
    }

    fn sum(&mut self) -> Read<Form> {
        let sign = self.sign().unwrap_or(Sign::Plus);
        let mut total = self.term(sign)?;
        while let Some(sign) = self.sign() {
            let term = self.term_after_operator(sign)?;
            total = self.forms.sum(total, term, self.meter)?;
        }
        Ok(total)
    }

    /// Between two terms, a minus takes away all of the second: `2-1↑` is `1↓`.
    fn term_after_operator(&mut self, sign: Sign) -> Read<Form> {
        if sign == Sign::Switch {
            return self.term(sign);
        }
        let own_sign = self.sign().unwrap_or(Sign::Plus);
        let term = self.term(own_sign)?;
        Ok(if sign == Sign::Minus { self.forms.negative(term, self.meter)? } else { term })
    }

    fn sign(&mut self) -> Option<Sign> {
        if self.take('±') {
            Some(Sign::Switch)
        } else if self.take('+') {
            let is_switch = self.peek() == Some('-') && self.take('-');
            Some(if is_switch { Sign::Switch } else { Sign::Plus })
        } else {
            self.take('-').then_some(Sign::Minus)
        }
    }

    fn term(&mut self, sign: Sign) -> Read<Form> {
        self.skip_blanks();
        let start = self.offset;
        let games = match self.peek() {
            Some('{') => self.bracketed('{', '}', sign)?,
            Some('(') => self.bracketed('(', ')', sign)?,
            _ if sign == Sign::Switch => Options::from_elem(self.nus(Sign::Plus)?, 1),
            _ => return self.nus(sign),
        };

        match sign {
            Sign::Plus => only(&games, start),
            Sign::Minus => Ok(self.forms.negative(only(&games, start)?, self.meter)?),
            Sign::Switch => {
                let negatives = games.iter().map(|&game| self.forms.negative(game, self.meter));
                let negatives = negatives.collect::<Result<Options, _>>()?;
                Ok(self.forms.with_options(&games, &negatives, self.meter)?)
            }
        }
    }

    fn bracketed(&mut self, open: char, close: char, sign: Sign) -> Read<Options> {
        let start = self.offset;
        self.take(open);
        let body = self.descend(Self::body)?;
        if !self.take(close) {
            let is_over = self.peek().is_none();
            return Err(if is_over {
                misread(start, Misread::Unclosed(open))
            } else {
                self.unexpected()
            });
        }

        if open == '{' && body.bars.is_empty() && sign != Sign::Switch {
            return Err(misread(start, Misread::NoBar));
        }
        self.games(&body.lists, &body.bars)
    }

    /// A minus belongs to the number, if there is one: `-1↑` is -1 plus up.
    fn nus(&mut self, sign: Sign) -> Read<Form> {
        let (number, ups, star) = (self.number()?, self.arrows(), self.star()?);
        if number.is_none() && ups.is_none() && star.is_none() {
            return Err(self.unexpected());
        }

        let has_number = number.is_some();
        let mut nus = Nus {
            number: number.unwrap_or_default(),
            ups: ups.unwrap_or_default(),
            star: star.unwrap_or_default(),
        };
        match sign {
            Sign::Minus if has_number => nus.number = -&nus.number,
            Sign::Minus => nus = nus.negative(),
            _ => {}
        }
        Ok(self.forms.intern_nus(nus, self.meter)?)
    }

    /// `3`, `3/4`, `0.75`, `¾` or `1¾`.
    fn number(&mut self) -> Read<Option<Dyadic>> {
        let start = self.offset;
        let Some(whole) = self.integer() else { return Ok(self.fraction_sign()) };

        let (numerator, denominator) = if self.peek() == Some('.') {
            self.take('.');
            let first = self.offset;
            let decimals = self.integer().ok_or_else(|| self.unexpected())?;
            let scale = IBig::from(10).pow(self.offset - first);
            (whole * &scale + decimals, scale)
        } else if self.take('/') {
            self.skip_blanks();
            (whole, self.integer().ok_or_else(|| self.unexpected())?)
        } else {
            return Ok(Some(&Dyadic::from(whole) + &self.fraction_sign().unwrap_or_default()));
        };
        let number = Dyadic::from_ratio(numerator, denominator);
        number.map(Some).ok_or_else(|| misread(start, Misread::NotDyadic))
    }

    fn fraction_sign(&mut self) -> Option<Dyadic> {
        const EIGHTHS: [char; 7] = ['⅛', '¼', '⅜', '½', '⅝', '¾', '⅞'];
        let index = EIGHTHS.into_iter().position(|sign| self.take(sign))?;
        Some(Dyadic::new(IBig::from(index + 1), 3))
    }

    /// `↑`, `⇑`, `↑↑↑` or `↑3`, and the same downwards.
    fn arrows(&mut self) -> Option<IBig> {
        const ARROWS: [(char, i8); 4] = [('↑', 1), ('⇑', 2), ('↓', -1), ('⇓', -2)];
        let mut total = None;
        while let Some((_, ups)) = ARROWS.into_iter().find(|&(arrow, _)| self.take(arrow)) {
            *total.get_or_insert(IBig::ZERO) += self.integer().unwrap_or(IBig::ONE) * ups;
        }
        total
    }

    fn star(&mut self) -> Read<Option<u32>> {
        if !self.take('*') {
            return Ok(None);
        }
        self.skip_blanks();
        let start = self.offset;
        let star = u32::try_from(self.integer().unwrap_or(IBig::ONE));
        star.map(Some).map_err(|_| misread(start, Misread::NimberTooLarge))
    }

    fn integer(&mut self) -> Option<IBig> {
        self.take_while(|c| c.is_ascii_digit()).parse().ok()
    }

    fn descend<T>(&mut self, level: impl FnOnce(&mut Self) -> Read<T>) -> Read<T> {
        self.meter.poll()?;
        check_depth(self.depth)?;
        self.depth += 1;
        let result = with_stack(|| level(self));
        self.depth -= 1;
        result
    }

    /// The next character as it is typed.
    fn next_char(&self) -> Option<char> {
        self.text[self.offset..].chars().next()
    }

    /// The next character, in the one spelling that the reader knows it by.
    fn peek(&self) -> Option<char> {
        self.next_char().map(|c| match c {
            '^' => '↑',
            'v' => '↓',
            '−' | '–' => '-',
            '∗' | '⋆' | '★' => '*',
            _ => c,
        })
    }

    /// Passes blanks, and then the character if it is next.
    fn take(&mut self, wanted: char) -> bool {
        self.skip_blanks();
        let taken = self.next_char().filter(|_| self.peek() == Some(wanted));
        self.offset += taken.map_or(0, char::len_utf8);
        taken.is_some()
    }

    fn take_while(&mut self, is_wanted: fn(char) -> bool) -> &'a str {
        let rest = &self.text[self.offset..];
        let length = rest.find(|c| !is_wanted(c)).unwrap_or(rest.len());
        self.offset += length;
        &rest[..length]
    }

    fn skip_blanks(&mut self) {
        self.take_while(|c| c.is_whitespace() || c == '\u{feff}');
    }

    fn unexpected(&self) -> ReadError {
        misread(self.offset, self.next_char().map_or(Misread::NoValue, Misread::Unexpected))
    }
}

fn only(games: &[Form], offset: usize) -> Read<Form> {
    match games {
        [game] => Ok(*game),
        [] => Err(misread(offset, Misread::NoValue)),
        _ => Err(misread(offset, Misread::SeveralValues)),
    }
}

fn misread(offset: usize, problem: Misread) -> ReadError {
    ReadError::At { offset, problem }
}
