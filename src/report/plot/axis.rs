//! A plot's axis: it chooses the ticks, and says where a value lies along it.

use crate::results::ClockKind;
use crate::support::duration;
use crate::support::words::{figure, grouped};

/// An axis has about this many steps between labelled ticks, at most.
const MOST_STEPS: usize = 8;

#[derive(Debug, Clone)]
pub(super) struct Axis {
    pub label: String,
    /// The values of the ticks in rising order, each with its label.
    pub ticks: Vec<(f64, String)>,
    low: f64,
    high: f64,
    logarithmic: bool,
}

impl Axis {
    /// A linear scale over `low..=high`, widened to round numbers.
    pub(super) fn linear(label: &str, low: f64, high: f64) -> Self {
        Self::even(label, low, high, -9, "")
    }

    /// A linear scale with ticks at whole numbers only.
    pub(super) fn whole(label: &str, low: f64, high: f64, unit: &str) -> Self {
        Self::even(label, low, high.max(low + 1.0), 0, unit)
    }

    /// A linear scale whose step between ticks is at least 10 to the power `finest_power`.
    fn even(label: &str, low: f64, high: f64, finest_power: i32, unit: &str) -> Self {
        let fits = |step: &f64| (high - low) / step <= MOST_STEPS as f64;
        let step = round_numbers(finest_power, &[1.0, 2.0, 5.0]).find(fits).unwrap_or(high - low);
        let decimals = (-step.log10() - 1e-9).ceil().max(0.0) as usize;
        let first = (low / step).floor() as i64;
        let last = ((high / step).ceil() as i64).max(first + 1);
        // All the labels of an axis are in one style, which its largest tick decides.
        let show = |tick: f64| {
            if decimals > 0 || tick < 0.0 {
                format!("{tick:.decimals$}")
            } else if last as f64 * step < 1e4 {
                grouped(tick as u64)
            } else {
                short(tick)
            }
        };
        let ticks = (first..=last).map(|tick| tick as f64 * step);
        Self::through(label, ticks.map(|tick| (tick, show(tick) + unit)).collect(), false)
    }

    /// A logarithmic scale that holds every value, from one round number to another.
    pub(super) fn logarithmic(label: &str, values: impl Iterator<Item = f64>, show: fn(f64) -> String) -> Self {
        let (low, high) = values.fold((f64::MAX, 0.0_f64), |(low, high), value| (low.min(value), high.max(value)));
        let (low, high) = if low <= high { (low, high.max(low * 1.01)) } else { (1.0, 10.0) };
        let steps: &[f64] = if high / low <= 50.0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let round: Vec<f64> = round_numbers(-12, steps).collect();
        // The factor 1.000_001 lets a value count as a round number despite a rounding error.
        let first = round.partition_point(|&tick| tick <= low * 1.000_001).saturating_sub(1);
        let last = round.partition_point(|&tick| tick * 1.000_001 < high).clamp(first + 1, round.len() - 1);
        let stride = (last - first).div_ceil(MOST_STEPS);
        let tick = |index: usize| {
            (round[index], if (index - first).is_multiple_of(stride) { show(round[index]) } else { String::new() })
        };
        Self::through(label, (first..=last).map(tick).collect(), true)
    }

    /// A scale that suits these rising numbers, if there are two or more. It is logarithmic if the last is at least
    /// `logarithmic_range` times the first.
    pub(super) fn of_numbers(label: &str, numbers: &[f64], logarithmic_range: f64) -> Option<Self> {
        let &[low, .., high] = numbers else { return None };
        Some(if low >= 1e-9 && high / low >= logarithmic_range {
            Self::logarithmic(label, numbers.iter().copied(), short)
        } else if numbers.iter().all(|number| number.fract() == 0.0) && low >= 0.0 {
            Self::whole(label, low, high, "")
        } else {
            Self::linear(label, low, high)
        })
    }

    pub(super) fn time(label: &str, seconds: impl Iterator<Item = f64>) -> Self {
        // A tick reads `1 ms`, and not `1.00 ms`.
        Self::logarithmic(label, seconds, |seconds| duration::show(seconds).replace(".00 ", " ").replace(".0 ", " "))
    }

    /// A scale of time whose label says whether it is processor time.
    pub(super) fn time_of_a_puzzle(clock: ClockKind, seconds: impl Iterator<Item = f64>) -> Self {
        match clock {
            ClockKind::Wall => Self::time("time for one puzzle", seconds),
            ClockKind::Processor => Self::time("processor time for one puzzle", seconds),
        }
    }

    /// A scale from the first of these ticks to the last.
    pub(super) fn through(label: &str, ticks: Vec<(f64, String)>, logarithmic: bool) -> Self {
        let low = ticks[0].0;
        let high = ticks[ticks.len() - 1].0;
        Self { label: label.to_owned(), ticks, low, high, logarithmic }
    }

    pub(super) fn low(&self) -> f64 {
        self.low
    }

    pub(super) fn high(&self) -> f64 {
        self.high
    }

    /// How far along the axis a value lies, from 0 to 1.
    pub(super) fn share(&self, value: f64) -> f64 {
        let scale = |value: f64| if self.logarithmic { value.ln() } else { value };
        ((scale(value) - scale(self.low)) / (scale(self.high) - scale(self.low))).clamp(0.0, 1.0)
    }
}

/// Each of `steps` times each power of ten from `first_power` up, such as 1, 2, 5, 10, 20, 50.
fn round_numbers(first_power: i32, steps: &[f64]) -> impl Iterator<Item = f64> {
    (first_power..=20).flat_map(move |power| steps.iter().map(move |step| step * 10f64.powi(power)))
}

/// A round number in few characters: `500`, `20k`, `1.5M`.
pub(super) fn short(value: f64) -> String {
    match value {
        1e6.. => format!("{}M", value / 1e6),
        1e3.. => format!("{}k", value / 1e3),
        _ if value.fract() == 0.0 => grouped(value as u64),
        _ => figure(value),
    }
}
