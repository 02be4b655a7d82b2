//! The syntax of a solver's name, or *spec*: `name[:option=value]...`. In a list, `option=a/b/c` is a *sweep*.

use super::UnknownSolver;

/// The most solvers that the sweeps of one list may make. Each is a process, and a row of every table.
const MOST_SWEPT: usize = 200;

/// A spec's solver, and each of its options with the value.
pub(crate) fn split_spec(spec: &str) -> (&str, Vec<(&str, &str)>) {
    let mut parts = spec.split(':');
    let name = parts.next().unwrap_or_default();
    (name, parts.map(|part| part.split_once('=').unwrap_or((part, ""))).collect())
}

/// Whether a spec gives some option several values.
pub(super) fn is_sweep(spec: &str) -> bool {
    size_of_sweep(spec) > 1
}

/// The specs, with each sweep replaced by a spec for each combination of its values. The last option changes fastest.
pub(crate) fn expand_sweeps<'a>(specs: impl IntoIterator<Item = &'a str>) -> Result<Vec<String>, UnknownSolver> {
    let mut expanded = Vec::new();
    let mut swept = 0usize;
    for spec in specs {
        if !is_sweep(spec) {
            expanded.push(spec.to_owned());
            continue;
        }
        swept = swept.saturating_add(size_of_sweep(spec));
        if swept > MOST_SWEPT {
            let name = split_spec(spec).0.escape_debug();
            return Err(UnknownSolver(format!(
                "the sweep of `{name}` brings the run to over {MOST_SWEPT} swept solvers; leave out some values"
            )));
        }
        expanded.extend(combinations(spec));
    }
    Ok(expanded)
}

fn size_of_sweep(spec: &str) -> usize {
    split_spec(spec).1.iter().fold(1, |size, (_, values)| size.saturating_mul(values.split('/').count()))
}

fn combinations(spec: &str) -> Vec<String> {
    let (name, options) = split_spec(spec);
    let mut specs = vec![name.to_owned()];
    for (option, values) in options {
        for start in std::mem::take(&mut specs) {
            specs.extend(values.split('/').map(|value| format!("{start}:{option}={}", value.trim())));
        }
    }
    specs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_makes_a_spec_for_each_combination() {
        let specs = expand_sweeps(["naive", "a:x=1/2:y=on:z=p/q"]).unwrap();
        assert_eq!(specs, ["naive", "a:x=1:y=on:z=p", "a:x=1:y=on:z=q", "a:x=2:y=on:z=p", "a:x=2:y=on:z=q"]);
    }

    #[test]
    fn the_sweeps_of_a_list_make_200_solvers_at_most() {
        let ten = "0/1/2/3/4/5/6/7/8/9";
        let hundred = format!("a:x={ten}:y={ten}");
        assert_eq!(expand_sweeps([&*hundred, &hundred, "b"]).unwrap().len(), 201);
        assert!(expand_sweeps([&*hundred, &hundred, "b:x=1/2"]).is_err());
        assert!(expand_sweeps([&*format!("a{}", format!(":x={ten}").repeat(50))]).is_err());
    }
}
