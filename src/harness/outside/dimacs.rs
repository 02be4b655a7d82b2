//! Any SAT solver that keeps to the SAT Competition's conventions, as a Sudoku solver.
//!
//! It gets the clauses that `sat` gets. To count, each solution is forbidden by one more clause and the
//! program is run again, so its time includes writing the formula and starting a process for each call.

use std::fs::File;
use std::io::{self, BufWriter, Seek};
use std::time::Instant;

use super::excerpt;
use super::program::{Program, Silence};
use crate::board::Board;
use crate::encode::{Cnf, Encoding};
use crate::solver::{Abilities, Halt, Run, Solver};

/// The word in a command that stands for the formula's file.
const PLACEHOLDER: &str = "{}";
/// The formula is a file with no name, so that nothing is left on disk after a kill.
const FORMULA: &str = "/dev/stdin";
/// What a program may write for one formula: several times the model of an empty 64x64 board.
const MOST_OUTPUT: usize = 32 << 20;

pub(in crate::harness) struct Dimacs {
    words: Vec<String>,
}

impl Dimacs {
    /// The formula is the program's standard input, and is named at `{}` or else as its last argument.
    pub(in crate::harness) fn new(mut words: Vec<String>) -> Self {
        match words.iter_mut().find(|word| *word == PLACEHOLDER) {
            Some(word) => *word = FORMULA.into(),
            None => words.extend(cfg!(unix).then(|| FORMULA.into())),
        }
        Self { words }
    }

    /// The true literals of a model, or `None` if the formula is unsatisfiable.
    fn decide(&self, formula: File, deadline: Instant) -> Result<Option<Vec<i32>>, Halt> {
        let mut program = Program::start(&self.words, formula.into(), &[]).map_err(Halt::failed)?;
        program.allow(MOST_OUTPUT);
        let (mut verdict, mut model) = (None, Vec::new());
        loop {
            let line = match program.line(deadline) {
                Ok(line) => line,
                Err(Silence::Ended) => break,
                Err(Silence::Late) => return Err(Halt::time()),
                Err(Silence::Flood(start)) => return Err(Halt::failed(format!("it flooded its output, with {start}"))),
            };
            let mut words = line.split_whitespace();
            match words.next() {
                Some("s") => verdict = words.next().map(str::to_owned),
                Some("v") => {
                    let rubbish =
                        |_| Halt::failed(format!("it printed {}, which is no list of literals", excerpt(&line)));
                    for word in words {
                        model.extend(Some(word.parse::<i32>().map_err(rubbish)?).filter(|&literal| literal > 0));
                    }
                }
                _ => {}
            }
        }
        let status = program.end(deadline).ok_or(Halt::time())?;
        match (verdict.as_deref(), status.code()) {
            (Some("SATISFIABLE"), Some(10)) => Ok(Some(model)),
            (Some("UNSATISFIABLE"), Some(20)) => Ok(None),
            (Some("UNKNOWN"), Some(0)) => Err(Halt::time()),
            (verdict, _) => Err(Halt::failed(format!(
                "it printed {} and ended ({status}); the convention is `s SATISFIABLE` with exit code 10, \
                 or `s UNSATISFIABLE` with 20",
                verdict.map_or("no `s` line".into(), |verdict| excerpt(&format!("s {verdict}")))
            ))),
        }
    }
}

impl Solver for Dimacs {
    fn name(&self) -> &str {
        &self.words[0]
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let deadline = run.deadline().ok_or_else(|| Halt::unsupported("an outside program needs a time limit"))?;
        let mut cnf = run.building(|_| Cnf::new(board, Encoding::Reduced));
        let mut previous = None;
        loop {
            let formula = run.building(|_| write(&cnf));
            let formula = formula.map_err(|error| Halt::failed(format!("its formula cannot be written: {error}")))?;
            let Some(model) = self.decide(formula, deadline)? else { return Ok(()) };
            let grid = cnf.decode(model);
            run.found(&grid)?;
            // The checker finds the fault in either. Asking again would only get the same answer until time runs out.
            if board.check(&grid).is_err() || previous.as_ref() == Some(&grid) {
                return Err(Halt::failed("its model does not satisfy the formula"));
            }
            cnf.block(&grid);
            previous = Some(grid);
        }
    }
}

fn write(cnf: &Cnf) -> io::Result<File> {
    let mut out = BufWriter::with_capacity(1 << 16, tempfile::tempfile()?);
    cnf.write_dimacs(&mut out)?;
    let mut file = out.into_inner()?;
    file.rewind()?;
    Ok(file)
}
