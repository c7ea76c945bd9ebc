//! The states of a sweep, and the moves between them.

use std::array;
use std::ops::Range;

use super::order::Order;
use crate::engines::cover::lists::Lists;
use crate::engines::cover::matrix::Matrix;

const MOST_WORDS: usize = 16;

/// A bit for each living item that is covered, and a counter for each stock.
pub type State<const W: usize> = [u64; W];

/// Where everything is kept in a state. Items that never live at the same time may share a bit.
pub struct Bits {
    of_item: Vec<usize>,
    /// A counter starts so high that it carries into its top bit when the stock is overdrawn.
    of_stock: Vec<Range<usize>>,
    count: usize,
}

pub struct Plan<const W: usize> {
    start: State<W>,
    /// Whether a required item is in no option.
    is_hopeless: bool,
    steps: Vec<Step<W>>,
    moves: Vec<Move<W>>,
}

struct Step<const W: usize> {
    bit: usize,
    moves: Range<usize>,
    /// The items whose life ends with the step, and the required ones among them.
    retired: State<W>,
    due: State<W>,
}

pub struct Move<const W: usize> {
    pub option: u32,
    items: State<W>,
    /// The word of its stock's counter, what it adds to that, and the counter's top bit.
    word: u32,
    draw: u64,
    overdrawn: u64,
}

impl Bits {
    /// `None` if a state would be too long.
    pub fn assign(matrix: &Matrix, order: &Order) -> Option<Self> {
        let mut bits = Self { of_item: vec![0; matrix.items], of_stock: Vec::new(), count: 0 };
        for &stock in &matrix.stocks {
            let length = (u32::BITS - stock.leading_zeros()) as usize + 1;
            if bits.count % 64 + length > 64 {
                bits.count = bits.count.next_multiple_of(64);
            }
            bits.of_stock.push(bits.count..bits.count + length);
            bits.count += length;
        }

        let [born, retired] = [0, 1].map(|end| {
            let lives = order.lives.iter().zip(0..);
            let pairs = lives.filter_map(move |(life, item)| Some(((*life)?[end], item)));
            Lists::grouped(order.items.len(), pairs)
        });
        let mut spare = Vec::new();
        for (born, retired) in born.iter().zip(retired.iter()) {
            for &item in born {
                bits.of_item[item as usize] = spare.pop().unwrap_or_else(|| {
                    bits.count += 1;
                    bits.count - 1
                });
            }
            spare.extend(retired.iter().map(|&item| bits.of_item[item as usize]));
        }
        (bits.words() <= MOST_WORDS).then_some(bits)
    }

    pub fn words(&self) -> usize {
        self.count.div_ceil(64)
    }

    /// At most.
    pub fn plan_bytes(&self, matrix: &Matrix) -> f64 {
        let words = if self.words() <= 4 { 4 } else { MOST_WORDS };
        (matrix.options.len() + 2 * matrix.required) as f64 * (8 * words + 32) as f64
    }
}

impl<const W: usize> Plan<W> {
    pub fn new(matrix: &Matrix, order: &Order, bits: &Bits) -> Self {
        let is_hopeless = order.lives[..matrix.required].contains(&None);
        let mut plan = Self { start: [0; W], is_hopeless, steps: Vec::new(), moves: Vec::new() };
        for (counter, &stock) in bits.of_stock.iter().zip(&matrix.stocks) {
            let full = (1 << (counter.len() - 1)) - 1;
            plan.start[counter.start / 64] |= (full - u64::from(stock)) << (counter.start % 64);
        }

        for (&item, options) in order.items.iter().zip(order.options.iter()) {
            let first = plan.moves.len();
            plan.moves.extend(options.iter().map(|&option| Move::new(matrix, option, bits)));
            let (bit, moves) = (bits.of_item[item as usize], first..plan.moves.len());
            plan.steps.push(Step { bit, moves, retired: [0; W], due: [0; W] });
        }

        for (life, item) in order.lives.iter().zip(0..) {
            let Some([_, last]) = *life else { continue };
            let step = &mut plan.steps[last as usize];
            set(&mut step.retired, bits.of_item[item as usize]);
            if matrix.is_required(item) {
                set(&mut step.due, bits.of_item[item as usize]);
            }
        }
        plan
    }

    /// A state at this step is a solution.
    pub fn end(&self) -> usize {
        self.steps.len()
    }

    /// The state at step 0, unless no solution can come of it.
    pub fn start(&self) -> Option<State<W>> {
        (!self.is_hopeless).then_some(self.start)
    }

    #[inline]
    pub fn moves(&self, step: usize) -> &[Move<W>] {
        &self.moves[self.steps[step].moves.clone()]
    }

    /// The next step whose item is open, and the state there. `None` if the move does not fit, or
    /// leaves an item behind.
    #[inline(always)]
    pub fn after(
        &self,
        step: usize,
        state: &State<W>,
        made: &Move<W>,
    ) -> Option<(usize, State<W>)> {
        if (0..W).any(|word| state[word] & made.items[word] != 0) {
            return None;
        }
        let mut state: State<W> = array::from_fn(|word| state[word] | made.items[word]);
        let counters = &mut state[made.word as usize % W];
        *counters += made.draw;
        if *counters & made.overdrawn != 0 {
            return None;
        }

        for (index, passed) in self.steps.iter().enumerate().skip(step) {
            if state[passed.bit / 64 % W] >> (passed.bit % 64) & 1 == 0 {
                return Some((index, state));
            }
            if (0..W).any(|word| passed.due[word] & !state[word] != 0) {
                return None;
            }
            state = array::from_fn(|word| state[word] & !passed.retired[word]);
        }
        Some((self.end(), state))
    }
}

impl<const W: usize> Move<W> {
    fn new(matrix: &Matrix, option: u32, bits: &Bits) -> Self {
        let mut made = Self { option, items: [0; W], word: 0, draw: 0, overdrawn: 0 };
        for &item in matrix.options.get(option) {
            set(&mut made.items, bits.of_item[item as usize]);
        }
        if let Some(draw) = matrix.draw(option) {
            let counter = &bits.of_stock[draw.stock as usize];
            made.word = (counter.start / 64) as u32;
            made.draw = u64::from(draw.amount) << (counter.start % 64);
            made.overdrawn = 1 << ((counter.end - 1) % 64);
        }
        made
    }
}

fn set<const W: usize>(state: &mut State<W>, bit: usize) {
    state[bit / 64] |= 1 << (bit % 64);
}
