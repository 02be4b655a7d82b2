//! Tests each engine's reader on output from real runs, cut down to the lines that matter.

use std::process::ExitStatus;
use std::time::Duration;

use super::definition::{FileInterface, InstalledEngine};
use super::model::EngineModel;
use super::output::{EngineAnswer, EngineOutput, EngineStatus};
use super::{any_mip, cadical, cbc, gecode, glpk, highs, kissat, minisat, scip};
use crate::board::Board;
use crate::encode::ModelLanguage;
use crate::registry::ModelOptions;
use crate::support::deadline::Deadline;

fn exit(code: u8) -> ExitStatus {
    #[cfg(unix)]
    return std::os::unix::process::ExitStatusExt::from_raw(i32::from(code) << 8);
    #[cfg(windows)]
    return std::os::windows::process::ExitStatusExt::from_raw(code.into());
}

fn read(file_interface: FileInterface, log: &str, solution: &str, code: u8) -> EngineAnswer {
    (file_interface.read)(&output("engine", log, solution, code))
}

/// What a command printed in a run of one second.
fn output(command: &str, log: &str, solution: &str, code: u8) -> EngineOutput {
    let command = shlex::split(command).unwrap();
    EngineOutput { command, time: Duration::from_secs(1), log: log.into(), solution: solution.into(), exit: exit(code) }
}

fn file_interface(engine: &InstalledEngine) -> FileInterface {
    engine.file_interface().unwrap()
}

fn word(answer: &EngineAnswer) -> &'static str {
    match answer.verdict {
        EngineStatus::Solved => "solved",
        EngineStatus::NoSolution => "none",
        EngineStatus::GaveUp(_) => "gave up",
        EngineStatus::Failed(_) => "failed",
    }
}

#[test]
fn a_sat_solver_refutes_only_with_both_the_line_and_the_exit_code() {
    let cases = [
        (&cadical::ENGINE, "s SATISFIABLE\nv 1 0", "", 10, "solved"),
        (&cadical::ENGINE, "s SATISFIABLE", "", 10, "failed"),
        (&minisat::ENGINE, "SATISFIABLE", "SAT\n", 10, "failed"),
        (&cadical::ENGINE, "s UNSATISFIABLE", "", 20, "none"),
        (&cadical::ENGINE, "s UNSATISFIABLE", "", 0, "failed"),
        (&cadical::ENGINE, "c UNKNOWN\nc exit 0", "", 0, "gave up"),
        (&cadical::ENGINE, "", "", 20, "failed"),
        (&cadical::ENGINE, "", "", 0, "failed"),
        (&kissat::ENGINE, "s UNKNOWN", "", 0, "gave up"),
        (&minisat::ENGINE, "SATISFIABLE", "SAT\n1 0\n", 10, "solved"),
        (&minisat::ENGINE, "SATISFIABLE", "", 10, "failed"),
        (&minisat::ENGINE, "UNSATISFIABLE", "UNSAT\n", 20, "none"),
        (&minisat::ENGINE, "INDETERMINATE", "INDET\n", 0, "gave up"),
    ];
    for (engine, log, solution, code, expected) in cases {
        assert_eq!(
            word(&read(file_interface(engine), log, solution, code)),
            expected,
            "{}: {log}, {code}",
            engine.name
        );
    }
}

#[test]
fn a_limit_or_numerical_trouble_in_a_mip_solver_is_never_a_refutation() {
    let cases = [
        (&highs::ENGINE, "", "Model status\nOptimal", "solved"),
        (&highs::ENGINE, "", "Model status\nInfeasible", "none"),
        (&highs::ENGINE, "", "Model status\nTime limit reached", "gave up"),
        (&highs::ENGINE, "", "Model status\nSolve error", "failed"),
        (&highs::ENGINE, "", "Model status\nUnknown", "failed"),
        (&cbc::ENGINE, "", "Optimal - objective value 0.0", "solved"),
        (&cbc::ENGINE, "Total time (CPU seconds): 0.01", "Infeasible - objective value 0.0", "none"),
        (&cbc::ENGINE, "Total time (CPU seconds): 0.01", "Integer infeasible - objective value 0.0", "none"),
        (
            &cbc::ENGINE,
            "seconds was changed from 1e+100 to 2\nTotal time (CPU seconds): 2.01",
            "Integer infeasible - objective value 0.0",
            "gave up",
        ),
        (&cbc::ENGINE, "", "Stopped on time (no integer solution - continuous used) - objective value 0", "gave up"),
        (&cbc::ENGINE, "", "Stopped on difficulties - objective value 0.0", "failed"),
        (&glpk::ENGINE, "", "Status:     INTEGER OPTIMAL", "solved"),
        (&glpk::ENGINE, "", "Status:     INTEGER EMPTY", "none"),
        (&glpk::ENGINE, "TIME LIMIT EXCEEDED; SEARCH TERMINATED", "Status:     INTEGER UNDEFINED", "gave up"),
        (&glpk::ENGINE, "glp_intopt: cannot solve LP relaxation", "Status:     INTEGER UNDEFINED", "failed"),
        (&scip::ENGINE, "SCIP Status        : problem is solved [optimal solution found]", "", "solved"),
        (&scip::ENGINE, "SCIP Status        : problem is solved [infeasible]", "", "none"),
        (&scip::ENGINE, "", "solution status: infeasible\nno solution available", "none"),
        (&scip::ENGINE, "", "solution status: node limit reached\nno solution available", "gave up"),
        (&scip::ENGINE, "", "solution status: unknown\nno solution available", "failed"),
        (&scip::ENGINE, "presolving detected infeasibility", "", "failed"),
    ];
    for (engine, log, solution, expected) in cases {
        for file_interface in [file_interface(engine), any_mip::FILE_INTERFACE] {
            assert_eq!(word(&read(file_interface, log, solution, 0)), expected, "{}: {log} {solution}", engine.name);
            assert_ne!(word(&read(file_interface, log, solution, 3)), "none", "{}: {log} {solution}", engine.name);
        }
    }
}

#[test]
fn cbc_refutes_only_if_no_time_limit_can_have_stopped_it() {
    let log = |limit| format!("seconds was changed from 1e+100 to {limit}\nTotal time (CPU seconds): 0.2");
    let cases = [
        ("cbc m.lp -log 0 -sec 0.5", String::new(), "gave up"),
        ("sh -c 'cbc m.lp -logLevel 0 -SECONDS=0.5'", String::new(), "gave up"),
        ("cbc m.lp -timeMode elapsed -sec 0.5", log(0.5), "gave up"),
        ("./script", log(0.5), "gave up"),
        ("./script", String::new(), "gave up"),
        ("./script", log(60.0), "none"),
        ("cbc m.lp -log 0 -sec 60", String::new(), "none"),
        ("cbc m.lp -log 0", String::new(), "none"),
    ];
    for (command, log, expected) in cases {
        let answer = cbc::read(&output(command, &log, "Integer infeasible - objective value 0.0", 0));
        assert_eq!(word(&answer), expected, "{command}: {log}");
    }
}

#[test]
fn an_unknown_mip_solver_refutes_only_with_a_whole_line() {
    let cases = [
        ("=obj= 0\nr1c2_2 1", "solved"),
        ("=infeas=", "none"),
        ("Model is infeasible", "none"),
        ("the model may be infeasible", "failed"),
        ("infeasible\nTime limit reached", "gave up"),
        ("", "failed"),
    ];
    for (log, expected) in cases {
        assert_eq!(word(&read(any_mip::FILE_INTERFACE, log, "", 0)), expected, "{log}");
    }
}

#[test]
fn minizinc_refutes_only_with_its_mark_for_that() {
    let cases = [
        ("1\n----------", "solved"),
        ("=====UNSATISFIABLE=====", "none"),
        ("=====UNKNOWN=====", "gave up"),
        ("=====ERROR=====", "failed"),
        ("==========", "failed"),
        ("", "failed"),
    ];
    for (log, expected) in cases {
        assert_eq!(word(&read(file_interface(&gecode::ENGINE), log, "", 0)), expected, "{log}");
    }
}

#[test]
fn each_engine_gives_its_own_counters_and_time() {
    let cases = [
        (&cadical::ENGINE, "c conflicts: 7 1.00 per second\nc total real time since initialization: 0.25 seconds"),
        (&kissat::ENGINE, "c conflicts: 7 1.00 per second\nc process-time: 0s 0.25 seconds"),
        (&minisat::ENGINE, "conflicts   : 7 (2738 /sec)\nconflict literals : 38\nCPU time   : 0.25 s"),
        (&highs::ENGINE, "Nodes      |    B&B Tree\nTiming   0.25\nNodes   7"),
        (&cbc::ENGINE, "Enumerated nodes:   7\nTotal time (CPU seconds):  0.25   (Wallclock seconds):  0.5"),
        (
            &glpk::ENGINE,
            "+    42: mip = not found yet >= -inf (1; 0)\n+   130: mip = 0 0.0% (2; 5)\nTime used: 0.25 secs",
        ),
        (&scip::ENGINE, "Solving Time (sec) : 0.25\nSolving Nodes      : 7 (total of 9 nodes in 2 runs)"),
        (&gecode::ENGINE, "%%%mzn-stat: flatTime=0.5\n%%%mzn-stat: solveTime=0.25\n%%%mzn-stat: nodes=7"),
    ];
    for (engine, log) in cases {
        let answer = read(file_interface(engine), log, "", 0);
        assert!(matches!(answer.counters[0], ("conflicts" | "nodes", 7)), "{}: {answer:?}", engine.name);
        assert_eq!(answer.search_seconds, Some(0.25), "{}", engine.name);
    }
}

#[test]
fn values_are_read_in_each_layout_and_a_fraction_is_refused() {
    let board: Board = "1.3434.221.34321".parse().unwrap();
    let model = EngineModel::new(ModelLanguage::Lp, &board, ModelOptions::DEFAULTS, Deadline::NONE).unwrap();
    let layouts = [
        "zero 0\nr1c2_2 1\nr2c3_1 0.9999999\nr3c3_4 1\n# Dual solution values\nr1c2_2 -3",
        "  1 r1c2_2   1   0\n  2 r2c3_1   1   0\n  3 r3c3_4   1   0",
        "  1 r1c2_2  *  1  0  1\n  2 r2c3_1  *  1  0  1\n  3 r3c3_4  *  1  0  1",
        "r1c2_2   1 \t(obj:0)\nr2c3_1   1 \t(obj:0)\nr3c3_4   1e0 \t(obj:0)",
    ];
    for values in layouts {
        assert_eq!(model.decode(values).unwrap(), [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1], "{values}");
    }
    for values in ["r1c2_2 0.5", "r1c2_2 nan", "r1c2_2", "Optimal"] {
        assert!(model.decode(values).is_err(), "{values}");
    }
}

#[test]
fn the_registry_knows_the_name_of_every_engine() {
    let named = |engine: &&InstalledEngine| (engine.name, engine.file_interface().map(|files| files.language));
    let names: Vec<_> = super::ENGINES.iter().map(named).chain([(super::INSTALLED, None)]).collect();
    assert_eq!(names, crate::registry::ENGINE_NAMES);
}
