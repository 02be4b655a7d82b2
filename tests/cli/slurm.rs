//! `run --slurm`, with Slurm's commands played by shell scripts. `.ci/slurm` does the same on a real Slurm.

use std::fs;
use std::process::{Child, Command, Stdio};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use tempfile::TempDir;

use crate::scripts::{eventually, write_script};
use crate::suites::{SUITE, findings, run, with_suite};

/// Starts a run of three shards, in a folder that is the whole `PATH`.
fn submit(folder: &TempDir, options: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_sudoku-arena"));
    command.args(["run", "suites/suite.toml", "--slurm=3", "--out=a b's", "--"]).args(options);
    command.current_dir(folder).env("PATH", folder.path()).env("SQUEUE_STATES", "F").env("SCANCEL_PARTITION", "other");
    command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
}

fn read(folder: &TempDir, file: &str) -> String {
    fs::read_to_string(folder.path().join(file)).unwrap_or_default()
}

#[test]
fn slurm_is_asked_again_only_for_what_is_missing() {
    let folder = with_suite(SUITE);
    // It runs the array at once, and loses shard 2 the first time.
    let sbatch = r#"
        for word; do case $word in --array=*) array=${word#*=};; --partition=*) partition=$word;; esac; done
        echo "$array $partition" >> submitted
        if [ "$array" = 1-3%4 ]; then tasks='1 3'; else tasks=${array%\%4}; fi
        for task in $tasks; do SLURM_ARRAY_TASK_ID=$task /bin/sh "$word" > /dev/null; done
        echo 41"#;
    write_script(&folder.path().join("sbatch"), sbatch);
    write_script(&folder.path().join("squeue"), "");
    let code = || submit(&folder, &["--partition=short", "--array=%4"]).wait_with_output().unwrap().status.code();
    assert_eq!([code(), code(), code()], [Some(3), Some(0), Some(0)]);
    assert_eq!(read(&folder, "submitted"), "1-3%4 --partition=short\n2%4 --partition=short\n");
    run(&folder, &["--out=plain"]);
    assert_eq!(findings(&folder, &["a b's"]), findings(&folder, &["plain"]));
}

#[test]
fn a_job_on_another_cluster_is_found_and_cancelled_whatever_the_users_filters() {
    let folder = with_suite(SUITE);
    let on_its_cluster = r#"case "$*" in *--clusters=far*) ;; *) exit;; esac"#;
    let scripts = [
        ("sbatch", "echo >> submitted; echo '41;far'".into()),
        (
            "squeue",
            format!(
                "echo >> asked; {on_its_cluster}; echo 'CLUSTER: far'
                [ -n \"$SQUEUE_STATES\" ] || [ -e cancelled ] || echo '41_[1-3]'"
            ),
        ),
        ("scancel", format!("{on_its_cluster}; [ -n \"$SCANCEL_PARTITION\" ] || echo > cancelled")),
    ];
    for (name, script) in scripts {
        write_script(&folder.path().join(name), &script);
    }
    // A second question shows that the first answer was taken for a live job.
    let wait_for_two_questions = || {
        let before = read(&folder, "asked").len();
        eventually("it waits for the job", || read(&folder, "asked").len() >= before + 2);
    };

    let mut first = submit(&folder, &[]);
    wait_for_two_questions();
    first.kill().unwrap();
    first.wait().unwrap();
    let second = submit(&folder, &[]);
    wait_for_two_questions();
    kill(Pid::from_raw(second.id() as i32), Signal::SIGINT).unwrap();
    let said = String::from_utf8(second.wait_with_output().unwrap().stderr).unwrap();
    assert!(said.contains("cancelled job 41") && folder.path().join("cancelled").exists(), "{said}");
    assert_eq!(read(&folder, "submitted"), "\n");
}
