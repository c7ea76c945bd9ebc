//! `puz fmt` on files. The style and its properties are tested beside the formatter.

use std::fs;

use crate::support::{Folder, eval, project};

const UNTIDY: &str = "let x=1 # one\nprint( x )";
const TIDY: &str = "let x = 1  # one\nprint(x)\n";

#[test]
fn the_examples_are_formatted() {
    Folder::new().puz(&["fmt", "--check", project("examples").to_str().unwrap()]).prints("");
}

#[test]
fn files_and_folders_are_rewritten() {
    let folder =
        Folder::new().with("a.txt", UNTIDY).with("d/e/b.puz", UNTIDY).with("d/c.md", UNTIDY);
    folder.puz(&["fmt", "a.txt", "d"]).prints("");
    assert_eq!(["a.txt", "d/e/b.puz", "d/c.md"].map(|it| folder.read(it)), [TIDY, TIDY, UNTIDY]);
    assert_eq!(fs::read_dir(folder.path("d/e")).unwrap().count(), 1);
}

#[test]
fn hidden_folders_are_left_out_unless_they_are_named() {
    let folder = Folder::new().with("a.puz", TIDY).with(".venv/b.puz", UNTIDY);
    folder.puz(&["fmt", "--check", "."]).prints("");
    folder.puz(&["fmt", "--check", ".venv"]).fails(1, "");
}

#[test]
fn a_check_lists_the_files_and_changes_none() {
    let folder = Folder::new().with("a.puz", UNTIDY).with("b.puz", TIDY).with("c.puz", UNTIDY);
    let run = folder.puz(&["fmt", "a.puz", "b.puz", "c.puz", "--check"]);
    assert_eq!((run.status, &*run.stdout), (Some(1), "a.puz\nc.puz\n"));
    assert_eq!(folder.read("a.puz"), UNTIDY);
    folder.puz(&["fmt", "--check", "b.puz"]).prints("");
}

#[test]
fn standard_input_is_filtered() {
    let folder = Folder::new();
    for (input, output) in [(UNTIDY, TIDY), (TIDY, TIDY), ("", ""), ("unknown", "unknown\n")] {
        folder.piped(&["fmt", "-"], input).prints(output);
    }
    let run = folder.piped(&["fmt", "--check", "-"], UNTIDY);
    assert_eq!((run.status, &*run.stdout), (Some(1), "stdin\n"));
    assert_eq!(folder.piped(&["fmt", "-"], "let = 1").fails(1, "stdin:1:").stdout, "");
}

#[test]
fn a_bad_file_is_left_alone_and_holds_up_no_other() {
    let bad: [(&[u8], _, _); 4] = [
        (b"let x=(1", 1, "a.puz:1:"),
        (b"let x=\"\\q\"", 1, "a.puz:1:"),
        (b"\x01\x02ACROSS&DOWN\0", 2, "crossword"),
        (&[b'['; 1000], 3, "nested"),
    ];
    for (bytes, status, complaint) in bad {
        let folder = Folder::new().with("a.puz", bytes).with("b.puz", UNTIDY);
        folder.puz(&["fmt", "."]).fails(status, complaint);
        assert_eq!(fs::read(folder.path("a.puz")).unwrap(), bytes);
        assert_eq!(folder.read("b.puz"), TIDY);
    }

    let folder = Folder::new().with("b.puz", UNTIDY);
    folder.puz(&["fmt", "a.puz", "b.puz"]).fails(2, "there is no such file");
    assert_eq!(folder.read("b.puz"), TIDY);
}

#[test]
fn no_byte_of_another_encoding_is_misread_for_good() {
    let utf_16: Vec<u8> = "\u{feff}'é' \r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let folder = Folder::new().with("a.puz", utf_16).with("b.puz", b"'\xe9' # \xc3\xa0\n");
    folder.puz(&["fmt", "."]).fails(0, "b.puz is not UTF-8");
    assert_eq!(folder.read("a.puz"), "\u{feff}'é'\r\n");
    assert_eq!(fs::read(folder.path("b.puz")).unwrap(), b"'\xe9'  # \xc3\xa0\n");
}

#[cfg(unix)]
#[test]
fn links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new().with("real.puz", UNTIDY).with("locked.puz", UNTIDY);
    let mode = |name| fs::metadata(folder.path(name)).unwrap().permissions().mode() & 0o777;
    fs::set_permissions(folder.path("real.puz"), fs::Permissions::from_mode(0o750)).unwrap();
    fs::set_permissions(folder.path("locked.puz"), fs::Permissions::from_mode(0o444)).unwrap();
    symlink("real.puz", folder.path("link.puz")).unwrap();

    folder.puz(&["fmt", "locked.puz", "link.puz"]).fails(2, "cannot write locked.puz");
    assert_eq!([folder.read("real.puz"), folder.read("locked.puz")], [TIDY, UNTIDY]);
    assert!(folder.path("link.puz").is_symlink() && mode("real.puz") == 0o750);
}

#[test]
fn a_function_prints_alike_however_it_was_laid_out() {
    eval("fn f([a,[ b,\nc ]]) => a; print(f)")
        .prints(&eval("fn f([a, [b, c]]) => a; print(f)").output());
}

#[test]
fn a_script_named_like_a_later_command_still_runs() {
    for name in ["fmt", "lsp", "kernel"] {
        let folder = Folder::new().with(name, "print(args())");
        folder.puz(&[name, "install", "--check"]).prints("[\"install\", \"--check\"]\n");
    }
}
