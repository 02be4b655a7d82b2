//! The options of a solver, such as `encoding=minimal`: how a backend declares them, and how typed ones are checked.

use std::fmt;
use std::ops::RangeInclusive;

use crate::backends::with_implied_sums::WithImpliedSums;
use crate::solver::Solver;
use crate::support::suggest::hint;

/// An option that a backend offers.
pub(crate) struct Offer {
    pub(crate) name: &'static str,
    pub(crate) values: Values,
    /// The settings of which it needs one, such as `engine=textbook`. There are none if it is always offered.
    pub(crate) needs: Vec<String>,
}

/// What an option may be set to.
pub(crate) enum Values {
    /// The default comes first.
    Words(Vec<&'static str>),
    Numbers(Numbers),
}

#[derive(Clone)]
pub(crate) struct Numbers {
    pub(crate) default: f64,
    pub(crate) range: RangeInclusive<f64>,
    pub(crate) are_whole: bool,
}

impl Numbers {
    fn parse(&self, text: &str) -> Option<f64> {
        text.parse()
            .ok()
            .filter(|number: &f64| self.range.contains(number) && (!self.are_whole || number.fract() == 0.0))
    }
}

impl fmt::Display for Numbers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.are_whole { "whole number" } else { "number" };
        write!(f, "a {kind} from {} to {}", self.range.start(), self.range.end())
    }
}

impl Values {
    /// What to tell someone who typed `value`, unless it is one of these.
    fn advice_on(&self, value: &str) -> Option<String> {
        match self {
            Self::Words(words) => (!words.contains(&value)).then(|| hint(value, words.iter().copied())),
            Self::Numbers(numbers) => numbers.parse(value).is_none().then(|| format!("give {numbers}")),
        }
    }
}

/// The options that a user typed, and those that the backend asked about.
#[derive(Default)]
pub(super) struct Options<'a> {
    /// Each typed option with its value.
    pub(super) typed: Vec<(&'a str, &'a str)>,
    pub(super) offered: Vec<Offer>,
}

impl Options<'_> {
    /// The value that the user chose for an option, or else the first. Asking is what declares the option.
    pub(super) fn choose<T: Copy>(&mut self, option: &'static str, values: &[(&'static str, T)]) -> T {
        self.offer(option, Values::Words(values.iter().map(|&(name, _)| name).collect()));
        let typed = values.iter().find(|&&(name, _)| self.typed.contains(&(option, name)));
        let &(_, value) = typed.unwrap_or(&values[0]);
        value
    }

    /// The number that the user gave an option, or else its default.
    pub(super) fn number(&mut self, option: &'static str, default: f64, range: RangeInclusive<f64>) -> f64 {
        self.one_of(option, Numbers { default, range, are_whole: false })
    }

    /// The whole number from 1 to `most` that the user gave an option, or else its default.
    pub(super) fn whole_number(&mut self, option: &'static str, default: u64, most: u64) -> u64 {
        self.one_of(option, Numbers { default: default as f64, range: 1.0..=most as f64, are_whole: true }) as u64
    }

    fn one_of(&mut self, option: &'static str, numbers: Numbers) -> f64 {
        self.offer(option, Values::Numbers(numbers.clone()));
        let typed = self.typed.iter().find(|&&(name, _)| name == option);
        typed.and_then(|&(_, text)| numbers.parse(text)).unwrap_or(numbers.default)
    }

    fn offer(&mut self, name: &'static str, values: Values) {
        self.offered.push(Offer { name, values, needs: Vec::new() });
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

    /// What is wrong with the typed options of the backend named `solver`, if anything. `all_offers` gives its options
    /// under any settings.
    pub(super) fn fault(&self, solver: &str, all_offers: impl Fn() -> Vec<Offer>) -> Option<String> {
        if self.offered.is_empty() && !self.typed.is_empty() {
            return Some(format!("`{solver}` takes no options"));
        }
        let mut unknown = None;
        for (index, &(option, value)) in self.typed.iter().enumerate() {
            let Some(offer) = self.offered.iter().find(|offer| offer.name == option) else {
                // A mistyped value of another option may be why this one is not offered, so that is reported first.
                unknown = unknown.or(Some(option));
                continue;
            };
            if let Some(advice) = offer.values.advice_on(value) {
                return Some(format!("`{solver}:{option}` cannot be `{}`; {advice}", value.escape_debug()));
            }
            if self.typed[..index].iter().any(|&(earlier, _)| earlier == option) {
                return Some(format!("`{solver}` is given its option `{option}` twice"));
            }
        }
        let option = unknown?;
        let offers = all_offers();
        Some(match offers.iter().find(|offer| offer.name == option) {
            Some(offer) => format!("`{solver}:{option}` needs `{}`", offer.needs.join("` or `")),
            None => {
                let hint = hint(option, offers.iter().map(|offer| offer.name));
                format!("`{solver}` has no option `{}`; {hint}", option.escape_debug())
            }
        })
    }
}
