use super::*;
use crate::host::MemoryHost;

/// The first file is the one that is edited, with the cursor at its `|`.
struct Editor {
    project: Project,
    paths: Vec<PathBuf>,
    cursor: usize,
}

impl Editor {
    fn with(files: &[&str]) -> Self {
        let mut project = Project::new(Arc::new(MemoryHost::default()));
        let names = ["/main.puz", "/lib.puz", "/other.puz"];
        let paths: Vec<PathBuf> = names[..files.len()].iter().map(PathBuf::from).collect();
        for (path, text) in paths.iter().zip(files) {
            project.set_draft(path.clone(), &text.replace('|', ""));
        }
        Self { project, paths, cursor: files[0].find('|').unwrap_or(0) }
    }

    fn review(&self) -> Review {
        self.project.review(&self.paths[0]).unwrap()
    }

    /// The texts of all files after the renaming.
    fn rename(&self, name: &str) -> Result<Vec<String>, String> {
        let (_, definition) = self.review().variable(self.cursor).ok_or("no variable")?;
        let places = self.project.rename(&definition, name, &self.paths);
        let places = places.map_err(|error| error.to_string())?;
        let edited = |path: &PathBuf| {
            let mut text = self.project.draft(path).unwrap().to_owned();
            for place in places.iter().rev().filter(|place| place.path == *path) {
                text.replace_range(place.range.clone(), name);
            }
            text
        };
        Ok(self.paths.iter().map(edited).collect())
    }
}

/// Each `§` is a use of the variable at the cursor, whose name is `x`.
#[track_caller]
fn renames(files: &[&str]) {
    let before = files.iter().map(|text| text.replace('§', "x")).collect_vec();
    let after = files.iter().map(|text| text.replace('§', "new").replace('|', "")).collect_vec();
    let editor = Editor::with(&before.iter().map(String::as_str).collect_vec());
    assert_eq!(editor.rename("new"), Ok(after));
}

#[test]
fn renaming_follows_the_scopes() {
    renames(&["let |§ = 1\nlet x = § + 1\nprint(x)"]);
    renames(&["let § = 1\nfn f(x) => x\nfor x in [§|] { x }\n§ += 1"]);
    renames(&["fn f() => |§\nlet § = {x: 1}\nprint(§.x, \"x {§}\", 'x', {(§): 2})  # x"]);
    renames(&["let x = 1\n[|§ for § in x if § > 0] + [x]"]);
    renames(&["let x = 1\ntry { x } catch |§ { § } + x"]);
    renames(&["pegs |§ { peg x: 1 }\r\nprint(\"😀\", §)\r\n"]);
    renames(&["§()\nfn |§() => 1\nfn §() => 2"]);
}

#[test]
fn renaming_knows_methods_and_named_arguments() {
    renames(&["fn |§(a) => a\nfn g() { let x = 1; x.§() }"]);
    renames(&["fn f(a, |§ = 1) => §\nf(1, §: 2)\n1.f(§: 3)\nplot([], x: 1)"]);
    renames(&["let f = fn(§) => §\nf(|§: 2)"]);
}

#[test]
fn a_script_gives_the_same_value_whichever_name_is_changed() {
    let scripts = [
        "let count = memo(fn(n) => if n < 2 { 1 } else { count(n - 1) + count(n - 2) })\ncount(9)",
        "fn twice(f, x) => x.f().f()\nfn f(x) => x + 1\ntwice(fn(x) => x * 10, 1)",
        "fn size(xs) => len(xs)\nlet len = 3\n[len, [1].len(), size([])]",
        "fn f(n) => n\nlet a = f(n: 1)\nfn f(n, m = n) => n + m\n[a, f(n: 1, m: 2)]",
        "let a = 1\nlet a = [a + b for b in 1..3 if b > a]\nlet [b, c] = a\n\"{b} {{c: c}}\"",
    ];
    let value = |code: &str| Session::new(std::io::sink()).eval(code).unwrap().to_string();
    for script in scripts {
        let mut editor = Editor::with(&[script]);
        let mut renamings = 0;
        for cursor in 0..script.len() {
            editor.cursor = cursor;
            if let Ok(texts) = editor.rename("new") {
                assert_eq!(value(&texts[0]), value(script), "{}", texts[0]);
                renamings += 1;
            }
        }
        assert!(renamings > 10, "{script}");
    }
}

#[test]
fn renaming_reaches_all_importers() {
    renames(&["import 'lib.puz'\n|§(1)", "fn §(x) => x", "import 'main.puz'\n§(x: 2)"]);
    renames(&["fn f(|§) => §", "import 'main.puz'\nf(§: 1)", "fn f(x) => x\nf(x: 1)"]);
    renames(&["let |§ = 1", "import 'main.puz'\nlet x = §\nx"]);
    renames(&["let |§ = 1\nlet = 3\n§"]);
}

#[test]
fn a_renaming_that_could_change_the_meaning_is_refused() {
    let cases: [(&[&str], _, _); 13] = [
        (&["let |x = 1"], "2x", "is no name"),
        (&["let |x = 1"], "for", "reserved"),
        (&["let |x = 1\nfn f(y) => x + y"], "y", "already means"),
        (&["let |x = 1\nlen([])"], "len", "already means"),
        (&["fn |f() => 1\nfn g() => 2"], "g", "already means"),
        (&["let |x = 1", "import 'main.puz'\nlen([])"], "len", "in lib.puz"),
        (&["let |x = 1\n\nprint(x x)"], "y", "line 3"),
        (&["let |x = 1", "import 'main.puz\nprint(x)"], "y", "lib.puz has an error"),
        (&["fn apply(|sort, x) => x.sort()"], "y", "only a run"),
        (&["fn twice(f, x) => x.f()\nfn |f(x) => x"], "y", "only a run"),
        (&["fn f(n) => n\nfn f(|n) => n\nf(n: 1)"], "y", "only a run"),
        (&["fn f() => count()\nlet |count = g()\nfn g() => 1"], "y", "only a run"),
        (&["|len([])"], "y", "no variable"),
    ];
    for (files, name, complaint) in cases {
        let error = Editor::with(files).rename(name).unwrap_err();
        assert!(error.contains(complaint), "{files:?}: {error}");
    }
}

#[test]
fn definitions_are_found_across_imports_and_in_broken_code() {
    let library = "# é\r\nfn area(a) => a";
    for code in ["import 'lib.puz'\nar|ea(1)", "import 'lib.puz'\nprint(area|(1, "] {
        let editor = Editor::with(&[code, library]);
        let found = editor.review().definition(editor.cursor).unwrap();
        assert_eq!((&found.path, found.range), (&editor.paths[1], 9..13));
    }

    let editor = Editor::with(&["import 'l|ib.puz'", library]);
    assert_eq!(editor.review().definition(editor.cursor).unwrap().path, editor.paths[1]);
}

#[test]
fn the_errors_of_an_imported_file_stand_at_its_import() {
    let review = Editor::with(&["\nimport 'lib.puz'\nnothing", "\n  wrong"]).review();
    let [imported, own] = &review.diagnostics[..] else { panic!("{:?}", review.diagnostics) };
    assert!(imported.message.starts_with("in /lib.puz:2:3: "), "{imported:?}");
    assert_eq!([imported.range.clone(), own.range.clone()], [Some(1..17), Some(18..25)]);

    let circle = Editor::with(&["import 'lib.puz'", "import 'main.puz'"]).review();
    assert_eq!(circle.diagnostics.len(), 1);
}
