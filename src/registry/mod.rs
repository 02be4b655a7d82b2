//! Makes a built-in solver from its name and options, such as `sat:encoding=minimal`.

#[cfg(test)]
mod conformance;
mod list;
pub(crate) mod model_options;
mod options;
mod spec;

pub(crate) use list::{BACKENDS, ENGINE_NAMES, GROUPS, OPTIONAL_BACKENDS};
pub(crate) use model_options::ModelOptions;
use options::Options;
pub(crate) use options::{Offer, Values};
pub(crate) use spec::{expand_sweeps, split_spec};

use crate::backends::simd::Simd;
use crate::board::Board;
use crate::solver::{Abilities, Halt, Outcome, Patience, Run, Solver, Task};
use crate::support::suggest::hint;

/// A built-in strategy.
pub(crate) struct Backend {
    pub(crate) name: &'static str,
    pub(crate) summary: &'static str,
    make: fn(&mut Options) -> Box<dyn Solver>,
}

/// A name for several solvers, such as `core`.
pub(crate) struct SolverGroup {
    pub(crate) name: &'static str,
    pub(crate) members: fn() -> Vec<String>,
}

impl Backend {
    /// Its options: first those that it always offers, and then those that appear once one of these is set.
    pub(crate) fn options(&self) -> Vec<Offer> {
        let always = self.offered_with(Vec::new());
        let mut dependents = Vec::<Offer>::new();
        for offer in &always {
            let Values::Words(words) = &offer.values else { continue };
            for &word in words {
                let needs = format!("{}={word}", offer.name);
                let offered = self.offered_with(vec![(offer.name, word)]);
                for new in offered.into_iter().filter(|new| always.iter().all(|old| old.name != new.name)) {
                    match dependents.iter_mut().find(|known| known.name == new.name) {
                        Some(known) => known.needs.push(needs.clone()),
                        None => dependents.push(Offer { needs: vec![needs.clone()], ..new }),
                    }
                }
            }
        }
        always.into_iter().chain(dependents).collect()
    }

    fn offered_with(&self, typed: Vec<(&str, &str)>) -> Vec<Offer> {
        let mut options = Options { typed, offered: Vec::new() };
        (self.make)(&mut options);
        options.offered
    }

    pub(crate) fn abilities(&self) -> Abilities {
        (self.make)(&mut Options::default()).abilities()
    }
}

/// A name, option or value that no built-in solver has.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct UnknownSolver(String);

/// The built-in solver named `name[:option=value]...`. `sudoku-arena solvers` lists them.
///
/// ```
/// use sudoku_arena::{Board, Status, Task, solver};
///
/// let board: Board = "008004710040600090000010000251030069800000003430050871000020000010005030093800100".parse()?;
/// let outcome = solver("candidates:infer=locked")?.solve(&board, &Task::new());
/// assert_eq!(outcome.status(), Status::Unique);
/// assert!(outcome.solution().unwrap().starts_with(&[3, 2, 8, 5, 9, 4, 7, 1, 6]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solver(spec: &str) -> Result<Box<dyn Solver>, UnknownSolver> {
    if spec::is_sweep(spec) {
        let spec = spec.escape_debug();
        return Err(UnknownSolver(format!("`{spec}` is a sweep of several solvers; give each option one value")));
    }
    named(spec.trim(), &[])
}

/// The built-in solvers in a list of names and groups (`core`, `ladder`, `encodings`, `implied`, `ablation`, `all`),
/// separated by commas. A sweep, `option=a/b/c`, gives a solver for each value, and for each combination of values.
///
/// ```
/// let names: Vec<String> = sudoku_arena::solvers("naive,encodings")?.iter().map(|s| s.name().into()).collect();
/// assert_eq!(names, ["naive", "sat:encoding=minimal", "sat:encoding=extended", "sat:encoding=reduced"]);
/// assert_eq!(sudoku_arena::solvers("anneal:cooling=0.9/0.99:temperature=0.3/0.6/1")?.len(), 6);
/// # Ok::<(), sudoku_arena::UnknownSolver>(())
/// ```
pub fn solvers(list: &str) -> Result<Vec<Box<dyn Solver>>, UnknownSolver> {
    let words = expand_sweeps(list.split(',').map(str::trim))?;
    let mut specs: Vec<String> = Vec::new();
    for word in &words {
        match GROUPS.iter().find(|group| group.name == word) {
            // A solver named twice runs twice, as a control. One that a group merely repeats does not.
            Some(group) => {
                let is_new = |member: &String| !specs.contains(member) && !words.contains(member);
                specs.extend((group.members)().into_iter().filter(is_new).collect::<Vec<_>>());
            }
            None => specs.push(word.clone()),
        }
    }
    specs.iter().map(|spec| named(spec, GROUPS)).collect()
}

/// The SIMD kernel that the solver named `spec` tries first on each classic puzzle, and the patience after which it
/// gives up. It is `None` for a solver that does not use the kernel.
pub(crate) fn kernel_of(spec: &str) -> Option<(Simd, Patience)> {
    let (name, mut options) = parse(spec.trim());
    list::kernel(name, &mut options)
}

fn parse(spec: &str) -> (&str, Options<'_>) {
    let (name, typed) = split_spec(spec);
    (name, Options { typed, offered: Vec::new() })
}

/// The solver that `spec` names. `groups` is used only to suggest names when `spec` is mistyped.
fn named(spec: &str, groups: &[SolverGroup]) -> Result<Box<dyn Solver>, UnknownSolver> {
    let (name, mut options) = parse(spec);
    let Some(backend) = BACKENDS.iter().find(|backend| backend.name == name) else {
        return Err(UnknownSolver(why_unknown(name, groups)));
    };
    let solver = (backend.make)(&mut options);
    match options.fault(backend.name, || backend.options()) {
        Some(fault) => Err(UnknownSolver(fault)),
        None => Ok(Box::new(Named { spec: spec.into(), solver })),
    }
}

/// What to tell someone who asks for `name`, which no backend of this build has.
fn why_unknown(name: &str, groups: &[SolverGroup]) -> String {
    if OPTIONAL_BACKENDS.contains(&name) {
        format!("this build leaves out `{name}`; build with the cargo feature `{name}`")
    } else if ENGINE_NAMES.iter().any(|&(engine, _)| engine == name) {
        format!("`{name}` is not built in; installed engines work only in `compare`, `run` and `stress`")
    } else if let Some(group) = GROUPS.iter().find(|group| group.name == name) {
        format!("`{name}` is a group; name one solver, such as `{}`", (group.members)()[0])
    } else {
        let known = BACKENDS.iter().map(|backend| backend.name).chain(groups.iter().map(|group| group.name));
        format!("no solver is named `{}`; {}", name.escape_debug(), hint(name, known))
    }
}

/// A solver under the name that the user wrote, options and all.
struct Named {
    spec: String,
    solver: Box<dyn Solver>,
}

impl Solver for Named {
    fn name(&self) -> &str {
        &self.spec
    }

    fn abilities(&self) -> Abilities {
        self.solver.abilities()
    }

    fn search(&self, board: &Board, run: &mut Run) -> Result<(), Halt> {
        // A solver that wraps this one may claim wider abilities, and call this directly.
        match self.abilities().refusal(board, run.task()) {
            Some(reason) => Err(Halt::unsupported(reason)),
            None => self.solver.search(board, run),
        }
    }

    fn solve(&self, board: &Board, task: &Task) -> Outcome {
        self.solver.solve(board, task)
    }

    fn solve_batch(&self, boards: &[Board], task: &Task) -> Vec<Outcome> {
        self.solver.solve_batch(boards, task)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(list: &str) -> String {
        solvers(list).err().unwrap().to_string()
    }

    #[test]
    fn a_mistyped_name_option_or_value_gets_the_nearest() {
        assert_eq!(refusal("naive,stat"), "no solver is named `stat`; did you mean `sat`?");
        assert_eq!(refusal("lader"), "no solver is named `lader`; did you mean `ladder`?");
        assert_eq!(refusal("sat:encodng=minimal"), "`sat` has no option `encodng`; did you mean `encoding`?");
        assert_eq!(refusal("candidates:infer=hiden"), "`candidates:infer` cannot be `hiden`; did you mean `hidden`?");
        assert_eq!(refusal("auto:order=first"), "`auto` takes no options");
        assert_eq!(refusal("candidates:order=first:order=fewest"), "`candidates` is given its option `order` twice");
    }

    #[test]
    fn an_option_of_one_engine_names_the_engine_that_it_needs() {
        assert_eq!(refusal("sat:restarts=off"), "`sat:restarts` needs `engine=textbook`");
        assert!(solver("sat:restarts=off:engine=textbook").is_ok());
    }

    #[test]
    fn a_number_must_lie_in_its_options_range() {
        for value in ["1", "0", "-0.5", "NaN", "inf", "fast", ""] {
            let expected = format!("`anneal:cooling` cannot be `{value}`; give a number from 0.01 to 0.9999");
            assert_eq!(refusal(&format!("anneal:cooling=0.9/{value}")), expected);
        }
        assert!(refusal("candidates:restarts=luby:restart-unit=2.5").contains("give a whole number from 1 to"));
        let needs = "`candidates:restart-unit` needs `restarts=luby` or `restarts=geometric`";
        assert_eq!(refusal("candidates:restart-unit=5"), needs);
        assert!(refusal("candidates:restart-unit=5:restarts=lubi").ends_with("did you mean `luby`?"));
    }

    #[test]
    fn each_numeric_option_changes_the_search() {
        let board = &crate::read_boards("@hard").unwrap()[0];
        let sparse = Board::empty(crate::Rules::classic(crate::Shape::CLASSIC));
        let sweeps = [
            ("anneal:cooling=0.5/0.97", &sparse),
            ("anneal:temperature=0.2/2", &sparse),
            ("min-conflicts:halving=20/1000", &crate::read_boards("@easy").unwrap()[0]),
            ("candidates:infer=naked:restarts=luby:restart-unit=1/3", board),
            ("candidates:infer=naked:restarts=geometric:restart-unit=1:restart-growth=1.1/3", board),
            ("sat:engine=textbook:encoding=minimal:restart-unit=1/100", board),
            ("sat:engine=textbook:encoding=minimal:decay=0.5/0.99", board),
        ];
        for (sweep, board) in sweeps {
            let task = Task::new().with_limit(crate::Limit::FIRST);
            let outcomes: Vec<Outcome> =
                solvers(sweep).unwrap().iter().map(|solver| solver.solve(board, &task)).collect();
            assert!(outcomes[0].counters().ne(outcomes[1].counters()), "{sweep}");
        }
    }

    #[test]
    fn groups_that_overlap_name_a_solver_once() {
        assert_eq!(solvers("naive,core,all").unwrap().len(), BACKENDS.len());
    }
}
