//! Users' games: Connect Four by alpha-beta, and a table of nimbers against plain Python.

use crate::Options;
use crate::measure::{Case, Program, compare, program_file};

const BOARDS: [(&str, &str, &str); 3] =
    [("5", "4", "draw"), ("6", "4", "second"), ("5", "5", "draw")];

/// That of the nimbers of Grundy's game, for heaps of up to 10,000.
const GRUNDY_SUM: &str = "288841";

pub fn run(options: &Options) {
    let boards = BOARDS.map(|(width, height, winner)| {
        let arguments = [program_file("connect_four.puz"), width.into(), height.into()];
        Case {
            title: format!("Connect Four {width}x{height}"),
            programs: vec![Program::puz(arguments).answers(winner)],
        }
    });
    compare("games", boards, options.runs, options);

    let grundy = Case {
        title: "Grundy's game to 10,000".to_owned(),
        programs: vec![
            Program::puz([program_file("grundy.puz")]).answers(GRUNDY_SUM),
            Program::new("Python", &options.python, [program_file("grundy.py")])
                .answers(GRUNDY_SUM),
        ],
    };
    compare("games: nimbers", [grundy], options.runs, options);
}
