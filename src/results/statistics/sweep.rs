//! Sweeps: the solvers of a run that differ only in the values of their options, and an honest figure for the best.
//!
//! The best of many settings is also the luckiest, so its PAR-2 on the puzzles that chose it flatters it. The held-out
//! figure splits the puzzles in two, lets one half choose, and times the choice on the other half.

use std::collections::BTreeMap;

use serde::Serialize;

use super::ranking::Ranking;
use super::scores::Scores;
use crate::registry::split_spec;
use crate::support::random::Random;

/// One split of the puzzles is itself a matter of luck, so the held-out figure is the mean over this many.
const SPLITS: usize = 20;

#[derive(Debug, Clone, Serialize)]
pub(crate) struct Sweep {
    /// The solver's name, with the options that all the settings share.
    pub name: String,
    /// The options that vary.
    pub options: Vec<SweptOption>,
    pub settings: Vec<Setting>,
    /// How many puzzles the figures rest on: those of the common ground that any setting takes.
    pub puzzles: usize,
    /// The solver with the lowest PAR-2, and that PAR-2.
    pub best: Option<String>,
    pub par2_seconds: Option<f64>,
    /// The PAR-2 of the best setting, where other puzzles choose it than those that time it.
    pub held_out_par2_seconds: Option<f64>,
}

#[derive(Debug, Clone, Serialize)]
pub(crate) struct SweptOption {
    pub name: String,
    /// Numbers are in rising order, and words in the order of the run.
    pub values: Vec<String>,
}

/// One solver of a sweep.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Setting {
    pub solver: String,
    /// Its value of each option that varies.
    pub values: Vec<String>,
    /// It has none if it was ever wrong.
    pub par2_seconds: Option<f64>,
}

/// The settings that differ only in one option.
pub(crate) struct SweepLine<'a> {
    /// Their values of the other options, with commas between.
    pub name: String,
    /// The setting for each value of that option, if the run has it.
    pub settings: Vec<Option<&'a Setting>>,
}

/// A solver's position in the run, and its options with their values.
type Member<'a> = (usize, Vec<(&'a str, &'a str)>);

impl SweptOption {
    /// Its values, if all are numbers.
    pub(crate) fn numbers(&self) -> Option<Vec<f64>> {
        self.values.iter().map(|value| value.parse().ok().filter(|number: &f64| number.is_finite())).collect()
    }

    fn new(name: &str, used: impl Iterator<Item = String>) -> Self {
        let mut option = Self { name: name.to_owned(), values: Vec::new() };
        for value in used {
            if !option.values.contains(&value) {
                option.values.push(value);
            }
        }
        if let Some(numbers) = option.numbers() {
            let mut values: Vec<(f64, String)> = numbers.into_iter().zip(option.values).collect();
            values.sort_by(|a, b| a.0.total_cmp(&b.0));
            option.values = values.into_iter().map(|(_, value)| value).collect();
        }
        option
    }
}

impl Sweep {
    /// The sweeps of a run. They show in the solvers' names, however those were entered.
    pub(super) fn all(scores: &Scores, ranking: &Ranking) -> Vec<Self> {
        let mut families = BTreeMap::<(&str, Vec<&str>), Vec<Member>>::new();
        // A second copy of a solver, such as `sat#2`, is a control and no further setting.
        for (solver, entrant) in
            scores.header().solvers.iter().enumerate().filter(|(_, entrant)| !entrant.name.contains('#'))
        {
            let (name, options) = split_spec(&entrant.name);
            let option_names = options.iter().map(|&(option, _)| option).collect();
            families.entry((name, option_names)).or_default().push((solver, options));
        }
        families.retain(|_, members| members.len() > 1);
        let sweeps = families.iter().map(|(&(name, _), members)| Self::new(scores, ranking, name, members));
        sweeps.filter(|sweep| !sweep.options.is_empty() && sweep.best.is_some()).collect()
    }

    fn new(scores: &Scores, ranking: &Ranking, solver_name: &str, members: &[Member]) -> Self {
        let mut name = solver_name.to_owned();
        let mut options = Vec::new();
        let mut varying = Vec::new();
        for (index, &(option_name, first_value)) in members[0].1.iter().enumerate() {
            let option = SweptOption::new(option_name, members.iter().map(|(_, typed)| typed[index].1.to_owned()));
            if option.values.len() > 1 {
                options.push(option);
                varying.push(index);
            } else {
                name += &format!(":{option_name}={first_value}");
            }
        }

        let is_taken = |&row: &usize| members.iter().any(|&(solver, _)| scores.covers(solver, row));
        let rows: Vec<usize> = ranking.common_rows.iter().copied().filter(is_taken).collect();
        let costs: Vec<Option<Vec<f64>>> =
            members.iter().map(|&(solver, _)| costs_by_base(scores, solver, &rows)).collect();
        let setting = |((solver, typed), costs): (&Member, &Option<Vec<f64>>)| Setting {
            solver: ranking.solvers[*solver].name.clone(),
            values: varying.iter().map(|&index| typed[index].1.to_owned()).collect(),
            par2_seconds: costs.as_ref().map(|costs| costs.iter().sum::<f64>() / rows.len() as f64),
        };
        let settings: Vec<Setting> = members.iter().zip(&costs).map(setting).collect();
        let scored = settings.iter().filter_map(|setting| Some((setting.solver.clone(), setting.par2_seconds?)));
        let (best, par2_seconds) = scored.min_by(|a, b| a.1.total_cmp(&b.1)).unzip();
        let held_out = held_out_cost(&costs.into_iter().flatten().collect::<Vec<_>>(), scores.header().seed);
        let held_out_par2_seconds = held_out.map(|total| total / rows.len() as f64);
        Self { name, options, settings, puzzles: rows.len(), best, par2_seconds, held_out_par2_seconds }
    }

    /// The settings in lines along one option: a line for each combination of the other options' values.
    pub(crate) fn lines_along(&self, along: usize) -> Vec<SweepLine<'_>> {
        let others: Vec<usize> = (0..self.options.len()).filter(|&option| option != along).collect();
        let mut lines = BTreeMap::new();
        for setting in &self.settings {
            let position = |option: usize| {
                self.options[option].values.iter().position(|value| *value == setting.values[option]).unwrap_or(0)
            };
            let key: Vec<usize> = others.iter().map(|&option| position(option)).collect();
            let line = lines.entry(key).or_insert_with(|| SweepLine {
                name: others.iter().map(|&option| setting.values[option].as_str()).collect::<Vec<_>>().join(", "),
                settings: vec![None; self.options[along].values.len()],
            });
            line.settings[position(along)] = Some(setting);
        }
        lines.into_values().collect()
    }

    /// The names of the options that tell the lines along one option apart, with commas between.
    pub(crate) fn options_across(&self, along: usize) -> String {
        let others = self.options.iter().enumerate().filter(|&(option, _)| option != along);
        others.map(|(_, option)| option.name.as_str()).collect::<Vec<_>>().join(", ")
    }
}

/// A solver's PAR-2 cost on each base puzzle, unless it was wrong, has not run, or has a cost without bound.
fn costs_by_base(scores: &Scores, solver: usize, rows: &[usize]) -> Option<Vec<f64>> {
    let mut costs = BTreeMap::<usize, f64>::new();
    for &row in rows {
        let cost = scores.columns[solver][row]?.cost(scores.header().timeout_seconds);
        *costs.entry(scores.puzzles[row].base).or_default() += cost;
    }
    let is_sound = !scores.disqualified[solver] && !costs.is_empty() && costs.values().all(|cost| cost.is_finite());
    is_sound.then(|| costs.into_values().collect())
}

/// The total cost if each half of the base puzzles gets the setting that is best on the other half.
fn held_out_cost(costs: &[Vec<f64>], seed: u64) -> Option<f64> {
    let bases = costs.first().map(Vec::len).filter(|&bases| bases >= 2)?;
    let total = |costs: &[f64], half: &[usize]| half.iter().map(|&base| costs[base]).sum::<f64>();
    let mut random = Random::new(seed);
    let mut sum = 0.0;
    for _ in 0..SPLITS {
        let order = random.permutation(bases);
        let (one, other) = order.split_at(bases / 2);
        let totals: Vec<[f64; 2]> = costs.iter().map(|costs| [total(costs, one), total(costs, other)]).collect();
        for (choosing, held_out) in [(0, 1), (1, 0)] {
            sum += totals.iter().min_by(|a, b| a[choosing].total_cmp(&b[choosing]))?[held_out];
        }
    }
    Some(sum / SPLITS as f64)
}
