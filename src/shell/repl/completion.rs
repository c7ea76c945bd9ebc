//! What Tab offers: commands and their arguments, or else code.

use itertools::Itertools;

use super::entry::{command_names, split_command};
use crate::analysis::{self, Completions, Suggestion, SuggestionKind};
use crate::session::help;

/// What may replace the text from `start` to the cursor.
#[derive(Debug, PartialEq)]
pub enum Completion {
    Words { start: usize, words: Vec<String> },
    Path { start: usize },
}

/// `before` is the entry up to the cursor.
pub fn complete(before: &str, variables: &[String]) -> Completion {
    let (command, argument) = split_command(before);
    let start = before.len() - argument.len();
    match command {
        "" => complete_code(before, variables),
        _ if before.ends_with(command) => matching(before, start - command.len(), command_names()),
        ":help" => matching(before, start, help::names()),
        ":load" | ":save" => {
            Completion::Path { start: start + usize::from(argument.starts_with('"')) }
        }
        _ => complete_code(argument, variables).shifted(start),
    }
}

impl Completion {
    fn shifted(mut self, by: usize) -> Self {
        let (Self::Words { start, .. } | Self::Path { start }) = &mut self;
        *start += by;
        self
    }
}

fn complete_code(before: &str, variables: &[String]) -> Completion {
    let Completions { range, mut suggestions, takes_path } =
        analysis::complete(before, before.len(), variables);
    if takes_path {
        return Completion::Path { start: range.start };
    }

    // Tab can finish a word only if it has no rival, so a likely label leaves the names out.
    let is_label = |suggestion: &Suggestion| suggestion.kind == SuggestionKind::Label;
    if suggestions.first().is_some_and(is_label) {
        suggestions.retain(is_label);
    }
    matching(before, range.start, suggestions.into_iter().map(|suggestion| suggestion.text))
}

/// The candidates that go on from what has been typed since `start`.
fn matching(
    before: &str,
    start: usize,
    candidates: impl IntoIterator<Item = impl Into<String>>,
) -> Completion {
    let words = candidates
        .into_iter()
        .map(Into::into)
        .filter(|word: &String| word.starts_with(&before[start..]));
    Completion::Words { start, words: words.sorted().dedup().collect() }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(before: &str) -> Vec<String> {
        match complete(before, &["chess".to_owned()]) {
            Completion::Words { words, .. } => words,
            path => panic!("{before}: {path:?}"),
        }
    }

    #[test]
    fn each_context_offers_its_own_words() {
        assert_eq!(words("solve(che"), ["chess"]);
        assert_eq!(words("xs.permu"), ["permutations"]);
        assert_eq!(words("solve(chess, clo"), ["closed: "]);
        assert_eq!(words("board b {\n  hol"), ["holes: "]);
        assert_eq!(words("board(8, piece: \"gi"), ["giraffe\""]);
        assert!(words("board(8, piece: ").contains(&"\"knight\"".to_owned()));
        assert_eq!(words(":qu"), [":quit"]);
        assert_eq!(words(":help nimb"), ["nimber", "nimbers"]);
        assert_eq!(words(":time solva"), ["solvable"]);
    }

    #[test]
    fn strings_and_file_commands_offer_paths() {
        assert_eq!(complete("read(\"exa", &[]), Completion::Path { start: 6 });
        assert_eq!(complete(":load exa", &[]), Completion::Path { start: 6 });
    }
}
