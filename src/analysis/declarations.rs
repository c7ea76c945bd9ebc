//! The names that code declares, and where each is seen.

use std::ops::{Range, RangeInclusive};

use super::outline::Outline;

/// Longer lines are cut where a declaration is quoted.
const MOST_QUOTED: usize = 100;

/// All numbers are places of an [`Outline`].
pub struct Declaration {
    pub name: usize,
    /// The `(` of the parameters, if the name is declared as a function.
    pub parameters: Option<usize>,
    /// The word that declares it, such as `let`.
    head: usize,
    scope: RangeInclusive<usize>,
    /// The code that gives its value, where only the body of a function sees it.
    value: Range<usize>,
    /// Functions see it even before its `let`.
    pub is_global: bool,
}

impl Declaration {
    /// Of several with one name that are seen, the one whose scope starts last is meant.
    pub fn scope_start(&self) -> usize {
        *self.scope.start()
    }

    /// Whether a file that imports this one sees it.
    pub fn is_top_level(&self) -> bool {
        self.is_global || (self.parameters.is_some() && self.scope_start() == 0)
    }

    /// `function` is where the innermost function around the place starts.
    pub fn is_seen(&self, place: usize, function: Option<usize>) -> bool {
        let is_in_own_function = function.is_some_and(|start| self.value.contains(&start));
        self.scope.contains(&place) && (!self.value.contains(&place) || is_in_own_function)
    }

    /// Its first line, up to any block.
    pub fn quote(&self, outline: &Outline) -> String {
        let last = match self.parameters.filter(|_| outline.code(self.head) == "fn") {
            Some(parameters) => outline.closer(parameters),
            None => outline.phrase(self.head).end - 1,
        };
        let start = outline.tokens[self.head].start;
        let end = outline.tokens.get(last).map_or(outline.text.len(), |token| token.bytes().end);

        let line = outline.text[start..end].chars().take_while(|&c| c != '\n');
        let mut quote: String = line.take(MOST_QUOTED).collect();
        if start + quote.len() < end {
            let comments = &outline.comments;
            if let Some(comment) = comments.get(comments.partition_point(|it| it.start < start)) {
                quote.truncate(quote.len().min(comment.start - start));
            }
            return format!("{} …", quote.trim_end());
        }
        quote
    }

    /// The comment that ends its line, or else those on the lines right above it.
    pub fn comment(&self, outline: &Outline) -> String {
        let is_parameter = outline.code(self.head) == "fn" && self.parameters.is_none();
        if is_parameter || outline.phrase(self.head).start != self.head {
            return String::new();
        }

        let Outline { text, comments, .. } = outline;
        let words = |comment: &Range<usize>| text[comment.clone()].trim_start_matches('#').trim();
        let mut start = outline.tokens[self.head].start;
        let (above, below) = comments.split_at(comments.partition_point(|it| it.start < start));
        if let Some(comment) = below.first().filter(|it| !text[start..it.start].contains('\n')) {
            return words(comment).to_owned();
        }

        let mut lines = Vec::new();
        for comment in above.iter().rev() {
            let lead = text[..comment.start].trim_end_matches([' ', '\t']);
            let is_alone = lead.is_empty() || lead.ends_with('\n');
            if !is_alone || text[comment.end..start].trim_end_matches([' ', '\t']) != "\n" {
                break;
            }
            lines.push(words(comment));
            start = comment.start;
        }
        lines.reverse();
        lines.join("\n")
    }
}

/// The declarations whose first word is at this place.
pub fn declared_by(outline: &Outline, head: usize) -> Vec<Declaration> {
    let parent = outline.parent(head);
    let block_end = parent.map_or(outline.tokens.len(), |opener| outline.closer(opener));
    let end = outline.phrase(head).end;
    let local = |name, scope| Declaration {
        name,
        parameters: None,
        head,
        scope,
        value: 0..0,
        is_global: false,
    };
    let variable = |name, value| Declaration {
        value,
        is_global: parent.is_none(),
        ..local(name, name..=block_end)
    };

    match outline.code(head) {
        _ if outline.before(head) == "." || outline.is_label(head) => Vec::new(),
        "let" => {
            let (names, equals) = pattern(outline, head + 1);
            let is_function = outline.code(equals + 1) == "fn" && outline.code(equals + 2) == "(";
            let parameters = is_function.then_some(equals + 2);
            // The cursor is still in the value when it stands at its end.
            let declare = |name| Declaration { parameters, ..variable(name, equals..end + 1) };
            names.into_iter().map(declare).collect()
        }
        "for" => {
            let (names, source) = pattern(outline, head + 1);
            let scope = match parent.filter(|&opener| outline.code(opener) == "[") {
                Some(comprehension) => comprehension..=block_end,
                None => head..=end,
            };
            let value = source..source_end(outline, source, end);
            let declare = |name| Declaration { value: value.clone(), ..local(name, scope.clone()) };
            names.into_iter().map(declare).collect()
        }
        "fn" => {
            let is_named = outline.is_name(head + 1);
            let opener = head + 1 + usize::from(is_named);
            let parameters = (outline.code(opener) == "(").then_some(opener);

            let seen_from = if parent.is_none() { 0 } else { head };
            let function = Declaration { parameters, ..local(head + 1, seen_from..=block_end) };
            let members = parameters.into_iter().flat_map(|opener| outline.members(opener));
            let names = members.flat_map(|member| pattern(outline, member).0);
            names.map(|name| local(name, name..=end)).chain(is_named.then_some(function)).collect()
        }
        "catch" if outline.is_name(head + 1) => vec![local(head + 1, head..=end)],
        _ if outline.opens_declaration(head) => vec![variable(head + 1, head + 2..end)],
        _ => Vec::new(),
    }
}

/// The names in the pattern that starts here, and the place after it.
fn pattern(outline: &Outline, start: usize) -> (Vec<usize>, usize) {
    let length = if outline.code(start) == "[" {
        let fits = |&place: &usize| {
            outline.is_name(place) || matches!(outline.code(place), "[" | "]" | ",")
        };
        (start..=outline.closer(start)).take_while(fits).count()
    } else {
        usize::from(outline.is_name(start))
    };
    let end = start + length;
    ((start..end).filter(|&place| outline.is_name(place)).collect(), end)
}

/// Where a loop's body starts, or the next clause of a comprehension.
fn source_end(outline: &Outline, mut place: usize, end: usize) -> usize {
    while place < end {
        let is_body = outline.code(place) == "{" && outline.before(place) != "in";
        if is_body || matches!(outline.code(place), "for" | "if") {
            return place;
        }
        place = outline.closer(place) + 1;
    }
    end + 1
}
