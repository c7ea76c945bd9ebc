//! Help and the reference, made from the declarations of the builtins.

mod faults;

use itertools::Itertools;

use super::{BY_NAME, TOPICS};
use crate::common::wrap::wrap;
use crate::runtime::Outcome;
use crate::runtime::builtins::{Builtin, Parameter};
use crate::syntax::tokens::RESERVED;
use faults::HelpFault;

/// The name and the text of each page in `docs`.
static MANUAL: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/pages.rs"));

/// Every name that `lookup` knows.
pub fn names() -> impl Iterator<Item = &'static str> {
    BY_NAME.keys().copied().chain(pages())
}

fn pages() -> impl Iterator<Item = &'static str> {
    MANUAL.iter().map(|&(name, _)| name)
}

/// The names of all builtins by topic, and the pages of the manual.
pub fn overview() -> String {
    const WIDTH: f64 = 59.0;
    const MARGIN: usize = 17;
    let topic = |title: &str, names: &mut dyn Iterator<Item = &str>| {
        let lines = wrap(&names.collect_vec(), " ", WIDTH, |name| name.len() as f64);
        format!("{title:<MARGIN$}{}", lines.join(&format!("\n{:MARGIN$}", "")))
    };
    let builtins =
        TOPICS.iter().map(|(title, all)| topic(title, &mut all.iter().map(|builtin| builtin.name)));
    builtins.chain([topic("Manual", &mut pages().map(|page| page.trim()))]).join("\n")
}

/// The help for a builtin, a topic or a page of the manual. `NAME.md` always means the page.
pub fn lookup(name: &str) -> Outcome<String> {
    if let Some(builtin) = BY_NAME.get(name) {
        return Ok(format!("{}\n\n{}", builtin.signature(), describe(builtin)));
    }
    if let Some(page) = page(name.trim_end_matches(".md")) {
        return Ok(page);
    }
    if let Some(topic) = TOPICS.iter().find(|(title, _)| title.eq_ignore_ascii_case(name)) {
        return Ok(section(topic));
    }
    if RESERVED.contains(&name)
        && let Some(page) = page("language")
    {
        return Ok(page);
    }
    Err(HelpFault::UnknownName { name: name.to_owned(), known: names().collect() }.into())
}

fn page(name: &str) -> Option<String> {
    let (_, text) = MANUAL.iter().find(|&&(known, _)| known == name)?;
    Some(text.trim_end().to_owned())
}

/// The whole reference, as Markdown.
pub fn whole() -> String {
    let head = "# Reference\n\n\
                Every builtin, as `puz doc` prints it. In a signature `x?` may be left out, \
                `xs...` is any number\n\
                of values, and `name:` is given by name.";
    format!("{head}\n\n{}", TOPICS.iter().map(section).join("\n\n"))
}

fn section((title, builtins): &(&str, &[Builtin])) -> String {
    let entry =
        |builtin: &Builtin| format!("### `{}`\n\n{}", builtin.signature(), describe(builtin));
    format!("## {title}\n\n{}", builtins.iter().map(entry).join("\n\n"))
}

/// The first paragraph of the prose, on one line.
pub fn summary(builtin: &Builtin) -> String {
    builtin.docs.lines().map(str::trim).take_while(|line| !line.is_empty()).join(" ")
}

/// The prose, then the options, then the example.
pub fn describe(builtin: &Builtin) -> String {
    let docs = builtin.docs.lines().map(|line| line.strip_prefix(' ').unwrap_or(line)).join("\n");
    let (prose, example) = docs.split_at(docs.find("```").unwrap_or(docs.len()));

    let parameters = (builtin.parameters)();
    // The verbs share one long list of options, which stands once, under `solve`.
    let is_listed = |option: &&Parameter| {
        option.is_named() && (option.only_for.is_none() || builtin.name == "solve")
    };
    let mut options: Vec<String> =
        parameters.iter().filter(is_listed).map(describe_option).collect();
    if options.len() < parameters.iter().filter(|option| option.is_named()).count() {
        options.push("- The options of `solve`.".to_owned());
    }

    let options = options.join("\n");
    let parts = [prose.trim(), &options, example.trim()];
    parts.into_iter().filter(|part| !part.is_empty()).join("\n\n")
}

pub fn describe_option(option: &Parameter) -> String {
    let kind = option.only_for.map(|kind| format!(" ({kind})")).unwrap_or_default();
    let choices = match option.choices {
        [] => String::new(),
        choices => format!(
            " Names: {}.",
            choices.iter().map(|choice| format!("`\"{choice}\"`")).join(", ")
        ),
    };
    format!("- `{}`{kind}: {}{choices}", option.name, option.docs)
}
