//! Files as people save them, and the folders that a script is confined to.

use crate::support::{Folder, Run, eval, script};

fn load(name: &str, bytes: impl AsRef<[u8]>) -> Run {
    Folder::new().with(name, bytes).puz(&["-e", &format!("load('{name}')")])
}

#[test]
fn a_script_gives_the_same_result_however_it_was_saved() {
    let tidy = "board é {\n | . . # |\n | . . . |\n}\nprint(len(cells(é)), \"é\")\n";
    let untidy = [
        format!("\u{feff}{tidy}"),
        format!("#!/usr/bin/env puz\n{}", tidy.trim_end()),
        tidy.replace('\n', " \t\r\n"),
        tidy.replace('\n', "\r"),
        tidy.replace(' ', "\t"),
        tidy.replace(' ', "\u{a0}"),
        tidy.replacen('é', "e\u{301}", 1),
    ];
    untidy.iter().for_each(|text| script(text).prints("5 é\n"));
    script(untidy[0].encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).prints("5 é\n");
}

#[test]
fn windows_1252_is_read_with_a_warning() {
    let folder = Folder::new().with("old.puz", b"print(\"\xe9\")");
    assert_eq!(folder.puz(&["old.puz"]).fails(0, "Windows-1252").stdout, "é\n");
    folder.puz(&["--quiet", "old.puz"]).prints("é\n");
}

#[test]
fn a_binary_file_gets_one_line_that_says_what_it_is() {
    assert_eq!(
        script(b"\x12\x34ACROSS&DOWN\0\x01").fails(2, "crossword").stderr.lines().count(),
        1
    );
    load("picture.txt", b"\x89PNG\r\n").fails(1, "a PNG picture");
}

#[test]
fn csv_gives_the_same_rows_from_any_spreadsheet() {
    for text in [
        "name,n,x\n\"a, b\",1200,0.5\n",
        "\u{feff}name,n,x\r\n\r\n,,\r\n\"a, b\", 1200 ,0.5",
        "name;n;x\na, b;1200;0.5\n",
        "name;n;x\na, b;1200;0,5\n",
        "name;n;x\na, b;1.200;0,5\n",
        "name\tn\tx\na, b\t1200\t0.5\n",
        "sep=;\nname;n;x\na, b;1200;0.5\n",
        "\u{feff}sep=,\r\nname,n,x\r\n\"a, b\",1200,0.5\r\n",
        "SEP=,,, \nname,n,x\n\"a, b\",1200,0.5\n",
        "\u{feff},,\n\u{feff}name,n,x\n\"a, b\",1200,0.5\n",
    ] {
        load("rows.csv", text).prints("[[\"name\", \"n\", \"x\"], [\"a, b\", 1200, 0.5]]\n");
    }
}

#[test]
fn any_declared_delimiter_gives_the_same_rows() {
    let folder = (' '..='~').filter(|&delimiter| delimiter != '"').fold(
        Folder::new(),
        |folder, delimiter| {
            folder.with(
                &format!("{}.csv", u32::from(delimiter)),
                format!("sep={delimiter}\nα{delimiter}β\n"),
            )
        },
    );
    let code = r#"unique([load("{code}.csv") for code in 32..126 if chr(code) != '"'])"#;
    folder.puz(&["-e", code]).prints("[[[\"α\", \"β\"]]]\n");
}

#[test]
fn text_in_csv_stays_text() {
    let folder = Folder::new();
    let code = r#"let rows = [["=1+1", "12", "007", "a;b", '"', -3, 2^70]]; save(rows, "t.csv"); load("t.csv") == rows"#;
    folder.puz(&["-e", code]).prints("true\n");
    assert!(folder.read("t.csv").contains("'=1+1,"));
}

#[test]
fn a_quote_within_a_cell_does_not_change_the_delimiter() {
    for delimiter in ["\t", ";"] {
        let text = ["id", "moves\n1", "[\"a1\",\"b3\"]\n2", "5\" disc\n"].join(delimiter);
        let code = "[len(row) for row in load('rows.csv')]";
        Folder::new().with("rows.csv", text).puz(&["-e", code]).prints("[2, 2, 2]\n");
    }
    eval(r#"let rows = [[1, "a;b\nc;d"]]; save(rows, 't.csv'); load('t.csv') == rows"#)
        .prints("true\n");
}

#[test]
fn saved_csv_has_only_its_rows_and_reads_back() {
    for rows in [
        r#"[[1, "ACROSS&DOWN"], [2]]"#,
        r#"[["a;b"], ["c;d"]]"#,
        r#"[[1, "a;b"], [2, "c\td"]]"#,
        r#"[["sep=", ""], ["a", 1]]"#,
        r#"[["sep=;"], [2]]"#,
    ] {
        let folder = Folder::new();
        folder
            .puz(&["-e", &format!("let rows = {rows}; save(rows, 't.csv'); load('t.csv') == rows")])
            .prints("true\n");
        assert_eq!(folder.read("t.csv").lines().count(), 2, "{rows}");
    }
    load("x.csv", "sep=,\na\n\"b").fails(1, "line 3: a quote is never closed");
}

#[test]
fn json_keeps_every_digit_and_names_the_line_of_a_fault() {
    eval("let x = {b: [2^100, 0.1, none], a: \"é\\n\"}; save(x, 'x.json'); load('x.json') == x")
        .prints("true\n");
    load("x.json", "[1,\n2,]").fails(1, "line 2");
    load("x.json", "[".repeat(100_000)).fails(1, "x.json");
}

#[test]
fn a_failed_save_leaves_the_old_file() {
    let folder = Folder::new().with("data.json", "old");
    folder.puz(&["-e", "save([1, len], 'data.json')"]).fails(1, "cannot be written as JSON");
    assert_eq!(folder.read("data.json"), "old");
    folder.puz(&["-e", "save(1, 'data.xls')"]).fails(1, "no known format");
}

#[test]
#[cfg(unix)]
fn a_write_that_runs_out_of_room_leaves_the_old_file() {
    let folder = Folder::new().with("data.txt", "old");
    let code = "try { save('x' * 100000, 'data.txt') } catch error { error.kind }";
    let mut shell = std::process::Command::new("sh");
    shell.args([
        "-c",
        "trap '' XFSZ; ulimit -f 1; exec \"$@\"",
        "sh",
        crate::support::PUZ,
        "-e",
        code,
    ]);
    Run::of(shell.current_dir(folder.path("")), b"").prints("io\n");
    assert_eq!(folder.read("data.txt"), "old");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

/// Three folders side by side: the working directory, the script's, and another.
fn neighbours(code: &str) -> Folder {
    let folder =
        Folder::new().with("work/a.txt", "a").with("scripts/b.txt", "b").with("other/c.txt", "c");
    folder.with("other/c.puz", "").with("scripts/main.puz", code)
}

fn run_in_work(folder: &Folder, arguments: &[&str]) -> Run {
    Run::of(folder.command().current_dir(folder.path("work")).args(arguments), b"")
}

#[test]
fn a_script_may_use_the_working_directory_and_its_own_folder() {
    let folder = neighbours("print(read('a.txt'), read('../scripts/b.txt'))");
    run_in_work(&folder, &["../scripts/main.puz"]).prints("a b\n");
}

#[test]
fn a_script_may_use_another_folder_only_if_allowed() {
    for code in [
        "read('../other/c.txt')",
        "map(['../other/c.txt'], load)",
        "import '../other/c.puz'",
        "save('new', 'absent/../../other/c.txt')",
    ] {
        let folder = neighbours(code);
        run_in_work(&folder, &["../scripts/main.puz"]).fails(1, "--allow");
        assert_eq!(folder.read("other/c.txt"), "c");
        run_in_work(&folder, &["--allow", "../other", "../scripts/main.puz"]).prints("");
    }
}

#[test]
#[cfg(unix)]
fn a_link_does_not_lead_a_script_outside() {
    let folder = neighbours("read('link/c.txt')");
    std::os::unix::fs::symlink(folder.path("other"), folder.path("work/link")).unwrap();
    run_in_work(&folder, &["../scripts/main.puz"]).fails(1, "--allow");
}

#[test]
fn typed_code_is_not_confined_but_the_files_it_imports_are() {
    let folder = neighbours("fn peek() => read('../other/c.txt')");
    run_in_work(&folder, &["-e", "read('../other/c.txt')"]).prints("c\n");
    run_in_work(&folder, &["-e", "import '../scripts/main.puz'; peek()"]).fails(1, "--allow");
}

#[test]
fn a_quote_that_is_never_closed_is_an_error_at_its_line() {
    for text in ["a,b\n\"1,2\n3,4\n", "a;b\n1;\"2", "a\n\""] {
        load("x.csv", text).fails(1, "line 2: a quote is never closed");
    }
}

#[test]
fn save_makes_missing_folders_but_none_for_a_save_that_fails() {
    let folder = Folder::new().with("plain", "");
    folder.puz(&["-e", "save('x', 'new/deep/x.txt'); read('new/deep/x.txt')"]).prints("x\n");
    folder.puz(&["-e", "save(len, 'other/x.json')"]).fails(1, "cannot be written as JSON");
    folder.puz(&["-e", "save(1, '~/x.json')"]).fails(1, "home folder");
    assert!(!folder.path("other").exists() && !folder.path("~").exists());

    for path in ["plain/x.txt", "plain/deep/x.txt"] {
        folder.puz(&["-e", &format!("save(1, '{path}')")]).fails(1, "is not a folder");
    }
}

#[test]
#[cfg(unix)]
fn a_script_makes_no_folder_outside() {
    let cases = [
        ("../other/new/x.txt", "--allow"),
        ("absent/../../other/new/x.txt", "--allow"),
        ("link/new/x.txt", "--allow"),
        ("absent/../link/new/x.txt", "--allow"),
        ("dangling/x.txt", "is not a folder"),
        ("dangling/deep/x.txt", "is not a folder"),
    ];
    for (path, complaint) in cases {
        let folder = neighbours(&format!("save('x', '{path}')"));
        for (link, target) in [("work/link", "other"), ("work/dangling", "other/new")] {
            std::os::unix::fs::symlink(folder.path(target), folder.path(link)).unwrap();
        }
        run_in_work(&folder, &["../scripts/main.puz"]).fails(1, complaint);
        assert!(!folder.path("other/new").exists() && !folder.path("work/absent").exists());
    }
}
