//! Tests the manual: its commands run, its links lead somewhere, and it names every flag and solver.

use std::fs;
use std::path::{Path, PathBuf};

use crate::common::arena;

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = ["docs", "docs/lessons"].into_iter().flat_map(|folder| fs::read_dir(root.join(folder)).unwrap());
    let files = files.map(|entry| entry.unwrap().path()).chain([root.join("README.md")]);
    files.filter(|path| path.extension().is_some_and(|extension| extension == "md")).collect()
}

/// Runs each page's `sh` lines that start with our name, in an empty folder.
/// A line that ends in `# exit N` must give that exit code, and any other must give 0.
#[test]
#[cfg(all(unix, feature = "varisat", feature = "lp", feature = "cp"))]
fn the_commands_that_the_pages_show_run() {
    let binary = Path::new(env!("CARGO_BIN_EXE_sudoku-arena")).parent().unwrap();
    let path = format!("{}:{}", binary.display(), std::env::var("PATH").unwrap_or_default());
    let mut commands = 0;
    for page in pages() {
        let (text, folder) = (fs::read_to_string(&page).unwrap().replace("\\\n", ""), tempfile::tempdir().unwrap());
        let blocks = text.split("```sh\n").skip(1).map(|rest| rest.split("```").next().unwrap());
        for line in blocks.flat_map(str::lines).filter(|line| line.starts_with("sudoku-arena ")) {
            let expected = line.split_once("# exit ").map_or(0, |(_, code)| code[..1].parse().unwrap());
            let mut shell = assert_cmd::Command::new("sh");
            shell
                .args(["-c", line])
                .env("PATH", &path)
                .current_dir(&folder)
                .timeout(std::time::Duration::from_secs(120));
            let output = shell.output().unwrap();
            let stderr = String::from_utf8_lossy(&output.stderr);
            assert_eq!(output.status.code(), Some(expected), "{}: {line}\n{stderr}", page.display());
            commands += 1;
        }
    }
    assert!(commands > 30);
}

/// The anchor that GitHub gives a heading.
fn anchor(heading: &str) -> String {
    let kept = heading.trim().chars().filter(|&sign| sign.is_alphanumeric() || " -_".contains(sign));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn each_link_within_the_project_leads_to_a_file_and_its_heading() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            if !wanted.is_empty() {
                let text = fs::read_to_string(target).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(
                    headings.any(|line| anchor(line.trim_start_matches('#')) == wanted),
                    "{}: {link}",
                    page.display()
                );
            }
        }
    }
}

#[test]
fn the_command_reference_names_every_subcommand_and_flag() {
    let reference = include_str!("../../docs/commands.md");
    let help = arena(&["--help"]).stdout;
    let listed = help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let names = listed.filter(|line| !line.starts_with("   ")).filter_map(|line| line.split_whitespace().next());
    for name in names.filter(|&name| name != "help") {
        assert!(reference.contains(&format!("## `{name}")), "{name}");
        let help = arena(&[name, "--help"]).stdout;
        assert!(help.contains("Examples:"), "{name}");
        let flags = help.lines().filter_map(|line| line.strip_prefix("      --")?.split_whitespace().next());
        for flag in flags {
            assert!(reference.contains(&format!("`--{flag}")), "{name} --{flag}");
        }
    }
}

#[test]
fn the_table_of_solvers_has_every_solver_with_its_options() {
    let page = include_str!("../../docs/solvers.md");
    let list = arena(&["solvers", "--format", "json"]).json();
    for solver in list["solvers"].as_array().unwrap() {
        let name = solver["name"].as_str().unwrap();
        let row = page.lines().find(|line| line.starts_with(&format!("| `{name}` |"))).expect(name);
        for (option, values) in solver["options"].as_object().unwrap() {
            let values: Vec<&str> = values.as_array().unwrap().iter().map(|value| value.as_str().unwrap()).collect();
            let is_in_row = row.contains(&format!("`{option}={}`", values.join("\\|")));
            // These have too many values for a row, or belong to most solvers.
            let is_told_apart = ["at-most-one", "hardest", "implied"].contains(&option.as_str());
            let lacks_an_engine = option == "engine" && !cfg!(all(feature = "varisat", feature = "lp"));
            assert!(is_in_row || lacks_an_engine || is_told_apart && page.contains(option), "{name}:{option}");
        }
        for (option, number) in solver["numeric_options"].as_object().unwrap() {
            let (start, default) =
                (format!("| `{option}` | `{name}"), format!("| {} |", number["default"].as_f64().unwrap()));
            assert!(page.lines().any(|line| line.starts_with(&start) && line.contains(&default)), "{name}:{option}");
        }
    }
    for group in list["groups"].as_object().unwrap().keys().filter(|&group| group != "installed") {
        assert!(page.contains(&format!("\n| `{group}` |")), "{group}");
    }
}
