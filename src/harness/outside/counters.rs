//! The limits on the counters, such as `guesses`, that an outside program reports.

pub(super) const MOST_COUNTERS: usize = 32;
const LONGEST_NAME: usize = 40;

/// Whether a name is short and plain enough to head a column.
pub(super) fn is_counter_name(name: &str) -> bool {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_-".contains(&byte);
    (1..=LONGEST_NAME).contains(&name.len()) && name.bytes().all(is_plain)
}
