//! The option `--array` of `sbatch`. We choose its tasks, and the user may add a throttle such as `%4`.

use std::ffi::OsString;

/// The user's options, with any `--array` of theirs replaced by one for `tasks`, which must be in rising order. The
/// user's throttle is kept.
///
/// `inherited` is the variable `SBATCH_ARRAY_INX`, which an option overrides.
pub(super) fn with_array(options: &[OsString], inherited: Option<String>, tasks: &[usize]) -> Vec<OsString> {
    let mut kept = Vec::new();
    let mut users_array = inherited;
    let mut options = options.iter();
    while let Some(option) = options.next() {
        let text = option.to_string_lossy();
        // `sbatch` accepts an abbreviation of a long option, such as `--arr`.
        let is_array_option = |name: &str| name.starts_with("--ar") && "--array".starts_with(name);
        if is_array_option(&text) || text == "-a" {
            users_array = options.next().map(|value| value.to_string_lossy().into());
        } else if text.split_once('=').is_some_and(|(name, _)| is_array_option(name)) || text.starts_with("-a") {
            users_array = Some(text.into());
        } else {
            kept.push(option.clone());
        }
    }
    let throttle = users_array.as_deref().and_then(|array| Some(&array[array.find('%')?..])).unwrap_or_default();
    kept.push(format!("--array={}{throttle}", ranges(tasks)).into());
    kept
}

/// Writes rising numbers as ranges, such as `1-3,7`.
fn ranges(numbers: &[usize]) -> String {
    let range = |run: &[usize]| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    };
    numbers.chunk_by(|a, b| a + 1 == *b).map(range).collect::<Vec<_>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(given: &str, inherited: Option<&str>) -> OsString {
        let given: Vec<OsString> = given.split(' ').map(OsString::from).collect();
        with_array(&given, inherited.map(String::from), &[1, 2, 3, 7, 9, 10]).join(" ".as_ref())
    }

    #[test]
    fn runs_of_shards_become_ranges() {
        assert_eq!(options("--exclusive", None), "--exclusive --array=1-3,7,9-10");
    }

    #[test]
    fn a_throttle_is_kept_however_it_is_written() {
        for array in ["--array=%4", "--arr=%4", "--array=1-40%4", "--array 0-9%4", "-a 1-3%4", "-a%4"] {
            assert_eq!(options(&format!("{array} -pshort"), Some("1-2%9")), "-pshort --array=1-3,7,9-10%4");
        }
        assert_eq!(options("-pshort", Some("1-2%9")), "-pshort --array=1-3,7,9-10%9");
    }
}
