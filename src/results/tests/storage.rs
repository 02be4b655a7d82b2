//! Writing, resuming and merging results files.

use std::fs;
use std::path::Path;

use super::*;

/// Makes whatever measurements the file lacks, as a run does.
fn run(path: &Path, header: &Header) -> Result<(), FileError> {
    let (mut store, results) = ResultsFile::open(path, header.clone())?;
    for number in (0..header.puzzles()).filter(|&number| header.shard.is_none_or(|shard| shard.holds(number))) {
        for solver in (0..header.solvers.len()).filter(|&solver| !results.has(number, solver, 0)) {
            store.append(&puzzle(number), &timed(solver, 0.25), JudgedResult::Answered);
        }
    }
    store.flush()
}

#[test]
fn a_file_cut_at_any_byte_resumes_to_the_same_bytes() {
    let (folder, header) = (tempfile::tempdir().unwrap(), header(&["a", "é"], 2));
    let path = folder.path().join("results.jsonl");
    run(&path, &header).unwrap();
    let whole = fs::read(&path).unwrap();
    for length in 0..=whole.len() {
        fs::write(&path, &whole[..length]).unwrap();
        run(&path, &header).unwrap();
        assert!(fs::read(&path).unwrap() == whole, "cut at {length}");
    }
}

#[test]
fn a_file_that_is_not_this_plans_is_refused_and_left_alone() {
    let (folder, header) = (tempfile::tempdir().unwrap(), header(&["a"], 2));
    let path = folder.path().join("results.jsonl");
    run(&path, &Header { seed: 2, ..header.clone() }).unwrap();
    let other_plan = fs::read_to_string(&path).unwrap();
    let cases = [
        (other_plan.clone(), "another plan, with another seed"),
        (other_plan.replace("\"version\":1", "\"version\":2"), "version 2"),
        (other_plan.replace('\n', "\r"), "not a results file"),
        ("my thesis".into(), "not a results file"),
        ("{\"format\":\"theirs\"".into(), "not a results file"),
    ];
    for (text, message) in cases {
        fs::write(&path, &text).unwrap();
        let error = run(&path, &header).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_file_that_another_run_holds_is_refused() {
    let (file, header) = (tempfile::NamedTempFile::new().unwrap(), header(&["a"], 2));
    let _first = ResultsFile::open(file.path(), header.clone()).unwrap();
    assert!(run(file.path(), &header).unwrap_err().to_string().contains("another run is writing"));
}

#[test]
fn a_merge_names_missing_and_doubled_measurements_and_unlike_hardware() {
    let folder = tempfile::tempdir().unwrap();
    let [one, two, three] = [(1, "old"), (2, "old"), (3, "new")].map(|(index, cpu)| {
        let path = folder.path().join(index.to_string());
        let machine =
            Machine { cpu: cpu.into(), vector_path: "avx2".into(), host: format!("n{index}"), ..Machine::default() };
        run(&path, &Header { shard: Shard::new(index, 3), machine, ..header(&["a"], 4) }).unwrap();
        path
    });
    let warnings = |paths: &[&std::path::PathBuf]| summary(&Results::read(paths).unwrap()).warnings;
    assert_eq!(
        warnings(&[&one, &two, &three]),
        ["The hardware differs between measurements: new, avx2 on n3; old, avx2 on n1."]
    );
    let expected = [
        "Incomplete: 1 measurement is missing: a on puzzle 3 of set. Still to finish: shard 3/3.",
        "1 measurement is doubled: a on set.txt:2. Only the first time of each counts.",
    ];
    assert_eq!(warnings(&[&one, &two, &two]), expected);
}
