//! Restart schedules: how long a search may go on before it starts again.
//!
//! An early wrong guess can trap a search under it for a very long time, though most runs are short: the times have a
//! heavy tail. A search that makes different choices each time does better to give up early and try its luck again
//! (Gomes, Selman and Kautz, 1998). The best cut-off is seldom known, so these schedules try many.

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Restarts {
    Never,
    /// The unit times 1, 1, 2, 1, 1, 2, 4, and so on. Whatever the distribution of the times, that is within a
    /// logarithmic factor of the best fixed cut-off (Luby, Sinclair and Zuckerman, 1993).
    Luby {
        unit: u64,
    },
    /// The unit at first, and `growth` times as much after each restart (Walsh, 1999).
    Geometric {
        unit: u64,
        growth: f64,
    },
}

impl Restarts {
    /// How many steps the search may take, after so many restarts.
    pub(crate) fn cut_off(self, restarts: u64) -> u64 {
        match self {
            Self::Never => u64::MAX,
            Self::Luby { unit } => unit.saturating_mul(luby(restarts + 1)),
            Self::Geometric { unit, growth } => (unit as f64 * growth.powf(restarts as f64)) as u64,
        }
    }
}

/// Term `n`, from 1, of Luby's sequence. It grows by repeating all its terms so far, and then adding the next power of
/// two.
fn luby(n: u64) -> u64 {
    let power = 1 << n.ilog2();
    if n == 2 * power - 1 { power } else { luby(n - power + 1) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_cut_offs(restarts: Restarts, count: u64) -> Vec<u64> {
        (0..count).map(|done| restarts.cut_off(done)).collect()
    }

    #[test]
    fn the_luby_sequence_starts_as_published() {
        assert_eq!(first_cut_offs(Restarts::Luby { unit: 1 }, 15), [1, 1, 2, 1, 1, 2, 4, 1, 1, 2, 1, 1, 2, 4, 8]);
    }

    #[test]
    fn a_geometric_schedule_grows_by_its_factor_and_never_overflows() {
        let restarts = Restarts::Geometric { unit: 100, growth: 1.5 };
        assert_eq!((first_cut_offs(restarts, 3), restarts.cut_off(10_000)), (vec![100, 150, 225], u64::MAX));
    }
}
