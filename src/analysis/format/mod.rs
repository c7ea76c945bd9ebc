//! The formatter: one style for all scripts.
//!
//! It changes only what lies between tokens: spaces, line ends, commas and semicolons. `statements`
//! and `expressions` walk the grammar's tree and say what the style wants in each gap. `writer`
//! copies the tokens and carries the comments over, `layout` decides where lines end, and `page`
//! lines up the comments.
//!
//! A second run changes nothing because every line end that `layout` makes is one that the style
//! keeps when an author has made it.

mod expressions;
mod layout;
mod page;
mod statements;
#[cfg(test)]
mod tests;
mod values;
mod writer;

use pest::Token;

use crate::common::stack::with_stack_for_code;
use crate::library::declarable_kinds;
use crate::runtime::{Cause, Outcome, Wording};
use crate::syntax::text::{BYTE_ORDER_MARK, clean};
use crate::syntax::{Mistake, Node, Rule, Source, SourceId, SyntaxError, match_text};
use writer::Writer;

/// Why a script without a syntax error is left as it is.
#[derive(Debug)]
enum Refusal {
    TooLarge,
    WouldChange,
}

impl Cause for Refusal {
    fn wording(&self) -> Wording {
        match self {
            Self::TooLarge => {
                Wording::limit("once formatted, the script would be too large to run")
            }
            Self::WouldChange => {
                Wording::value("formatting would change the meaning of this script")
                    .hint("that is a fault of puz, so the script is left as it is")
            }
        }
    }
}

/// The text in the one style, with the line ends and the byte-order mark that it came with.
pub fn format(source: &Source, id: SourceId) -> Outcome<String> {
    with_stack_for_code(|| {
        let matched = match_text(&source.text, id, declarable_kinds())?;
        let program = matched.program.clone();
        matched.build()?;

        let mut writer = Writer::new(source);
        writer.program(program.clone());
        let formatted = saved_like(source.original(), &writer.finish().print());

        if formatted != source.original() {
            check_meaning(&program, &clean(&formatted))?;
        }
        Ok(formatted)
    })
}

fn saved_like(original: &str, text: &str) -> String {
    let mark = original.chars().next().filter(|&first| first == BYTE_ORDER_MARK);
    let has_crlf = original.split_once('\n').is_some_and(|(line, _)| line.ends_with('\r'));

    // A string of several lines has been copied with its own line ends.
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let text = if has_crlf { text.replace('\n', "\r\n") } else { text };
    mark.into_iter().chain(text.chars()).collect()
}

/// The result replaces an author's file, so it is parsed again and compared.
fn check_meaning(program: &Node, formatted: &str) -> Result<(), Refusal> {
    match match_text(formatted, 0, declarable_kinds()) {
        Ok(after) if shape(program).eq(shape(&after.program)) => Ok(()),
        Err(SyntaxError { mistake: Mistake::TooLarge, .. }) => Err(Refusal::TooLarge),
        _ => Err(Refusal::WouldChange),
    }
}

/// Each rule as it starts, and `None` as it ends.
fn shape(program: &Node) -> impl Iterator<Item = Option<Rule>> {
    program.clone().tokens().filter_map(|token| match token {
        Token::Start { rule: Rule::comma, .. } | Token::End { rule: Rule::comma, .. } => None,
        Token::Start { rule, .. } => Some(Some(rule)),
        Token::End { .. } => Some(None),
    })
}

/// The children of a node without its commas, which the style sets anew.
fn parts(node: Node) -> Vec<Node> {
    node.into_inner().filter(|child| !matches!(child.as_rule(), Rule::comma | Rule::EOI)).collect()
}
