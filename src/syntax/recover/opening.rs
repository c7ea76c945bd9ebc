//! The first reading of a text, which keeps the statements before an error.
//!
//! An editor has the text checked at every key, mostly with one error in it. Reading all before
//! that error twice would nearly double the time.

use crate::syntax::build::Builder;
use crate::syntax::diagnose::diagnose;
use crate::syntax::error::{Mistake, SyntaxError};
use crate::syntax::grammar::{Kinds, Mismatch, Rule, Stuck, match_rule};
use crate::syntax::source::Span;
use crate::syntax::survey::Survey;
use crate::syntax::tree::Statement;

pub struct Opening {
    /// All that there are, unless there is an error.
    pub statements: Vec<Statement>,
    /// The very one that `parse` gives.
    pub error: Option<SyntaxError>,
}

/// The text must be within the limits on size and nesting. `whole` is its span.
pub fn read(text: &str, whole: Span, survey: &Survey, kinds: Kinds) -> Opening {
    let shown = survey.shown();
    let mut statements = Vec::new();
    if let Ok(opening) = match_rule(Rule::opening, shown) {
        let is_all = opening.as_str().len() == text.len();
        let builder = Builder::new(whole.source, 0);
        let nodes = opening.into_inner().filter(|node| node.as_rule() != Rule::EOI);
        let length = nodes.clone().count();
        statements.extend(nodes.map_while(|node| builder.statement(node).ok()));
        if is_all && statements.len() == length {
            return Opening { statements, error: None };
        }
    }

    // The error may be an attempt to carry on the last statement, as with a broken `else`.
    let start = statements.pop().map_or(0, |last| last.span.bytes().start);
    let rest = match match_rule(Rule::program, &shown[start..]) {
        Ok(program) => Builder::new(whole.source, start).statements(program),
        Err(Mismatch::Stuck(Stuck { at, expected })) => {
            Err(diagnose(text, whole, &Stuck { at: start + at, expected }, kinds))
        }
        Err(Mismatch::OutOfStack) => Err(Mistake::TooDeep.at(Span::new(whole.source, 0..0))),
    };
    let error = rest.map(|rest| statements.extend(rest)).err();
    Opening { statements, error }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::parse;

    #[test]
    fn it_gives_the_tree_or_the_error_of_a_plain_parse() {
        const PIECES: &str = "let a = 1\n~f(a)\n~if a { b }\n~a; ~\n~else {}~else~.f()~.~'\\q'~\
            \"\\q\"\n~board b {}\n~bord b {}\n~(~}~a +\n~# c\n~a";
        let pieces: Vec<&str> = PIECES.split('~').collect();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..10_000 {
            let length = random.usize(..7);
            let text: String = (0..length).map(|_| pieces[random.usize(..pieces.len())]).collect();

            let (kinds, whole) = (&["board"], Span::new(0, 0..text.len()));
            let Opening { statements, error } =
                read(&text, whole, &Survey::of(&text, kinds), kinds);
            let plain = parse(&text, 0, kinds).map(|file| file.body.statements);
            let found = error.map_or(Ok(statements), Err);
            assert_eq!(format!("{found:?}"), format!("{plain:?}"), "{text:?}");
        }
    }
}
