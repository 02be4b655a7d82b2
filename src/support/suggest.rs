//! Suggests the nearest known name for a mistyped one: "did you mean `sat`?".

/// The end of a message about an unknown name: the nearest known one, or else the whole list.
pub(crate) fn hint<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(typed, known.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("the choices are {}", known.join(", ")),
    }
}

/// The known name that is most like the typed one, if any is close.
pub(crate) fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let distance = |name: &str| strsim::damerau_levenshtein(&typed.to_lowercase(), &name.to_lowercase());
    let close = |name: &&str| distance(name) <= (name.len() / 3).max(1) || typed.len() > 2 && name.starts_with(typed);
    known.into_iter().filter(close).min_by_key(|name| distance(name))
}

/// The value that has this name, or an error with a hint.
pub(crate) fn choose<T: Copy>(typed: &str, named: &[(&str, T)]) -> Result<T, String> {
    let found = named.iter().find(|(name, _)| *name == typed).map(|&(_, value)| value);
    found.ok_or_else(|| {
        format!("`{}` is not a choice; {}", typed.escape_debug(), hint(typed, named.iter().map(|named| named.0)))
    })
}

#[cfg(test)]
mod tests {
    use super::hint;

    #[test]
    fn a_near_name_is_offered_and_a_far_one_gets_the_list() {
        assert_eq!(hint("stat", ["naive", "sat"]), "did you mean `sat`?");
        assert_eq!(hint("cand", ["candidates", "sat"]), "did you mean `candidates`?");
        assert_eq!(hint("oracle", ["naive", "sat"]), "the choices are naive, sat");
    }
}
