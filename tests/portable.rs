//! The core on a host in memory, with one thread. These tests run without default features too.

use std::io::Read;
use std::path::Path;
use std::sync::{Arc, Mutex};

use include_dir::{Dir, include_dir};
use puzlang::{Hint, Host, Medium, MemoryHost, Output, Play, Player, Session, Settings, Standing};

static EXAMPLES: Dir = include_dir!("$CARGO_MANIFEST_DIR/examples");

/// A session, its host and all that it has emitted.
struct Page {
    session: Session,
    host: Arc<MemoryHost>,
    emitted: Arc<Mutex<Vec<Output>>>,
}

impl Page {
    fn new() -> Self {
        Self::with(|_| {})
    }

    fn with(choose: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = Settings::default();
        choose(&mut settings);
        let host = Arc::new(MemoryHost::default());
        let emitted = Arc::new(Mutex::new(Vec::new()));
        let kept = emitted.clone();
        let session = Session::with_host(host.clone(), settings, move |output| {
            kept.lock().unwrap().push(output);
            Ok(())
        });
        Self { session, host, emitted }
    }

    fn add_file(&self, path: &str, text: &str) {
        self.host.write(Path::new(path), text.as_bytes()).unwrap();
    }

    /// What has been emitted since the last call, except progress.
    fn shown(&self) -> Vec<Output> {
        let emitted = std::mem::take(&mut *self.emitted.lock().unwrap());
        emitted.into_iter().filter(|output| !matches!(output, Output::Progress(_))).collect()
    }

    fn printed(&self) -> String {
        let text = |output| match output {
            Output::Text(text) => text,
            Output::Picture(picture) => picture.to_text(100, false).unwrap(),
            Output::Table(table) => table.to_lines().unwrap().join("\n"),
            _ => panic!("a warning or an error"),
        };
        self.shown().into_iter().map(|output| text(output) + "\n").collect()
    }

    fn legal_moves(&mut self, play: &Play) -> Vec<String> {
        play.legal_moves(&mut self.session).unwrap().iter().map(ToString::to_string).collect()
    }
}

#[test]
fn every_example_prints_its_out_file() {
    let scripts = EXAMPLES.files().filter(|file| file.path().extension().unwrap() == "puz");
    let mut count = 0;
    for script in scripts {
        let mut page = Page::new();
        page.host.write(script.path(), script.contents()).unwrap();
        page.session.run_file(script.path()).unwrap_or_else(|error| panic!("{}", error.report()));

        let expected = EXAMPLES.get_file(script.path().with_extension("out")).unwrap();
        assert_eq!(page.printed(), expected.contents_utf8().unwrap(), "{:?}", script.path());
        count += 1;
    }
    assert!(count > 30);
}

#[test]
fn each_kind_of_output_has_its_own_type() {
    let mut page = Page::with(|settings| settings.medium = Medium::Film);
    page.host.write(Path::new("old.txt"), b"caf\xe9 cr\xe8me").unwrap();
    let code = r#"
        print(1, "<b>"); show(solve(pegs(discs: 2))); table([{n: 1, word: "one"}])
        read("old.txt"); 1 / 0"#;
    let returned = page.session.eval(code).unwrap_err();

    let [
        Output::Text(text),
        Output::Picture(picture),
        Output::Table(table),
        Output::Warning(warning),
        Output::Error(error),
    ] = &page.shown()[..]
    else {
        panic!("other output, or in another order")
    };
    assert_eq!(text, "1 <b>");
    assert!(picture.to_svg().unwrap().contains("<svg"));
    assert!(picture.to_html().unwrap().contains("move 3 of 3"));
    assert_eq!(table.header.as_ref().unwrap()[1].text, "word");
    assert!(table.rows[0][0].is_number && !table.rows[0][1].is_number);
    assert!(warning.contains("Windows-1252"));
    assert_eq!(error.report(), returned.report());
}

#[test]
fn a_long_search_tells_its_progress_and_stops_in_time() {
    let mut page = Page::new();
    let error = page.session.eval("winner(spots(33), timeout: 0.2)").unwrap_err();
    assert_eq!(error.kind(), "timeout");

    let emitted = page.emitted.lock().unwrap();
    let [.., Output::Progress(Some(last)), Output::Progress(None), Output::Error(_)] = &emitted[..]
    else {
        panic!("the progress did not end before the error")
    };
    assert_eq!((last.method, last.threads), ("proof-number search", 1));
}

#[test]
fn limits_hold_without_a_second_thread() {
    let endless = ["while true {}", "fn f(n) { if n > 0 { f(n - 1); f(n - 1) } }; f(99)"];
    for code in endless.into_iter().chain(["for tour in solutions(board(8)) {}"]) {
        let mut page = Page::with(|settings| settings.timeout = Some(0.05));
        assert_eq!(page.session.eval(code).unwrap_err().kind(), "timeout", "{code}");

        let mut page = Page::new();
        page.host.set_interrupted(true);
        assert_eq!(page.session.eval(code).unwrap_err().kind(), "interrupted", "{code}");
    }
    assert_eq!(Page::new().session.eval("list(1..10^10)").unwrap_err().kind(), "limit");
}

#[test]
fn files_come_from_the_host_and_go_to_it() {
    let mut page = Page::new();
    page.add_file("lib/double.puz", "fn double(n) => 2 * n");
    page.add_file(
        "work/main.puz",
        r#"import "../lib/double.puz"; save([double(4)], "out/x.json")"#,
    );
    page.session.run_file("work/main.puz").unwrap();

    let mut saved = String::new();
    page.host.open(Path::new("/out/x.json")).unwrap().content.read_to_string(&mut saved).unwrap();
    assert_eq!(saved, "[8]\n");
    assert_eq!(page.host.files().len(), 3);

    let mut complaint = |code| page.session.eval(code).unwrap_err().to_string();
    assert_eq!(complaint(r#"read("Cargo.toml")"#), "cannot read Cargo.toml: there is no such file");
    assert_eq!(complaint(r#"read("lib")"#), "lib is a folder, not a file");
}

#[test]
fn a_puzzle_is_played_with_moves_hints_and_undo() {
    let mut page = Page::new();
    let mut play = page.session.play("pegs(discs: 2)").unwrap();
    assert!(!play.is_game() && !play.undo());
    assert_eq!(page.legal_moves(&play), ["A->B", "A->C"]);

    let first = play.legal_moves(&mut page.session).unwrap().remove(1);
    play.make(&mut page.session, &first).unwrap();
    let refusal = play.make_written(&mut page.session, "A->C").unwrap_err();
    assert!(refusal.to_string().starts_with("that move puts disc 2 on disc 1"));
    assert_eq!(play.moves_made(), 1);
    assert!(play.undo());

    while play.standing(&mut page.session).unwrap() == Standing::Open {
        let Hint::Move(best) = play.hint(&mut page.session).unwrap() else { panic!("no hint") };
        play.make(&mut page.session, &best).unwrap();
    }
    assert_eq!(
        (play.standing(&mut page.session).unwrap(), play.moves_made()),
        (Standing::Solved, 3)
    );
    assert!(matches!(page.shown()[..], [Output::Error(_)]), "playing prints nothing unasked");

    play.show(&mut page.session).unwrap();
    assert!(matches!(page.shown()[..], [Output::Picture(_)]));
    play.finish(&mut page.session);
    assert_eq!(page.session.eval("stacks(_)").unwrap().to_string(), "[[], [], [2, 1]]");
}

#[test]
fn a_puzzle_can_get_stuck() {
    let mut page = Page::new();
    let mut play = page.session.play("board(3)").unwrap();
    play.make_written(&mut page.session, "b2").unwrap();
    assert_eq!(play.standing(&mut page.session).unwrap(), Standing::Stuck);
    assert!(matches!(play.hint(&mut page.session).unwrap(), Hint::NoGoodMove));
}

#[test]
fn the_computer_replies_in_a_game_and_undo_takes_both_moves_back() {
    let mut page = Page::new();
    let countdown = "game(start: 4, moves: fn(n) => [n - k for k in 1..2 if k <= n])";
    let mut play = page.session.play(countdown).unwrap();
    for (mine, winner) in [(&["2"][..], Player::Computer), (&["3", "0"], Player::Person)] {
        for text in mine {
            play.make_written(&mut page.session, text).unwrap();
            assert!(play.reply(&mut page.session).unwrap().is_none_or(|reply| !reply.is_guess));
        }
        assert_eq!(play.standing(&mut page.session).unwrap(), Standing::Won(winner));
        for _ in mine {
            assert!(play.undo());
        }
        assert_eq!(page.legal_moves(&play), ["3", "2"]);
    }
}

#[test]
fn a_play_is_refused_by_another_session_and_after_a_reset() {
    let code = "let k = 1; puzzle(start: 0, goal: 3, moves: fn(n) => [n + k])";
    let [mut own, mut other] = [Page::new().session, Page::new().session];
    let mut play = own.play(code).unwrap();
    let foreign = other.play(code).unwrap().legal_moves(&mut other).unwrap().remove(0);
    assert!(play.make(&mut own, &foreign).is_err());

    own.reset();
    for session in [&mut own, &mut other] {
        let refusals = [
            play.legal_moves(session).err(),
            play.standing(session).err(),
            play.hint(session).err(),
            play.reply(session).err(),
            play.show(session).err(),
            play.make_written(session, "1").err(),
        ];
        for refusal in refusals {
            assert!(refusal.unwrap().to_string().contains("another session"));
        }
    }
    play.finish(&mut own);
    assert!(own.variables().is_empty());
}

#[test]
fn pictures_and_tables_outlive_the_time_of_their_code() {
    let mut page = Page::with(|settings| settings.timeout = Some(1.0));
    let code = "show(solve(board(8))); table([[n] for n in 1..99]); while true {}";
    assert_eq!(page.session.eval(code).unwrap_err().kind(), "timeout");

    let [Output::Picture(picture), Output::Table(table), _] = &page.shown()[..] else {
        panic!("other output, or in another order")
    };
    assert!(picture.to_svg().unwrap().contains("<svg"));
    assert_eq!(table.to_lines().unwrap().len(), 99);
}

#[test]
fn every_kind_of_loop_gets_on_without_a_heartbeat() {
    let loops = [
        "for k in 1..3 { sum += k }",
        "for k in [1, 2, 3] { sum += k }",
        "for k in range(0, 4, step: 2) { sum += k }",
        "while sum < 6 { sum += 1 }",
        "fn up(n) { if n > 0 { sum += n; up(n - 1) } }; up(3)",
    ];
    for code in loops {
        let mut page = Page::with(|settings| settings.timeout = Some(60.0));
        page.session.eval(&format!("let sum = 0; {code}; print(sum)")).unwrap();
        assert_eq!(page.printed(), "6\n", "{code}");
    }
}

#[test]
fn a_script_is_read_in_any_encoding() {
    let mut page = Page::new();
    let utf16: Vec<u8> = "\u{feff}# é\r\n1".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&utf16[..], b"# \xe9\r\n1", "\u{feff}# é\n1".as_bytes()] {
        page.host.write(Path::new("a.puz"), bytes).unwrap();
        assert_eq!(page.session.read_script("a.puz").unwrap(), "# é\n1");
    }

    page.add_file("a.puz", "\0\0ACROSS&DOWN\0");
    assert_eq!(page.session.read_script("a.puz").unwrap_err().kind(), "io");
}

#[test]
fn the_json_of_a_puzzle_opens_as_the_same_puzzle() {
    let puzzles = [
        "clue_puzzle(board(4, piece: 'king'))",
        "word_puzzle(board(3, 4), 'Rösselsprung', by: 'letter')",
        "board(shape: ['ab#', '...'], piece: 'king', wrap: 'torus')",
        "play(pegs(discs: 3, routes: 'cyclic'), 'A->B')",
        "spots(count: 3, misere: true)",
    ];
    for code in puzzles {
        let mut page = Page::new();
        let puzzle = page.session.eval(&format!("let puzzle = {code}\npuzzle")).unwrap();
        let json = page.session.json(&puzzle).unwrap();
        page.add_file("p.json", &json);

        let kind = puzzle.type_name();
        let opened = page.session.eval(&format!("let p = {kind}(load('p.json'))\np")).unwrap();
        assert_eq!(opened.to_string(), puzzle.to_string());
        page.session.eval("assert p == puzzle").unwrap();
    }
}
