//! Parses the memory limit, and holds a solver to it.
//!
//! The limit is on resident memory, and we poll it rather than have the system impose it. A cap on address space would
//! stop runtimes such as Java's, which reserve far more than they use.

use super::worker_protocol::Conditions;
use crate::results::Record;
use crate::solver::Stop;

/// Reads a size such as `512MB` or `2GiB`.
pub(crate) fn parse(text: &str) -> Result<u64, String> {
    let (number, unit) = text.trim().split_at(text.trim().find(char::is_alphabetic).unwrap_or(text.trim().len()));
    let scale = match unit.to_ascii_lowercase().as_str() {
        "kb" => Some(1e3),
        "mb" => Some(1e6),
        "gb" => Some(1e9),
        "tb" => Some(1e12),
        "k" | "kib" => Some(1024f64),
        "m" | "mib" => Some(1024f64.powi(2)),
        "g" | "gib" => Some(1024f64.powi(3)),
        "t" | "tib" => Some(1024f64.powi(4)),
        _ => None,
    };
    match number.trim().parse::<f64>().ok().zip(scale) {
        Some((number, scale)) if number * scale >= 1.0 => Ok((number * scale) as u64),
        _ => Err(format!("`{text}` is not an amount of memory; write it like 512MB or 2GiB")),
    }
}

pub(super) fn is_over(peak: Option<u64>, conditions: &Conditions) -> bool {
    peak.zip(conditions.memory_bytes).is_some_and(|(peak, limit)| peak > limit)
}

/// Marks a record as having exceeded the memory limit. A wrong grid in it is still reported.
pub(super) fn out_of_memory(record: Record) -> Record {
    Record { stop: Stop::Failed, out_of_memory: true, reason: Some("it passed the memory limit".into()), ..record }
}

#[cfg(test)]
mod tests {
    use super::parse;

    #[test]
    fn an_amount_of_memory_needs_a_unit() {
        assert_eq!(["512MB", "1.5 GiB", "2g"].map(parse), [Ok(512_000_000), Ok(3 << 29), Ok(2 << 30)]);
        assert!(["512", "0MB", "-1GB", "lots", "", "1é"].iter().all(|text| parse(text).is_err()));
    }
}
