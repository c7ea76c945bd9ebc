//! Numbers of any size as short texts.

use std::ops::RangeInclusive;

use super::{Axis, Scale};

/// Numbers with these powers of ten are written out on an axis.
pub const PLAIN_POWERS: RangeInclusive<i64> = -4..=7;

/// How a power of ten is written.
#[derive(Clone, Copy)]
pub enum Powers {
    /// As in a script: `10^12`.
    Caret,
    Raised,
}

/// `digits * 10^power`.
#[derive(Clone, Copy)]
pub struct Decimal {
    pub digits: i64,
    pub power: i64,
}

impl Decimal {
    /// The power of ten of the first digit.
    pub fn magnitude(self) -> i64 {
        self.power + i64::from(self.digits.unsigned_abs().checked_ilog10().unwrap_or(0))
    }

    /// With as many decimals as the power asks for.
    pub fn plain(self) -> String {
        if self.digits == 0 {
            return "0".to_owned();
        }
        let zeros = self.power.unsigned_abs() as usize;
        if self.power >= 0 {
            return format!("{}{}", self.digits, "0".repeat(zeros));
        }

        let digits = format!("{:0>1$}", self.digits.unsigned_abs(), zeros + 1);
        let (whole, decimals) = digits.split_at(digits.len() - zeros);
        format!("{}{whole}.{decimals}", self.sign())
    }

    pub fn scientific(self, powers: Powers) -> String {
        let Self { digits, .. } = self.trimmed();
        let magnitude = self.magnitude();
        let factor = Self { digits, power: self.trimmed().power - magnitude }.plain();
        if digits == 0 || magnitude == 0 {
            return factor;
        }

        let ten = match powers {
            Powers::Caret => format!("10^{magnitude}"),
            Powers::Raised => format!("10{}", raised(magnitude)),
        };
        if digits.abs() == 1 { format!("{}{ten}", self.sign()) } else { format!("{factor}×{ten}") }
    }

    fn sign(self) -> &'static str {
        if self.digits < 0 { "-" } else { "" }
    }

    /// Without zeros at the end of the digits.
    fn trimmed(mut self) -> Self {
        while self.digits != 0 && self.digits % 10 == 0 {
            self = Self { digits: self.digits / 10, power: self.power + 1 };
        }
        self
    }
}

fn raised(number: i64) -> String {
    const DIGITS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let raise = |c: char| c.to_digit(10).map_or('⁻', |digit| DIGITS[digit as usize]);
    number.to_string().chars().map(raise).collect()
}

impl Axis {
    /// The number that a coordinate stands for: exact if it is whole and short, and else rounded.
    pub fn numeral(&self, coordinate: f64, powers: Powers) -> String {
        /// So many digits come back from a logarithm.
        const EXACT_DIGITS: i64 = 13;
        const ROUNDED_DIGITS: i64 = 4;
        let log = match self.scale {
            Scale::Linear(_) if coordinate == 0.0 => return "0".to_owned(),
            Scale::Linear(power) => coordinate.abs().log10() + power as f64,
            _ => coordinate,
        };

        let magnitude = log.floor() as i64;
        let is_short = (*PLAIN_POWERS.start()..EXACT_DIGITS).contains(&magnitude);
        let power = match magnitude + 1 - ROUNDED_DIGITS {
            _ if is_short && self.is_whole => 0,
            rounded if is_short => rounded.min(0),
            rounded => rounded,
        };
        let sign = if self.scale != Scale::Log && coordinate < 0.0 { -1 } else { 1 };
        let digits = sign * 10_f64.powf(log - power as f64).round() as i64;

        let number = Decimal { digits, power }.trimmed();
        if is_short { number.plain() } else { number.scientific(powers) }
    }
}
