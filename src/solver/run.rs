//! [`Run`], the context of one search. It keeps the limits, counters, solutions and events, so that a backend holds
//! nothing but its algorithm.

use std::borrow::Cow;
use std::ops::ControlFlow;
use std::time::Duration;

use web_time::Instant;

use super::{Abilities, Cause, Event, Halt, Observer, Outcome, Patience, Reason, Solver, Stop, Task};
use crate::board::{Board, Cell, Digits};
use crate::model::Model;
use crate::support::deadline::Deadline;

/// The steps between two readings of the clock. One reading costs as much as a step of the cheapest search.
const STEPS_PER_CLOCK_CHECK: u64 = 16;

/// The largest count that an outcome holds. It also fits the signed integers of arrays and data frames.
const LARGEST_COUNT: u64 = i64::MAX as u64;

type Sink<'a> = &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>;

/// How a digit is written.
type Spell<'a> = &'a dyn Fn(u8) -> String;

/// One search: a backend reports to it, and a caller makes one to stream solutions or to watch.
///
/// ```
/// use std::ops::ControlFlow;
/// use sudoku_arena::{Board, Limit, Run, Task, solver};
///
/// let empty: Board = "................".parse()?;
/// let mut starting_with_1 = 0;
/// let mut tally = |grid: &[u8]| {
///     starting_with_1 += usize::from(grid[0] == 1);
///     ControlFlow::Continue(())
/// };
/// let task = Task::new().with_limit(Limit::ALL);
/// let outcome = Run::new(&task).streaming(&mut tally).solve(&*solver("naive")?, &empty);
/// assert_eq!((outcome.count(), starting_with_1), (288, 72));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Run<'a> {
    task: Task,
    outcome: Outcome,
    deadline: Deadline,
    /// Steps since the start or the last solution.
    steps: u64,
    /// Whether one step can take so long that each must read the clock.
    has_slow_steps: bool,
    patience: Patience,
    /// Whether the observer has asked to end the search.
    observer_stopped: bool,
    sink: Option<Sink<'a>>,
    observer: Option<&'a mut dyn Observer>,
    spelling: Option<Spell<'a>>,
}

/// For callers.
impl<'a> Run<'a> {
    /// A search that has not started.
    pub fn new(task: &Task) -> Self {
        Self {
            task: *task,
            outcome: Outcome::new(Stop::Exhausted),
            deadline: Deadline::NONE,
            steps: 0,
            has_slow_steps: false,
            patience: Patience::ENDLESS,
            observer_stopped: false,
            sink: None,
            observer: None,
            spelling: None,
        }
    }

    /// A run whose clock starts now, for work that is no search for solutions.
    pub(crate) fn started(task: &Task) -> Self {
        Self { deadline: Deadline::after(task.timeout()), ..Self::new(task) }
    }

    /// Makes the search give up once its patience is spent.
    pub(crate) fn with_patience(self, patience: Patience) -> Self {
        Self { patience, ..self }
    }

    /// Hands each solution to `sink` as it is found. `Break` ends the search as the solution limit would.
    pub fn streaming(self, sink: &'a mut dyn FnMut(&[u8]) -> ControlFlow<()>) -> Self {
        Self { sink: Some(sink), ..self }
    }

    /// Shows each step to `observer`.
    pub fn observed(self, observer: &'a mut dyn Observer) -> Self {
        Self { observer: Some(observer), ..self }
    }

    /// Makes the sentences of the search write each digit as `spell` does.
    pub(crate) fn spelling_digits(self, spell: Spell<'a>) -> Self {
        Self { spelling: Some(spell), ..self }
    }

    /// Runs `solver` on `board`, unless it is beyond the solver or its givens clash.
    pub fn solve<S: Solver + ?Sized>(mut self, solver: &S, board: &Board) -> Outcome {
        let start = Instant::now();
        self.deadline = Deadline::counted_from(start, self.task.timeout());
        let ended = self.search(solver, board);
        self.outcome.time = start.elapsed();
        if let Err(Halt { stop, reason, gave_up }) = ended {
            self.outcome.stop = stop;
            self.outcome.gave_up = gave_up;
            if let Some(reason) = reason {
                self.outcome.set_reason(reason.into());
            }
        }
        self.outcome
    }

    fn search<S: Solver + ?Sized>(&mut self, solver: &S, board: &Board) -> Result<(), Halt> {
        let abilities = solver.abilities();
        // A board is refused by the names of its rules before they are lowered, which may take all the time there is.
        abilities.refusal(board, &self.task).map_or(Ok(()), |reason| Err(Halt::unsupported(reason)))?;
        self.lower(board)?;
        match board.clash() {
            Some(_) if abilities.refutes() => return Ok(()),
            Some(clash) => {
                let clash = self.spelling.map_or_else(|| clash.to_string(), |spell| clash.describe(spell));
                return Err(Halt::unsupported(format!("{clash}, and it cannot prove a puzzle unsolvable")));
            }
            None => solver.search(board, self)?,
        }
        if abilities.refutes() || self.outcome.count > 0 {
            Ok(())
        } else {
            Err(Halt::failed(Abilities::VOID_REFUTATION))
        }
    }
}

/// For backends.
impl Run<'_> {
    /// What was asked.
    pub fn task(&self) -> &Task {
        &self.task
    }

    /// Reports a solution. It halts at the solution limit.
    pub fn found(&mut self, grid: &[u8]) -> Result<(), Halt> {
        self.outcome.add_solution(grid, self.task.kept());
        self.emit(|| Event::Solution(grid));
        let enough = self.sink.as_mut().is_some_and(|sink| sink(grid).is_break());
        if enough || self.outcome.count >= self.task.limit().get() {
            return Err(Halt::new(Stop::Limit));
        }
        // Resetting the count to 0 would never let a search that finds solutions quickly read the clock.
        self.steps %= STEPS_PER_CLOCK_CHECK;
        self.step()
    }

    /// Whether the caller still wants to see solutions. After that, a backend may merely [count](Self::counted) them.
    pub(crate) fn wants_grids(&self) -> bool {
        self.is_streaming() || self.outcome.count < self.task.kept() as u64
    }

    pub(crate) fn is_streaming(&self) -> bool {
        self.sink.is_some()
    }

    /// Reports that there are at least so many solutions, those found so far among them. It halts at the solution limit.
    pub(crate) fn counted(&mut self, solutions: u128) -> Result<(), Halt> {
        let limit = self.task.limit().get();
        self.outcome.count = self.outcome.count.max(solutions.min(limit.min(LARGEST_COUNT).into()) as u64);
        if self.outcome.count >= limit {
            Err(Halt::new(Stop::Limit))
        } else if solutions > LARGEST_COUNT.into() {
            Err(Halt::unsupported("it has more than 2^63 solutions; `count` gives their number"))
        } else {
            Ok(())
        }
    }

    /// The board's model, which it builds within the time limit.
    pub(crate) fn lower<'b>(&mut self, board: &'b Board) -> Result<Model<'b>, Halt> {
        let model = board.model_within(self.deadline)?;
        self.has_slow_steps = model.is_heavy();
        Ok(model)
    }

    /// Reports that the search tries `digit` in `cell`, with `untried` alternatives still to come.
    ///
    /// The counter `guesses` counts branch points: each try that leaves an alternative. It halts at the time limit.
    #[inline]
    pub fn guess(&mut self, cell: Cell, digit: u8, untried: usize) -> Result<(), Halt> {
        self.guess_among(None, cell, digit, untried)
    }

    /// The same, where the alternatives are the digit's other places in `house`, if there is one.
    #[inline]
    pub(crate) fn guess_among(
        &mut self,
        house: Option<usize>,
        cell: Cell,
        digit: u8,
        untried: usize,
    ) -> Result<(), Halt> {
        *self.outcome.guesses.get_or_insert(0) += u64::from(untried > 0);
        self.emit(|| Event::Guess { cell, digit, untried, house });
        self.step()
    }

    /// Reports that a digit follows from the rest.
    #[inline]
    pub fn deduce(&mut self, cell: Cell, digit: u8, reason: Reason) {
        self.emit(|| Event::Deduce { cell, digit, reason });
    }

    /// Reports that candidates are struck, for some reason other than a peer holding the digit.
    #[inline]
    pub fn eliminate(&mut self, cell: Cell, digits: Digits, reason: Reason) {
        self.emit(|| Event::Eliminate { cell, digits, reason });
    }

    /// Reports a dead end.
    #[inline]
    pub fn fail(&mut self, cause: Cause) {
        self.emit(|| Event::Fail(cause));
    }

    /// Reports that the latest open guess is undone.
    #[inline]
    pub fn backtrack(&mut self) {
        self.emit(|| Event::Backtrack);
    }

    /// Adds to a counter. Adding 0 says that the solver keeps it.
    pub fn add(&mut self, counter: impl Into<Cow<'static, str>>, amount: u64) {
        self.outcome.add_to(counter.into(), amount);
    }

    /// Sets a counter that an engine keeps as a running total.
    pub(crate) fn set(&mut self, counter: &'static str, total: u64) {
        self.add(counter, total.saturating_sub(self.outcome.counter(counter).unwrap_or(0)));
    }

    /// Does `work`, and counts its time as building a model.
    pub fn building<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = Instant::now();
        let built = work(self);
        self.outcome.add_build_time(start.elapsed());
        built
    }

    /// Does the part of [building](Self::building) that writes a model, as opposed to loading it into an engine. A
    /// user's encoder could have done that instead, so a comparison with one keeps this time apart.
    pub(crate) fn encoding<T>(&mut self, work: impl FnOnce(Deadline) -> T) -> T {
        if !self.task.excludes_encoding {
            return work(self.deadline);
        }
        let start = Instant::now();
        let processor_at_start = processor_time();
        let encoded = work(self.deadline);
        let processor = processor_time().saturating_sub(processor_at_start);
        let time = start.elapsed();
        self.outcome.add_encoding_time(time, processor);
        self.deadline = self.deadline.postponed(time);
        encoded
    }

    /// Halts at the time limit. It is cheap enough for an inner loop, since it seldom reads the clock.
    #[inline]
    pub fn step(&mut self) -> Result<(), Halt> {
        self.steps += 1;
        if self.observer_stopped || self.steps.is_multiple_of(STEPS_PER_CLOCK_CHECK) {
            self.check_time()
        } else if self.has_slow_steps && self.deadline.has_passed() {
            Err(Halt::time())
        } else {
            Ok(())
        }
    }

    /// The time until the limit, for an engine that watches the clock itself.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.left()
    }

    /// Halts at the time limit, reading the clock now. It suits a search whose steps are slow.
    pub fn check_time(&self) -> Result<(), Halt> {
        self.deadline.check()?;
        self.check_patience(self.steps)
    }

    /// Halts if the observer has stopped the search, and gives up if `steps` without a solution exceed the patience.
    pub(crate) fn check_patience(&self, steps: u64) -> Result<(), Halt> {
        if self.observer_stopped {
            Err(Halt::time())
        } else if self.patience.is_spent(steps, self.outcome.count) {
            Err(Halt::giving_up())
        } else {
            Ok(())
        }
    }

    pub(crate) fn deadline(&self) -> Deadline {
        self.deadline
    }

    /// The solutions found so far.
    #[cfg(feature = "lp")]
    pub(crate) fn count(&self) -> u64 {
        self.outcome.count
    }

    /// Does work that only an observer needs, and postpones the deadline by the time that it took.
    #[cfg(feature = "lp")]
    pub(crate) fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let start = Instant::now();
        let done = work(self);
        self.deadline = self.deadline.postponed(start.elapsed());
        done
    }

    /// How the caller wants digits to be written in sentences, if it has said.
    pub(crate) fn spelling(&self) -> Option<Spell<'_>> {
        self.spelling
    }

    pub(crate) fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    /// Shows an event to the observer. If there is no observer, the event is never built.
    #[inline]
    pub(crate) fn emit<'e>(&mut self, event: impl FnOnce() -> Event<'e>) {
        if self.observer.is_some() {
            self.show(event());
        }
    }

    #[cold]
    fn show(&mut self, event: Event<'_>) {
        if !self.observer_stopped {
            self.observer_stopped = self.observer.as_mut().is_some_and(|observer| observer.see(event).is_break());
        }
    }
}

/// The processor time that this process has used, or zero where the system does not tell.
fn processor_time() -> Duration {
    #[cfg(not(target_family = "wasm"))]
    return crate::os::own_cpu_time().unwrap_or_default();
    #[cfg(target_family = "wasm")]
    return Duration::ZERO;
}
