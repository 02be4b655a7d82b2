//! Tests the manual: its commands run, its links lead somewhere, and it names every flag.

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

#[test]
fn each_link_within_the_project_leads_to_a_file() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let prose: String = text.split("```").step_by(2).collect();
        let targets = prose.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(page.parent().unwrap().join(target).exists(), "{}: {target}", page.display());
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
