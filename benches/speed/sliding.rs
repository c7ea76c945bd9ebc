//! Sliding tiles: a hundred positions of the 15-puzzle, with the time to build the tables.

use std::fs;
use std::path::Path;

use crate::Options;
use crate::measure::{Case, Program, compare};

/// As Korf published it in 1985.
const KORF_TOTAL: &str = "total 5305";

/// Scripts are seeded, so these are always the same.
const RANDOM_POSITIONS: &str = "
    let positions = []
    while len(positions) < 100 {
        let cells = shuffle(list(0..15))
        if solvable(fifteen(cells)) { positions += [cells] }
    }";

fn read_positions(path: &Path) -> Vec<Vec<u8>> {
    let text = fs::read_to_string(path)
        .unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
    let position = |line: &str| {
        let cells = line.split_whitespace().map(|word| word.parse().ok());
        let cells = cells.collect::<Option<Vec<u8>>>().filter(|cells| cells.len() == 16);
        cells.unwrap_or_else(|| panic!("{line:?} in {} is not 16 numbers", path.display()))
    };
    text.lines().filter(|line| !line.trim().is_empty()).map(position).collect()
}

pub fn run(options: &Options) {
    let given = options.korf.as_deref().map(read_positions);
    let total =
        if given.as_ref().is_some_and(|all| all.len() == 100) { KORF_TOTAL } else { "total" };
    let positions = match &given {
        Some(positions) => format!("let positions = {positions:?}"),
        None => RANDOM_POSITIONS.to_owned(),
    };

    let case = |title: &str, flags: &[&str], chosen: &str, answer: &str| {
        let code = format!(
            "fn fifteen(cells) => sliding(chunks(cells, 4), goal: chunks(0..15, 4))
            {positions}
            print('total', sum([len(solve(fifteen(cells))) for cells in {chosen}]))"
        );
        let arguments = flags.iter().copied().chain(["--threads", "1", "-e", &code]);
        Case { title: title.to_owned(), programs: vec![Program::puz(arguments).answers(answer)] }
    };
    let cases = [
        case("all positions", &[], "positions", total),
        case("all, in 64 MB", &["--memory", "64M"], "positions", total),
        case("the first alone", &[], "take(positions, 1)", "total"),
    ];
    let group =
        if given.is_some() { "sliding: Korf's positions" } else { "sliding: random positions" };
    compare(group, cases, 1, options);
}
