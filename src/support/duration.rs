//! Parses time limits such as `10s`, and formats measured times such as `12.3 ms`.

use std::time::Duration;

/// The longest time limit that is accepted: a year.
pub(crate) const LONGEST: Duration = Duration::from_secs(365 * 24 * 3600);

/// Reads a time limit such as `10s`, `250ms` or `2m`. A bare number is seconds.
pub(crate) fn parse(text: &str) -> Result<Duration, String> {
    let bare = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    match bare.or_else(|| humantime::parse_duration(text).ok()) {
        Some(time) if !time.is_zero() && time <= LONGEST => Ok(time),
        Some(_) => Err(format!("`{text}` is no time limit; it must be above zero and at most a year")),
        None => Err(format!("`{text}` is not a length of time; write it like 10s, 250ms or 2m")),
    }
}

/// Three significant digits and a unit, such as `12.3 ms`.
pub(crate) fn show(seconds: f64) -> String {
    let units = [(1e9, "ns"), (1e6, "µs"), (1e3, "ms")];
    let (scale, unit) = units.into_iter().find(|(scale, _)| seconds * scale < 999.5).unwrap_or((1.0, "s"));
    let value = seconds * scale;
    let decimals = if value < 9.995 {
        2
    } else if value < 99.95 {
        1
    } else {
        0
    };
    format!("{value:.decimals$} {unit}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_read_with_or_without_a_unit() {
        assert_eq!(parse("1.5"), Ok(Duration::from_millis(1500)));
        assert_eq!(parse("0.25s"), Ok(Duration::from_millis(250)));
        assert!(["0", "0s", "-1", "nan", "soon", "1e30", "400days"].iter().all(|text| parse(text).is_err()));
    }

    #[test]
    fn times_show_three_digits() {
        assert_eq!([4.2e-7, 0.012_34, 0.999_9, 125.0].map(show), ["420 ns", "12.3 ms", "1.00 s", "125 s"]);
    }
}
