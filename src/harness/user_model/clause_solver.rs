//! Solves a user's clauses on a built-in SAT engine, by the same code that solves ours.

use super::written::{ModelFile, WrittenModel};
use crate::backends::sat::EngineName;
use crate::board::Board;
use crate::encode::Cnf;
use crate::harness::timed_call::{self, Answers};
use crate::harness::worker_protocol::{Conditions, Pace};
use crate::solver::{Abilities, Halt, Run, Solver};

pub(in crate::harness) struct ClauseSolver(pub EngineName);

/// An engine with the clauses of the one board that it is about to get.
struct EngineWithClauses<'a> {
    engine: EngineName,
    file: &'a ModelFile,
}

impl ClauseSolver {
    pub(in crate::harness) fn measure(
        &self,
        boards: &[Board],
        models: &[WrittenModel],
        conditions: &Conditions,
    ) -> Answers {
        let mut records = Vec::with_capacity(boards.len());
        for (board, model) in boards.chunks(1).zip(models) {
            match model {
                WrittenModel::Missing(record) => records.push((**record).clone()),
                WrittenModel::File(file) => {
                    let solver = EngineWithClauses { engine: self.0, file };
                    let mut record = timed_call::measure(&solver, board, conditions, Pace::OneByOne, true)?.remove(0);
                    file.add_time_to(&mut record);
                    records.push(record);
                }
            }
        }
        Ok(records)
    }
}

impl Solver for EngineWithClauses<'_> {
    fn name(&self) -> &str {
        "sat"
    }

    fn abilities(&self) -> Abilities {
        Abilities::every_rule()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        let model = board.model()?;
        let read = |_| self.file.read(|text| Cnf::read_dimacs(model, text));
        let cnf = run.building(|run| run.encoding(read)).map_err(Halt::failed)?;
        self.engine.search(&cnf, run)
    }
}
