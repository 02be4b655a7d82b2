//! The options of a solver, such as `encoding=minimal`: how a backend declares them, and how typed ones are checked.

use crate::backends::with_implied_sums::WithImpliedSums;
use crate::solver::Solver;
use crate::suggest::hint;

/// An option that a backend offers only once another option has a certain value.
pub(crate) struct DependentOption {
    pub(crate) name: &'static str,
    /// The default first.
    pub(crate) values: Vec<&'static str>,
    /// The setting that it needs, such as `engine=textbook`.
    pub(crate) needs: String,
}

/// The options that a user typed, and those that the backend asked about.
#[derive(Default)]
pub(super) struct Options<'a> {
    /// Each typed option with its value.
    pub(super) typed: Vec<(&'a str, &'a str)>,
    /// Each declared option with its values.
    pub(super) offered: Vec<(&'static str, Vec<&'static str>)>,
}

impl Options<'_> {
    /// The value that the user chose for an option, or else the first. Asking is what declares the option.
    pub(super) fn choose<T: Copy>(&mut self, option: &'static str, values: &[(&'static str, T)]) -> T {
        self.offered.push((option, values.iter().map(|&(name, _)| name).collect()));
        let typed = values.iter().find(|&&(name, _)| self.typed.contains(&(option, name)));
        let &(_, value) = typed.unwrap_or(&values[0]);
        value
    }

    /// Declares the option `implied`. If it is on, the solver is wrapped so that it gets each board with its implied
    /// sums.
    pub(super) fn offer_implied(&mut self, solver: impl Solver + 'static) -> Box<dyn Solver> {
        if self.choose_implied() { Box::new(WithImpliedSums(Box::new(solver))) } else { Box::new(solver) }
    }

    /// Declares the option `implied`, and says whether it is on.
    pub(super) fn choose_implied(&mut self) -> bool {
        self.choose("implied", &[("off", false), ("on", true)])
    }

    /// What is wrong with the typed options of the backend named `solver`, if anything.
    pub(super) fn fault(&self, solver: &str, dependents: impl Fn() -> Vec<DependentOption>) -> Option<String> {
        if self.offered.is_empty() && !self.typed.is_empty() {
            return Some(format!("`{solver}` takes no options"));
        }
        for (index, &(option, value)) in self.typed.iter().enumerate() {
            let Some((_, values)) = self.offered.iter().find(|(name, _)| *name == option) else {
                if let Some(dependent) = dependents().iter().find(|dependent| dependent.name == option) {
                    return Some(format!("`{solver}:{option}` needs `{}`", dependent.needs));
                }
                let known = self.offered.iter().map(|&(name, _)| name);
                return Some(format!("`{solver}` has no option `{option}`; {}", hint(option, known)));
            };
            if !values.contains(&value) {
                return Some(format!(
                    "`{solver}:{option}` cannot be `{value}`; {}",
                    hint(value, values.iter().copied())
                ));
            }
            if self.typed[..index].iter().any(|&(earlier, _)| earlier == option) {
                return Some(format!("`{solver}` is given its option `{option}` twice"));
            }
        }
        None
    }
}
