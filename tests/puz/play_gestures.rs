//! A play as a front end with a pointer drives it: layouts, gestures, the best, and the answer.

use std::sync::{Arc, mpsc};
use std::time::Duration;

use puzlang::{
    Best, BoardLayout, Gesture, Hint, Layout, Level, MemoryHost, Output, Play, Session, Settings,
    Side, Standing,
};

const HIDATO: &str = r#"board(3, piece: "king", clues: {1: "a3", 5: "b2", 9: "c1"})"#;
const NIM: &str = "game(start: 4, moves: fn(n) => [n - k for k in 1..2 if k <= n])";

struct Table {
    session: Session,
    play: Play,
}

impl Table {
    /// The puzzle is also the variable `start`.
    fn new(code: &str) -> Self {
        let mut session = Session::new(std::io::sink());
        let play = session.play(&format!("let start = {code}"));
        Self { play: play.unwrap_or_else(|error| panic!("{}", error.report())), session }
    }

    fn layout(&mut self) -> Option<Layout> {
        self.play.layout(&mut self.session).unwrap()
    }

    fn board(&mut self) -> BoardLayout {
        let Some(Layout::Board(board)) = self.layout() else { panic!("no board") };
        board
    }

    fn numbers(&mut self) -> Vec<usize> {
        self.board().cells.iter().map(|cell| cell.number.unwrap_or(0)).collect()
    }

    fn make(&mut self, gesture: Gesture) -> Result<(), String> {
        self.play.make_gesture(&mut self.session, gesture).map_err(|error| error.to_string())
    }

    fn best(&mut self) -> Best {
        self.play.best(&mut self.session, Duration::from_secs(60)).unwrap()
    }

    fn standing(&mut self) -> Standing {
        self.play.standing(&mut self.session).unwrap()
    }

    fn follow_hints(&mut self) {
        while self.standing() == Standing::Open
            && let Hint::Move(best) = self.play.hint(&mut self.session).unwrap()
        {
            match self.play.guidance(&mut self.session, &best).unwrap() {
                Some(guidance) => self.make(guidance.gesture).unwrap(),
                None => self.play.make(&mut self.session, &best).unwrap(),
            }
        }
    }

    /// Makes a few random moves or gestures, and takes back what spoils the puzzle.
    fn wander(&mut self, random: &mut fastrand::Rng) {
        for _ in 0..random.usize(..12) {
            if let Some(Layout::Board(board)) = self.layout().filter(|_| random.bool()) {
                let cell = random.usize(..board.cells.len());
                let number = random.usize(1..=board.cells.len());
                let gesture = match (board.has_clues, random.bool()) {
                    (false, _) => Gesture::Visit { cell },
                    (true, true) => Gesture::Write { cell, number },
                    (true, false) => Gesture::Erase { cell },
                };
                self.make(gesture).ok();
            } else if let Some(step) =
                random.choice(self.play.legal_moves(&mut self.session).unwrap())
            {
                self.play.make(&mut self.session, &step).unwrap();
            }
        }
        while self.standing() != Standing::Solved
            && matches!(self.play.hint(&mut self.session).unwrap(), Hint::NoGoodMove)
        {
            assert!(self.play.take_back(), "it cannot be solved");
        }
    }

    /// A field of what `mark` says of the play's answer, when it is handed in as a line of input.
    fn marked(&mut self, field: &str) -> String {
        let answer = self.play.answer(&mut self.session).unwrap().expect("an answer");
        assert!(!answer.contains('\n'));
        self.session.set_input(move |_| Some(answer.clone()));
        self.session.eval(&format!("mark(start, input()).{field}")).unwrap().to_string()
    }
}

fn odd_names(random: &mut fastrand::Rng, count: usize) -> Vec<String> {
    let mut names = [
        "a", "A", "a b", "b", "a, b", "1", "2", "1.", "12", "-", "+", "to", "from", "é", "É",
        "[1]", "(x)", "x;y", "#", "move 1", "A-B", "→", "it's", "1 2", "...", "→ b",
    ];
    random.shuffle(&mut names);
    names[..count].iter().map(|name| format!("\"{name}\"")).collect()
}

fn random_puzzles(random: &mut fastrand::Rng) -> Vec<String> {
    let [a, b, c, d, e] = <[String; 5]>::try_from(odd_names(random, 5)).unwrap();
    let pegs = ["left peg", "2", "to", "é", "a, b", "1"];
    let first = random.usize(..pegs.len() - 2);
    let [p, q, r] = [0, 1, 2].map(|offset| pegs[first + offset]);
    vec![
        "board(3x4)".to_owned(),
        r#"board(3x4, piece: "king", holes: ["b2"]).play(moves: ["a1", "a2"])"#.to_owned(),
        r#"board(2x2x2, piece: "wazir")"#.to_owned(),
        r#"board(4, wrap: "torus")"#.to_owned(),
        HIDATO.to_owned(),
        r#"clue_puzzle(board(4, piece: "wazir"))"#.to_owned(),
        r#"word_puzzle(board(3x4), "a b c d e f g h i j k l")"#.to_owned(),
        format!("board(edges: combinations([{a}, {b}, {c}, {d}, {e}], 2))"),
        r#"board(edges: combinations([1, "1", [1, 2], {x: 1}, 2.5], 2))"#.to_owned(),
        format!(r#"pegs(start: {{"{p}": [2, 1], "{q}": [], "{r}": []}}, goal: {{"{r}": [2, 1]}})"#),
        r#"pegs(discs: 2, routes: "cyclic")"#.to_owned(),
        format!(
            "puzzle(start: 0, goal: 5, moves: fn(n) => \
             {{({a}): (n + 1) % 7, ({b}): (n + 3) % 7, ({c}): n * 2 % 7}})"
        ),
        "puzzle(start: [0, 0], goal: [2, 1], moves: fn(s) => [[(s[0] + 1) % 3, s[1]], [s[1], s[0]]])"
            .to_owned(),
        "puzzle(start: 0, goal: -2, moves: fn(n) => [k for k in [n - 1, n + 1] if abs(k) < 4])"
            .to_owned(),
    ]
}

#[test]
fn mark_accepts_the_answer_of_any_solved_play() {
    for seed in 0..20 {
        let random = &mut fastrand::Rng::with_seed(seed);
        for code in random_puzzles(random) {
            println!("{seed}: {code}");
            let mut table = Table::new(&code);
            table.wander(random);
            table.follow_hints();
            assert_eq!(table.standing(), Standing::Solved);
            assert_eq!(table.marked("correct"), "true");
            if !code.contains("board(") {
                assert_eq!(table.marked("moves"), table.play.moves_made().to_string());
            }
        }
    }
}

#[test]
fn hints_alone_meet_the_best() {
    for code in random_puzzles(&mut fastrand::Rng::with_seed(1)) {
        let mut table = Table::new(&code);
        assert_eq!(table.play.answer(&mut table.session).unwrap(), None);
        let best = table.best();
        table.follow_hints();
        let Best::Moves(least) = &best else { panic!("{code}: {best:?}") };
        assert_eq!(least.to_string(), table.play.moves_made().to_string(), "{code}");
        assert!(table.play.is_within(&mut table.session, &best).unwrap());
    }
}

#[test]
fn the_legal_cells_are_those_that_a_gesture_may_take() {
    for seed in 0..10 {
        let random = &mut fastrand::Rng::with_seed(seed);
        for code in random_puzzles(random).iter().filter(|code| code.contains("board(")) {
            let mut table = Table::new(code);
            table.wander(random);
            let board = table.board();
            for (cell, laid_out) in
                board.cells.iter().enumerate().filter(|it| it.1.number.is_none())
            {
                let next = Gesture::Write { cell, number: board.walked + 1 };
                let is_made =
                    table.make(if board.has_clues { next } else { Gesture::Visit { cell } });
                assert_eq!(is_made.is_ok(), laid_out.is_legal, "{seed}: {code}");
                if is_made.is_ok() {
                    table.play.take_back();
                }
            }
        }
    }
}

#[test]
fn own_numbers_can_be_changed_and_erased_but_clues_cannot() {
    let mut table = Table::new(HIDATO);
    for (cell, number) in [(2, 3), (1, 2), (6, 6), (6, 7)] {
        table.make(Gesture::Write { cell, number }).unwrap();
    }
    assert_eq!((table.numbers(), table.board().walked), (vec![1, 2, 3, 0, 5, 0, 7, 0, 9], 3));

    table.make(Gesture::Erase { cell: 1 }).unwrap();
    assert_eq!((table.numbers(), table.board().walked), (vec![1, 0, 3, 0, 5, 0, 7, 0, 9], 1));

    for (gesture, reason) in [
        (Gesture::Erase { cell: 4 }, "the 5 on b2 is a clue, and cannot be changed"),
        (Gesture::Write { cell: 0, number: 2 }, "the 1 on a3 is a clue, and cannot be changed"),
        (Gesture::Erase { cell: 1 }, "there is no number on b3 to erase"),
        (Gesture::Write { cell: 1, number: 7 }, "7 is on a1 already"),
        (Gesture::Write { cell: 7, number: 2 }, "2 on b1 is not a move from 1 on a3"),
        (Gesture::Write { cell: 9, number: 2 }, "that is not a move in this puzzle"),
        (Gesture::Carry { from: 0, to: 1 }, "that is not a move in this puzzle"),
    ] {
        assert_eq!(table.make(gesture).unwrap_err(), reason);
    }
    assert!(table.make(Gesture::Write { cell: 1, number: 0 }).is_err());
    assert!(table.play.undo());
    assert_eq!(table.numbers()[1], 2);
}

#[test]
fn the_best_is_a_count_a_cost_a_winner_or_not_known() {
    let best = |code| format!("{:?}", Table::new(code).best());
    assert_eq!(best("pegs(discs: 70)"), "Moves(1180591620717411303423)");
    assert_eq!(best("board(4)"), "Unsolvable");
    assert_eq!(best(NIM), "Winner(First)");

    let mut endless = Table::new("puzzle(start: 0, goal: -1, moves: fn(n) => [n + 1])");
    let unknown = endless.play.best(&mut endless.session, Duration::from_millis(20));
    assert!(matches!(unknown, Ok(Best::Unknown)));
    let mut hard = Table::new("board(2000, piece: 'zebra')");
    assert!(matches!(hard.play.best(&mut hard.session, Duration::ZERO), Ok(Best::Unknown)));

    let mut table = Table::new(
        "puzzle(start: 0, goal: 2, moves: fn(n) => [n + 1, n + 2], cost: fn(a, b) => (b - a)^2)",
    );
    let least = table.best();
    assert_eq!(format!("{least:?}"), "Cost(2)");
    table.play.make_written(&mut table.session, "2").unwrap();
    assert_eq!(table.play.cost(&mut table.session).unwrap().unwrap().as_i64(), Some(4));
    assert!(!table.play.is_within(&mut table.session, &least).unwrap());
}

#[test]
fn two_people_take_turns() {
    let mut table = Table::new(NIM);
    for (text, side) in [("3", Side::First), ("2", Side::Second), ("0", Side::First)] {
        assert_eq!(table.play.winner(&mut table.session).unwrap(), None);
        assert_eq!(table.play.side_to_move(), side);
        table.play.make_written(&mut table.session, text).unwrap();
    }
    assert_eq!(table.play.winner(&mut table.session).unwrap(), Some(Side::First));
    assert_eq!(table.marked("correct"), "true");

    assert!(table.play.take_back());
    assert_eq!(table.play.record().map(ToString::to_string).collect::<Vec<_>>(), ["3", "2"]);
    table.play.restart();
    assert!(!table.play.take_back());
}

#[test]
fn only_the_perfect_computer_always_opens_well() {
    let Table { mut session, mut play } = Table::new(NIM);
    for (level, always_wins) in
        [(Level::Easy, false), (Level::Medium, false), (Level::Perfect, true)]
    {
        play.set_level(level);
        let wins = (0..60).all(|_| {
            play.restart();
            play.reply(&mut session).unwrap().unwrap().made.to_string() == "3"
        });
        assert_eq!(wins, always_wins);
        assert_eq!(play.answer(&mut session).unwrap(), None);
    }
}

#[test]
fn what_no_screen_can_show_is_not_laid_out() {
    for code in ["board(1000000)", "pegs(discs: 500)"] {
        let mut table = Table::new(code);
        assert!(matches!(table.layout(), Some(Layout::TooLarge)));
        assert_eq!(table.standing(), Standing::Open);
    }
    assert!(Table::new(NIM).layout().is_none());
}

#[test]
fn the_picture_of_a_solution_offers_its_puzzle() {
    let mut settings = Settings::default();
    settings.keeps_puzzles = true;
    let (sender, numbers) = mpsc::channel();
    let mut session =
        Session::with_host(Arc::new(MemoryHost::default()), settings, move |output| {
            if let Output::Picture(picture) = output {
                sender.send(picture.puzzle()).unwrap();
            }
            Ok(())
        });

    for (puzzle, solution) in [
        ("board(6)", r#"solve(p, closed: true, from: "a1")"#),
        (HIDATO, "solutions(p)[0]"),
        ("pegs(discs: 3)", "solutions(p)[0]"),
        ("puzzle(start: 0, goal: 2, moves: fn(n) => [n + 1])", "solve(p)"),
    ] {
        let start = session.eval(&format!("let p = {puzzle}\nshow({solution})\np")).unwrap();
        let offered = session.shown_puzzle(numbers.try_recv().unwrap().unwrap()).unwrap();
        assert_eq!(offered.to_string(), start.to_string());
    }
}

#[test]
fn a_tiling_has_a_best_only_if_all_have_as_many_pieces() {
    let best = |pieces: &str| {
        let mut table = Table::new(&format!("tiling(board(1, 4), pieces: {pieces})"));
        match table.play.best(&mut table.session, Duration::from_secs(60)).unwrap() {
            Best::Moves(least) => least.as_i64(),
            _ => None,
        }
    };
    assert_eq!(best("['#', '###']"), Some(2));
    assert_eq!(best("['##', '##', '##']"), Some(2));
    assert_eq!(best("['#', '###', '####']"), None);
}
