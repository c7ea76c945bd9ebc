//! The fuzz targets on their saved inputs: the seeds, and all that fuzzing has found.

#[path = "../fuzz/targets.rs"]
mod targets;

#[test]
fn no_parser_fails_on_a_saved_input_or_a_prefix_of_one() {
    let read = |path: &str| std::fs::read_to_string(crate::support::project(path)).unwrap();
    for (name, target) in targets::ALL {
        let inputs: Vec<String> = match name {
            "proofs" => {
                vec![read("tests/samples/normal-1.proof"), read("tests/samples/misere-1.proof")]
            }
            "disproofs" => crate::disproofs::SAMPLES
                .map(|(name, ..)| read(&format!("tests/samples/no-tour-1/{name}.proof")))
                .into(),
            "nimbers" => vec![read("tests/samples/nimbers.spr")],
            _ => read(&format!("tests/fuzz/inputs/{name}.txt"))
                .lines()
                .map(|line| line.replace("\\n", "\n"))
                .collect(),
        };
        assert!(!inputs.is_empty());
        for input in inputs {
            input.char_indices().take(200).for_each(|(end, _)| target(&input[..end]));
            target(&input);
        }
    }
}
