//! Reads statements one by one, and takes apart those that the grammar refuses.

use std::collections::VecDeque;
use std::ops::Range;

use super::brackets::{Pairing, pair_brackets};
use super::explain::{Enclosure, Suspect};
use super::extent::{Body, Extent, measure};
use super::lexemes::Lexeme;
use super::members::members;
use super::names;
use crate::syntax::build::Builder;
use crate::syntax::error::{Mistake, SyntaxError};
use crate::syntax::grammar::{Kinds, Mismatch, Node, Rule, match_rule};
use crate::syntax::limits::MAX_NESTING;
use crate::syntax::source::{SourceId, Span};
use crate::syntax::survey::Survey;
use crate::syntax::tree::{Block, Broken, Statement, StatementKind};

/// Stands for text that was not looked at.
pub fn unread(span: Span) -> Statement {
    let broken = Broken { declares_anything: true, ..Broken::default() };
    Statement { kind: StatementKind::Broken(Box::new(broken)), span }
}

pub struct Recovery<'a> {
    text: &'a str,
    source: SourceId,
    kinds: Kinds<'a>,
    lexemes: &'a [Lexeme<'a>],
    pairings: Vec<Pairing>,
    /// The lexemes at which a `}` is missing or is one too many, in order. The grammar is not let
    /// past one, since it would pair the braces after it wrongly.
    barriers: Vec<usize>,
    /// Statements that the grammar has read already, in order.
    pub known: VecDeque<Statement>,
    pub errors: Vec<SyntaxError>,
    /// How many more broken statements to look for.
    pub errors_left: usize,
    /// How many blocks of broken statements are open.
    depth: usize,
    /// The offset at which the grammar last got stuck.
    stuck_at: usize,
}

/// What the grammar makes of the next statement.
enum Attempt {
    Parsed {
        statements: Vec<Statement>,
        end: usize,
    },
    /// It read the text up to this offset.
    Failed {
        understood: usize,
    },
}

impl<'a> Recovery<'a> {
    pub fn new(
        text: &'a str,
        source: SourceId,
        kinds: Kinds<'a>,
        lexemes: &'a [Lexeme<'a>],
        most_errors: usize,
    ) -> Self {
        let pairings = pair_brackets(lexemes, kinds);
        let mut barriers = Vec::new();
        for (at, pairing) in pairings.iter().enumerate() {
            match *pairing {
                Pairing::Opener { is_block: true, is_closed: false, end } => barriers.push(end),
                Pairing::StrayCloser if lexemes[at].text == "}" => barriers.push(at),
                _ => {}
            }
        }
        barriers.sort_unstable();

        Self {
            text,
            source,
            kinds,
            lexemes,
            pairings,
            barriers,
            known: VecDeque::new(),
            errors: Vec::new(),
            errors_left: most_errors,
            depth: 0,
            stuck_at: 0,
        }
    }

    /// The statements that these lexemes make up.
    pub fn statements(
        &mut self,
        all: Range<usize>,
        enclosure: Option<&Enclosure>,
    ) -> Vec<Statement> {
        let mut statements = Vec::new();
        let mut at = all.start;
        while at < all.end {
            if self.lexemes[at].text == ";" {
                at += 1;
                continue;
            }
            if self.errors_left == 0 || self.depth > MAX_NESTING {
                statements.push(unread(self.span(at..all.end)));
                break;
            }

            match self.attempt(at..all.end) {
                Attempt::Parsed { statements: parsed, end } => {
                    statements.extend(parsed);
                    at += self.lexemes[at..all.end].partition_point(|next| next.start < end);
                }
                Attempt::Failed { understood } => {
                    let extent = measure(&self.lexemes[..all.end], &self.pairings, at, understood);
                    statements.extend(self.take_apart(&extent, enclosure));
                    at = extent.lexemes.end;
                }
            }
        }
        statements
    }

    fn attempt(&mut self, rest: Range<usize>) -> Attempt {
        if self.is_known_to_fail(rest.clone()) {
            return Attempt::Failed { understood: self.stuck_at };
        }

        let later = &self.barriers[self.barriers.partition_point(|&at| at <= rest.start)..];
        let end = later.first().map_or(rest.end, |&barrier| barrier.min(rest.end));
        let Range { start, end } = self.span(rest.start..end).bytes();

        while let Some(known) = self.known.pop_front_if(|it| it.span.bytes().start <= start) {
            let bytes = known.span.bytes();
            if bytes.start == start && bytes.end <= end {
                return Attempt::Parsed { statements: vec![known], end: bytes.end };
            }
        }

        let node = match match_rule(Rule::next_statement, &self.text[start..end]) {
            Ok(node) => node,
            Err(Mismatch::Stuck(stuck)) => {
                self.stuck_at = start + stuck.at;
                return Attempt::Failed { understood: self.stuck_at };
            }
            Err(Mismatch::OutOfStack) => return Attempt::Failed { understood: start },
        };

        let end = start + node.as_str().len();
        let survey = Survey::of(node.as_str(), self.kinds);
        if survey.too_deep.is_none()
            && survey.unknown_kind.is_none()
            && let Ok(statements) = Builder::new(self.source, start).statements(node)
        {
            return Attempt::Parsed { statements, end };
        }
        Attempt::Failed { understood: end }
    }

    /// Whether the grammar got stuck in a block of the next statement, while it read an outer one.
    /// Without this, each level of nesting would read all the text in it again.
    fn is_known_to_fail(&self, rest: Range<usize>) -> bool {
        if self.stuck_at <= self.lexemes[rest.start].start {
            return false;
        }

        let extent = measure(&self.lexemes[..rest.end], &self.pairings, rest.start, 0);
        extent.bodies.iter().filter(|body| body.is_opened).any(|body| {
            let block = self.block_span(body).bytes();
            block.start < self.stuck_at && (self.stuck_at < block.end || !body.is_closed)
        })
    }

    /// Reports the mistakes in a statement and in its blocks, and gives what is left of it.
    fn take_apart(&mut self, extent: &Extent, enclosure: Option<&Enclosure>) -> Vec<Statement> {
        let span = self.span(extent.lexemes.clone());
        let start = span.bytes().start;
        let skeleton = self.skeleton(extent);

        let program = self.judge(extent, &skeleton, enclosure);
        if let Err(error) = &program {
            self.report(error.clone());
            self.report_later_members(extent, error.span, enclosure);
        }

        let blocks = extent.bodies.iter().map(|body| self.block(body, enclosure)).collect();
        match program {
            Ok(program) => Builder::new(self.source, start)
                .with_blocks(blocks)
                .statements(program)
                .expect("it was built with fillers, and what its blocks hold makes no difference"),
            Err(_) => {
                let is_top_level = self.depth == 0;
                let broken =
                    names::describe(self.lexemes, extent, blocks, self.source, is_top_level);
                vec![Statement { kind: StatementKind::Broken(Box::new(broken)), span }]
            }
        }
    }

    fn judge<'s>(
        &self,
        extent: &Extent,
        skeleton: &'s str,
        enclosure: Option<&Enclosure>,
    ) -> Result<Node<'s>, SyntaxError> {
        let span = self.span(extent.lexemes.clone());
        let survey = Survey::of(skeleton, self.kinds);
        if survey.too_deep.is_some() {
            return Err(Mistake::TooDeep.at(span));
        }

        let program =
            survey.match_program().map_err(|_| self.explain(extent, skeleton, enclosure))?;
        Builder::new(self.source, span.bytes().start).statements(program.clone())?;
        Ok(program)
    }

    /// Blanks out the members of a declaration up to the one that is `blamed`, and judges the rest.
    /// The earlier ones go too, since the cause may be a bracket that one of them left open.
    fn report_later_members(
        &mut self,
        extent: &Extent,
        mut blamed: Span,
        enclosure: Option<&Enclosure>,
    ) {
        let start = self.lexemes[extent.lexemes.start].start;
        let members = members(self.lexemes, &self.pairings, extent.lexemes.clone(), self.kinds);
        let members: Vec<_> = members.into_iter().map(|member| self.span(member).bytes()).collect();
        let mut skeleton = self.skeleton(extent);

        for member in &members {
            if self.errors_left == 0 || !member.contains(&blamed.bytes().start) {
                continue;
            }
            let blank = members[0].start - start..member.end - start;
            skeleton.replace_range(blank.clone(), &" ".repeat(blank.len()));

            let Err(error) = self.judge(extent, &skeleton, enclosure) else { return };
            blamed = error.span;
            self.report(error);
        }
    }

    fn skeleton(&self, extent: &Extent) -> String {
        let Range { start, end } = self.span(extent.lexemes.clone()).bytes();
        let mut skeleton = String::with_capacity(end - start);
        for body in extent.bodies.iter().filter(|body| body.is_opened && !body.lexemes.is_empty()) {
            let inside = self.span(body.lexemes.clone()).bytes();
            skeleton += &self.text[start + skeleton.len()..inside.start];
            if inside.end == end {
                // The block is unclosed, and no offset after it needs to be kept.
                return skeleton + &filler(1);
            }
            skeleton += &filler(inside.len());
        }
        skeleton += &self.text[start + skeleton.len()..end];
        skeleton
    }

    fn explain(
        &self,
        extent: &Extent,
        skeleton: &str,
        enclosure: Option<&Enclosure>,
    ) -> SyntaxError {
        let first = &self.lexemes[extent.lexemes.start];
        let is_blanked = |lexeme: &Lexeme| skeleton[lexeme.start - first.start..].starts_with(' ');
        let stray = extent.own().find(|&at| self.pairings[at] == Pairing::StrayOpener);
        if let Some(at) = stray.filter(|&at| !is_blanked(&self.lexemes[at])) {
            return Mistake::UnclosedBracket { open: '{', partner: '}' }.at(self.span(at..at + 1));
        }

        let mut own = extent.own().map(|at| &self.lexemes[at]);
        let runaway = own.find(|lexeme| lexeme.is_runaway && !is_blanked(lexeme));
        let length = runaway.map_or(skeleton.len(), |string| string.bytes().end - first.start);
        let has_unclosed_block = extent.bodies.iter().any(|body| body.is_opened && !body.is_closed);

        let suspect = Suspect {
            text: self.text,
            source: self.source,
            kinds: self.kinds,
            enclosure,
            start: first.start,
            starts_line: first.starts_line,
            skeleton: &skeleton[..length],
            runaway: runaway.and_then(|string| string.text.chars().next()),
            has_unclosed_block,
        };
        let error = suspect.explain();
        let unblanked = extent.own().filter(|&at| !is_blanked(&self.lexemes[at]));
        self.spare_closer(extent, unblanked, &error).unwrap_or(error)
    }

    /// A spare `)` or `]` seems to the grammar to close the block or declaration around it. This
    /// finds it among the `suspects` and blames it in place of the `{`, if that has its `}`.
    fn spare_closer(
        &self,
        extent: &Extent,
        mut suspects: impl Iterator<Item = usize>,
        error: &SyntaxError,
    ) -> Option<SyntaxError> {
        let Mistake::WrongCloser { open: '{', close, .. } = error.mistake else { return None };
        let brace = self.lexemes.partition_point(|lexeme| lexeme.start < error.span.bytes().start);
        let Pairing::Opener { end, is_closed: true, .. } = *self.pairings.get(brace)? else {
            return None;
        };
        let start = extent.lexemes.start;
        let is_declaration = brace == start + 2 && self.kinds.contains(&self.lexemes[start].text);
        if !(brace < start || is_declaration) || self.lexemes[end].text != "}" {
            return None;
        }

        let spare = suspects.find(|&at| {
            self.pairings[at] == Pairing::StrayCloser && self.lexemes[at].text.starts_with(close)
        })?;
        Some(Mistake::StrayCloser { close }.at(self.span(spare..spare + 1)))
    }

    fn block(&mut self, body: &Body, enclosure: Option<&Enclosure>) -> Block {
        let span = self.block_span(body);
        let inner = Enclosure {
            innermost: span.bytes().start,
            outermost: enclosure.map_or(span.bytes(), |outer| outer.outermost.clone()),
        };

        self.depth += 1;
        let statements = self.statements(
            body.lexemes.clone(),
            if body.is_opened { Some(&inner) } else { enclosure },
        );
        self.depth -= 1;
        Block { statements, span }
    }

    fn report(&mut self, error: SyntaxError) {
        self.errors.push(error);
        self.errors_left = self.errors_left.saturating_sub(1);
    }

    fn block_span(&self, body: &Body) -> Span {
        let Range { start, end } = body.lexemes;
        self.span(start - usize::from(body.is_opened)..end + usize::from(body.is_closed))
    }

    /// The text of these lexemes, of which there is at least one.
    fn span(&self, lexemes: Range<usize>) -> Span {
        let bytes = self.lexemes[lexemes.start].start..self.lexemes[lexemes.end - 1].bytes().end;
        Span::new(self.source, bytes)
    }
}

/// A statement of this many bytes. It is a raw string, which the grammar passes in one step.
fn filler(length: usize) -> String {
    match length.checked_sub(2) {
        Some(inside) => format!("'{}'", " ".repeat(inside)),
        None => "0".to_owned(),
    }
}
