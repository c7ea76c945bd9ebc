//! Random scripts, with line ends and comments wherever the grammar allows them.

use fastrand::Rng;

/// In a template, `E` is an expression, `B` a block, `S` a statement, `N` a name and `T` a term.
/// `~` is a place where a line may end, and `;` one where it must.
const STATEMENTS: &[&str] = &[
    "let N = ~E",
    "let [~N~,~[N,~N]~] = E",
    "fn N(~N~,~N =~E~) =>~E",
    "fn N(~) B",
    "for N in (E) B",
    "while (E) B",
    "return E",
    "return",
    "break",
    "assert E",
    "assert E,~E",
    "import 'a.puz'",
    "N[~E~] +=~E",
    "N.N = E",
    "E",
    "N(~E~)",
    "board N {~}",
    "board N {~size :~E, piece: E~}",
    "board N { | . #  1|;| , ; . |~}",
    "pegs N { peg a : 3 2r, peg b;goal c: 1;route a->~b <->~c~}",
    "spots N {~spot a b;spot c at E;line a--~b -- c~}",
];

const EXPRESSIONS: &[&str] = &[
    "T",
    "T",
    "T",
    "T+~T",
    "T -~-T*T",
    "T and ~T or ~not ~T",
    "T ==~T",
    "T <T<=~T",
    "T not  in ~T",
    "T ..~T",
    "T..<T - T",
    "T ^~- T",
    "T // T % T",
    "fn(~N~) =>~E",
];

const TERMS: &[&str] = &[
    "N",
    "N(~)",
    "N (~E~)",
    "N(~E~,~N:~E~,~)",
    "N(~E,~fn(N) B~)",
    "N~.N(~E~)",
    "N~.N()~.N(E)~.N",
    "N[~E~]",
    "(T ~and ~T~+~T ~..~T~==~N)",
    "(~E~)",
    "[~]",
    "[~E~]",
    "[~E,~E,~E~,~]",
    "[~1,~-2,~N,~[~3,~4~],~'a'~]",
    "[~E ~for~ N ~in~ E ~if~ E~]",
    "{~}",
    "{~N~:~E,~(E)~:~E~}",
    "if (E) B",
    "fn() B",
    "if N B~else if (E) B ~else B",
    "try B~catch N B",
];

const ATOMS: &[&str] = &[
    "N",
    "N",
    "1",
    "1_0.5e-3",
    "8 x 8",
    "none",
    "'a\n  # b'",
    "\"{ N+1 } # \\\" {[1, # in\n2]}\"",
];

const NAMES: &[&str] = &["a", "é", "棋盤", "a_longer_name", "a_name_that_takes_a_third_of_a_line"];

const LINE_ENDS: &[&str] = &[
    "\n",
    "\n",
    "\n\n\n",
    " # c\n",
    "\n  # d , ; \n",
    "# e\n\n#f\n\n",
    "\t\n\t",
    "\n    # g\n    # h\n",
];

pub fn script(seed: u64) -> String {
    let mut random = Rng::with_seed(seed);
    let untidiness = [0.0, 0.02, 0.1, 0.5][random.usize(..4)];
    let mut writer = Writer { random, untidiness, text: String::new() };
    let template = writer.pick(&["~S~", "S;S", "~S;S;S~"]);
    writer.expand(template, 9);
    writer.text
}

struct Writer {
    random: Rng,
    untidiness: f64,
    text: String,
}

impl Writer {
    fn pick(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(..choices.len())]
    }

    fn expand(&mut self, template: &str, depth: usize) {
        let mut is_in_row = false;
        for sign in template.chars() {
            is_in_row ^= sign == '|';
            let is_leaf = self.random.usize(..=depth) == 0;
            let choices = match sign {
                'S' if depth == 0 => &["N"],
                'S' => STATEMENTS,
                'E' | 'T' if is_leaf => ATOMS,
                'E' => EXPRESSIONS,
                'T' => TERMS,
                'B' => &["{~}", "{~S~}", "{ S }", "{S;S}"],
                'N' => NAMES,
                ';' if self.random.bool() && !is_in_row => {
                    let line_end = self.pick(LINE_ENDS);
                    self.text += line_end;
                    continue;
                }
                '~' => {
                    let line_end = self.pick(LINE_ENDS);
                    self.text += if self.random.f64() < self.untidiness { line_end } else { "" };
                    continue;
                }
                _ => {
                    self.text.push(sign);
                    continue;
                }
            };
            let choice = self.pick(choices);
            self.expand(choice, depth.saturating_sub(1 + usize::from(sign == 'T')));
        }
    }
}
