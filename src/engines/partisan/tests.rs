//! The engine against a plain twin, which compares game trees by playing their difference.

use std::cmp::Ordering;
use std::rc::Rc;
use std::sync::Arc;

use dashu_int::IBig;
use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::store::Side;
use super::{Dyadic, Form, Forms, Misread, ReadError};
use crate::budget::{Budget, Limits, Meter, Stop};
use crate::host::MemoryHost;

/// A game as it is given, with nothing left out.
struct Tree([Vec<Rc<Tree>>; 2]);

/// Whether Left wins `g - h` as the second player.
fn is_at_least(g: &Tree, h: &Tree, known: &mut FxHashMap<[*const Tree; 2], bool>) -> bool {
    if let Some(&answer) = known.get(&[g as _, h as _]) {
        return answer;
    }
    let answer = !g.0[1].iter().any(|option| is_at_least(h, option, known))
        && !h.0[0].iter().any(|option| is_at_least(option, g, known));
    known.insert([g, h], answer);
    answer
}

fn plain_order(g: &Tree, h: &Tree) -> Option<Ordering> {
    let known = &mut FxHashMap::default();
    match (is_at_least(g, h, known), is_at_least(h, g, known)) {
        (true, true) => Some(Ordering::Equal),
        (true, false) => Some(Ordering::Greater),
        (false, true) => Some(Ordering::Less),
        (false, false) => None,
    }
}

fn plain_sum(g: &Tree, h: &Tree, known: &mut FxHashMap<[*const Tree; 2], Rc<Tree>>) -> Rc<Tree> {
    if let Some(sum) = known.get(&[g as _, h as _]) {
        return sum.clone();
    }
    let sum = Rc::new(Tree([0, 1].map(|side| {
        let in_g = g.0[side].iter().map(|option| (&**option, h));
        let in_h = h.0[side].iter().map(|option| (g, &**option));
        in_g.chain(in_h).map(|(g, h)| plain_sum(g, h, known)).collect()
    })));
    known.insert([g, h], sum.clone());
    sum
}

struct Bench {
    forms: Forms,
    meter: Meter,
    trees: FxHashMap<Form, Rc<Tree>>,
}

impl Bench {
    fn new() -> Self {
        let limits = Limits { bytes: Some(1 << 30), ..Limits::default() };
        let meter = Budget::new(Arc::new(MemoryHost::default()), limits).meter();
        Self { forms: Forms::default(), meter, trees: FxHashMap::default() }
    }

    fn game(&mut self, left: &[Form], right: &[Form]) -> Form {
        self.forms.with_options(left, right, &mut self.meter).unwrap()
    }

    fn sum(&mut self, a: Form, b: Form) -> Form {
        self.forms.sum(a, b, &mut self.meter).unwrap()
    }

    fn order(&mut self, a: Form, b: Form) -> Option<Ordering> {
        self.forms.compare(a, b, &mut self.meter).unwrap()
    }

    fn read(&mut self, text: &str) -> Form {
        self.forms.read(text, &mut self.meter).unwrap()
    }

    fn text(&mut self, a: Form) -> String {
        self.forms.text(a, &mut self.meter).unwrap()
    }

    /// The canonical form, written out.
    fn tree(&mut self, a: Form) -> Rc<Tree> {
        if let Some(tree) = self.trees.get(&a) {
            return tree.clone();
        }
        let tree = Rc::new(Tree(Side::BOTH.map(|side| {
            let options = self.forms.options(a, side, &mut self.meter).unwrap();
            options.into_iter().map(|option| self.tree(option)).collect()
        })));
        self.trees.insert(a, tree.clone());
        tree
    }

    /// Games whose options are earlier ones, each with its form.
    fn random_games(&mut self, rng: &mut Rng, count: usize) -> Vec<(Rc<Tree>, Form)> {
        const FIRST: [&str; 14] =
            ["0", "*", "*2", "*3", "↑", "↓*", "⇑*", "↓*2", "1", "-1", "1*", "1/2", "-3/4↑", "-2"];
        let mut games = Vec::new();
        for text in &FIRST[..rng.usize(1..=FIRST.len())] {
            let form = self.read(text);
            games.push((self.tree(form), form));
        }

        while games.len() < count {
            let [left, right]: [(Vec<_>, Vec<_>); 2] = [(); 2].map(|()| {
                let width = [0, 1, 1, 1, 1, 2, 2, 3][rng.usize(..8)];
                (0..width).map(|_| games[rng.usize(..games.len())].clone()).unzip()
            });
            games.push((Rc::new(Tree([left.0, right.0])), self.game(&left.1, &right.1)));
        }
        games
    }

    /// The games whose options are among these.
    fn next_day(&mut self, games: &[Form]) -> Vec<Form> {
        let mut antichains = vec![Vec::new()];
        for &game in games {
            for index in 0..antichains.len() {
                if antichains[index].iter().all(|&other| self.order(game, other).is_none()) {
                    antichains.push([&antichains[index][..], &[game]].concat());
                }
            }
        }
        let pairs = antichains.iter().cartesian_product(&antichains);
        pairs.map(|(left, right)| self.game(left, right)).unique().collect()
    }
}

#[test]
fn forms_equal_their_games_and_compare_like_them() {
    for seed in 0..40 {
        let mut bench = Bench::new();
        let games = bench.random_games(&mut Rng::with_seed(seed), 40);
        for (g, a) in &games {
            assert_eq!(plain_order(g, &bench.tree(*a)), Some(Ordering::Equal), "seed {seed}");
            for (h, b) in &games {
                assert_eq!(bench.order(*a, *b), plain_order(g, h), "seed {seed}");
            }
        }
    }
}

#[test]
fn sums_are_those_of_the_trees_and_form_a_group() {
    for seed in 0..40 {
        let mut bench = Bench::new();
        let mut rng = Rng::with_seed(seed);
        let games = bench.random_games(&mut rng, 24);
        for _ in 0..12 {
            let [(g, a), (h, b), (_, c)] = [(); 3].map(|()| games[rng.usize(..24)].clone());
            let sum = bench.sum(a, b);
            let plain = plain_sum(&g, &h, &mut FxHashMap::default());
            assert_eq!(plain_order(&plain, &bench.tree(sum)), Some(Ordering::Equal), "seed {seed}");

            let others = bench.sum(c, b);
            assert_eq!(bench.sum(sum, c), bench.sum(others, a), "seed {seed}");
            assert_eq!(bench.order(sum, others), bench.order(a, c), "seed {seed}");

            let negative = bench.forms.negative(b, &mut bench.meter).unwrap();
            assert_eq!(bench.sum(sum, negative), a, "seed {seed}");

            let thrice = (0..3).fold(Form::ZERO, |total, _| bench.sum(total, negative));
            assert_eq!(bench.forms.multiple(b, &IBig::from(-3), &mut bench.meter), Ok(thrice));
        }
    }
}

#[test]
fn the_first_days_have_4_22_and_1474_games_which_print_and_read_back() {
    let mut bench = Bench::new();
    let mut games = vec![Form::ZERO];
    for count in [4, 22, 1474] {
        games = bench.next_day(&games);
        assert_eq!(games.len(), count);
    }

    // Another store meets them in another order.
    let mut other = Bench::new();
    let mut texts = FxHashSet::default();
    for &game in games.iter().rev() {
        let text = bench.text(game);
        assert_eq!(bench.read(&text), game, "{text}");
        let again = other.read(&text);
        assert_eq!(other.text(again), text);
        assert!(texts.insert(text));
    }
}

#[test]
fn a_number_up_star_is_the_game_of_its_options() {
    let mut bench = Bench::new();
    for number in ["0", "-3", "5/8", "-1/2", "2"] {
        for arrows in ["", "↑", "⇑", "↑3", "↓", "⇓", "↓3"] {
            for star in 0..5 {
                let form = bench.read(&format!("{number}{arrows}*{star}"));
                let [left, right] =
                    Side::BOTH.map(|side| bench.forms.options(form, side, &mut bench.meter));
                assert_eq!(bench.game(&left.unwrap(), &right.unwrap()), form);
            }
        }
    }
}

#[test]
fn other_spellings_are_read() {
    let mut bench = Bench::new();
    for (typed, printed) in [
        ("{|}", "0"),
        ("\u{feff} { 1 | −1 }\r\n", "{1|-1}"),
        ("+-1", "{1|-1}"),
        ("3 ± 1/2", "{7/2|5/2}"),
        ("±(1*, 1)", "{1,1*|-1,-1*}"),
        ("{2|1||0}", "{{2|1}|0}"),
        ("0||0|-1", "{0|{0|-1}}"),
        ("{*,0|0}", "↑*"),
        ("^^*", "⇑*"),
        ("vvv", "↓3"),
        ("-1^", "-1↑"),
        ("-^", "↓"),
        ("2 - 1^", "1↓"),
        ("1 + -2 + * + *2", "-1*3"),
        ("-{2|1}", "{-1|-2}"),
        ("1½", "3/2"),
        ("-0.75", "-3/4"),
        ("3/6", "1/2"),
    ] {
        let form = bench.read(typed);
        assert_eq!(bench.text(form), printed, "{typed}");
    }
}

#[test]
fn a_wrong_text_is_blamed_at_the_character() {
    let mut bench = Bench::new();
    for (text, place, expected) in [
        ("", 0, Misread::NoValue),
        ("1+", 2, Misread::NoValue),
        ("{1|x}", 3, Misread::Unexpected('x')),
        ("{1 2|}", 3, Misread::Unexpected('2')),
        ("{1|0}}", 5, Misread::Unexpected('}')),
        ("{0|{1|0}", 0, Misread::Unclosed('{')),
        ("{1,2}", 0, Misread::NoBar),
        ("1,2", 0, Misread::SeveralValues),
        ("{2|1|0}", 4, Misread::EqualBars),
        ("{1/3|}", 1, Misread::NotDyadic),
        ("1/0", 0, Misread::NotDyadic),
        ("*4294967296", 1, Misread::NimberTooLarge),
    ] {
        let Err(ReadError::At { offset, problem }) = bench.forms.read(text, &mut bench.meter)
        else {
            panic!("{text} is read");
        };
        assert_eq!((offset, problem), (place, expected), "{text}");
    }
}

#[test]
fn large_numbers_and_nimbers_are_held_directly() {
    let mut bench = Bench::new();
    let (mut low, mut high) = (Form::ZERO, bench.read("1"));
    for _ in 0..100 {
        high = bench.game(&[low], &[high]);
        low = bench.game(&[low], &[high]);
    }
    let third = Dyadic::new((IBig::ONE << 200) / 3, 200);
    assert_eq!(bench.forms.as_number(low), Some(&third));

    let heaps: Vec<Form> =
        (0..1000).map(|n| bench.forms.nimber(n, &mut bench.meter).unwrap()).collect();
    let heap = bench.game(&heaps, &heaps);
    assert_eq!(bench.forms.as_nimber(heap), Some(1000));

    let shifted = bench.read("±1 + 1000000 + *100");
    assert_eq!(bench.text(shifted), "{1000001*100|999999*100}");
}

#[test]
fn floats_convert_exactly() {
    for x in [0.0, -0.75, 0.1, 3.0, f64::MIN_POSITIVE, -5e-324] {
        assert_eq!(Dyadic::from_float(x).as_float(), Some(x));
    }
    assert_eq!(Dyadic::from_float(-0.375).to_string(), "-3/8");
    assert_eq!(Dyadic::new((IBig::ONE << 53) + 1, 1).as_float(), None);
}

#[test]
fn deep_forms_work_or_meet_a_limit() {
    let mut bench = Bench::new();
    let chain = |bench: &mut Bench, depth: u32| {
        (1..=depth).fold(Form::ZERO, |rest, level| {
            let left = bench.forms.number(IBig::from(level).into(), &mut bench.meter).unwrap();
            bench.game(&[left], &[rest])
        })
    };

    let deep = chain(&mut bench, 5_000);
    let text = bench.text(deep);
    let negative = bench.read(&format!("-{text}"));
    assert_eq!(bench.forms.negative(negative, &mut bench.meter), Ok(deep));

    let deep = chain(&mut bench, 106_000);
    assert!(matches!(bench.forms.negative(deep, &mut bench.meter), Err(Stop::Limit(_))));
    assert!(bench.forms.abbreviated(deep, 20).ends_with("..."));
}

#[test]
fn a_text_of_exponential_length_is_refused() {
    let mut bench = Bench::new();
    // Each of a pair leads to both of the pair before.
    let mut pair = [bench.read("±1"), bench.read("±2")];
    for step in 0..60 {
        let far = bench.read(&format!("{}", 10 + step));
        let [a, b] = pair;
        let (high, low) = (bench.game(&[far], &[a]), bench.forms.negative(far, &mut bench.meter));
        let low = bench.game(&[b], &[low.unwrap()]);
        let (top, bottom) = (bench.game(&[far], &[high]), bench.game(&[low], &[low]));
        pair = [bench.game(&[top], &[low]), bench.game(&[high], &[bottom])];
    }
    assert!(matches!(bench.forms.text(pair[0], &mut bench.meter), Err(Stop::Memory(_))));
}
