mod calls;
mod typing;

use fastrand::Rng;
use unicode_normalization::UnicodeNormalization;

use super::*;
use crate::syntax::text::clean;

/// Cleaning as one would first write it.
fn plain_clean(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    text.replace(['\u{a0}', '\u{2007}', '\u{202f}'], " ").nfc().collect()
}

fn pick<'a>(random: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[random.usize(..choices.len())]
}

/// Letters with accents in both forms and orders, Korean, and signs that normalise to others.
fn awkward_text(random: &mut Rng) -> String {
    const PIECES: &str = "a|e|=|\"| |\n|\r|\r\n|é|\u{301}|\u{323}|\u{338}|\u{344}|\u{a0}|\u{202f}|\
        \u{2000}|\u{feff}|\x1a|\u{212b}|\u{37e}|\u{1100}|\u{1161}|\u{11a8}|가|\u{958}|\u{f73}|😀";
    let pieces: Vec<&str> = PIECES.split('|').collect();
    (0..random.usize(..12)).map(|_| pick(random, &pieces)).collect()
}

#[test]
fn every_range_maps_to_the_text_that_it_came_from() {
    let mut random = Rng::with_seed(1);
    for _ in 0..20_000 {
        let original = awkward_text(&mut random);
        let source = Source::new(String::new(), original.clone());
        let text = &source.text;
        assert_eq!(*text, plain_clean(&original), "{original:?}");

        for at in (0..=text.len()).filter(|&at| text.is_char_boundary(at)) {
            let place = source.original_range(at..at);
            assert!(original.get(place.clone()).is_some(), "{original:?} at {at}");
            source.locate(at);

            // Only between a letter's accents can a place be without a counterpart.
            let is_before_token = text[at..].starts_with(|c: char| c.is_ascii() || c == '😀');
            assert!(place.is_empty() || !is_before_token, "{original:?} at {at}");
            if place.is_empty() {
                let rest = plain_clean(&format!("\n{}", &original[place.start..]));
                assert_eq!(rest[1..], text[at..], "{original:?} at {at}");
            }
        }
    }
}

/// A script, and where its comments and its mistakes are.
#[derive(Default)]
struct Sample {
    code: String,
    comments: Vec<Range<usize>>,
    mistakes: Vec<Range<usize>>,
}

impl Sample {
    fn random(random: &mut Rng, has_mistakes: bool) -> Self {
        // Each `§` is a line end that may have a comment. A mistake stands between two `¦`.
        const RIGHT: [&str; 9] = [
            "§",
            "print(\"# none\", '#', \"\\\"#\")§",
            "let cafe\u{301}\u{a0}= [§1,§2]§",
            "print(\"😀 {len('#')} #\")§",
            "print(\"{1 +§2}\")§",
            "print('two\r\n# lines')§",
            "board b {§|.#.|§|#..|§}§",
            "if true {§}§else {§}§",
            "fn f(x) {§    x§}§",
        ];
        const WRONG: [&str; 4] = [
            "print('e\u{301}#',\u{a0}¦nowhe\u{301}re¦)§",
            "let x = '😀' ¦&&¦ 1§",
            "fn g() {§    print(\"\u{212b}¦\\q¦\")§}§",
            "print(\"#\" ¦1¦)§",
        ];

        let mut sample = Self { code: pick(random, &["", "\u{feff}"]).into(), ..Self::default() };
        for _ in 0..random.usize(..8) {
            let is_wrong = has_mistakes && random.bool();
            let template = pick(random, if is_wrong { &WRONG } else { &RIGHT });
            sample.add(template, random);
        }
        sample
    }

    fn add(&mut self, template: &str, random: &mut Rng) {
        let mut mistake_start = None;
        for c in template.chars() {
            match c {
                '§' => self.end_line(random),
                '¦' => match mistake_start.take() {
                    Some(start) => self.mistakes.push(start..self.code.len()),
                    None => mistake_start = Some(self.code.len()),
                },
                _ => self.code.push(c),
            }
        }
    }

    fn end_line(&mut self, random: &mut Rng) {
        self.code.push(' ');
        if random.bool() {
            let start = self.code.len();
            self.code += pick(random, &["#", "# it's \"", "## e\u{301}\u{a0}", "# ({[ 😀"]);
            self.comments.push(start..self.code.len());
        }
        self.code += pick(random, &["\n", "\r\n", "\r"]);
    }
}

#[test]
fn comments_and_errors_have_their_places_in_the_text_as_written() {
    let mut random = Rng::with_seed(2);
    for round in 0..600 {
        let Sample { code, comments, mistakes } = Sample::random(&mut random, round % 2 == 0);
        let analysis = analyze(&code);
        assert_eq!(analysis.comments, comments, "{code:?}");

        let ranges: Vec<_> = analysis.diagnostics.iter().flat_map(|it| it.range.clone()).collect();
        assert_eq!(ranges, mistakes, "{code:?}");
    }
}

#[test]
fn a_column_counts_the_characters_as_written() {
    let original = "\u{feff}a\r\ne\u{301}\u{a0}x";
    let source = Source::new(String::new(), original.to_owned());
    assert_eq!(source.locate(0), (1, 1));
    assert_eq!(source.locate(clean(original).find('x').unwrap()), (2, 4));
}

#[test]
fn any_text_is_analysed_and_fails_just_if_it_does_not_parse() {
    const PIECES: &str = "let~fn~if~else~for~in~try~catch~import~return~board~x~f~1~=~=>~+~,~;~:~.~\
        (~)~[~]~{~}~{~}~\"~'~\\~#~|~é~\n~\n~\n    ~\n        ~if x {~fn f() {~\"a\"~\"\\q\"~end";
    let pieces: Vec<&str> = PIECES.split('~').collect();

    let mut random = Rng::with_seed(3);
    for _ in 0..20_000 {
        let words: Vec<&str> =
            (0..random.usize(..20)).map(|_| pick(&mut random, &pieces)).collect();
        let code = words.join(pick(&mut random, &[" ", " ", ""]));

        let kinds = crate::library::declarable_kinds();
        let recovered = crate::syntax::parse_past_errors(&code, 0, kinds, usize::MAX);
        assert_eq!(recovered.errors.is_empty(), crate::syntax::parse(&code, 0, kinds).is_ok());
        for error in &recovered.errors {
            assert!(code.get(error.span.bytes()).is_some(), "{code:?}");
            assert!(!error.mistake.is_limit(), "{code:?}");
        }
        analyze(&code);
    }
}
