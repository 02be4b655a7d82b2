//! Parses a flag whose value is one of a list of names.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::support::suggest;

/// A parser that gives the value beside the name, and lists the names in the help.
pub(super) fn one_of<T: Copy + Send + Sync>(named: &'static [(&str, T)]) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(named.iter().map(|&(name, _)| name)).try_map(|name| suggest::choose(&name, named))
}
