//! Making clue puzzles, solving them and printing them.

use std::path::Path;

use crate::Options;
use crate::measure::{Case, Program, compare};

/// The side of the board, and the piece.
const BOARDS: [(u32, &str); 5] =
    [(8, "knight"), (12, "knight"), (20, "knight"), (20, "king"), (20, "wazir")];

pub fn run(options: &Options) {
    let folder = tempfile::tempdir().expect("the puzzles need a folder");
    let case = |title: String, mut program: Program| {
        program.command.current_dir(&folder);
        Case { title, programs: vec![program] }
    };

    // Each puzzle is saved by its first task, and solved by the next.
    let mut cases = Vec::new();
    for (side, piece) in BOARDS {
        let make = format!(
            "let b = clue_puzzle(board({side}, piece: '{piece}'), difficulty: 'hard')
            save(b, 'b.json'); difficulty(b)"
        );
        let solve = "let b = board(load('b.json')); verify(b, solve(b))";
        let name = format!("{side}x{side} {piece}");
        cases.push(case(format!("{name}, make"), Program::puz(["-e", &make]).answers("hard")));
        cases.push(case(format!("{name}, solve"), Program::puz(["-e", solve]).answers("true")));
    }

    let booklet = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/teach-booklet.puz");
    cases.push(case("booklet".to_owned(), Program::puz([booklet]).answers("30 different")));
    compare("clues", cases, options.runs, options);

    let pdf = folder.path().join("handouts/booklet.pdf").metadata().expect("it has been saved");
    println!("The booklet has {} kB.\n", pdf.len() / 1000);
}
