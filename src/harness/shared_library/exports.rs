//! Finds the solver's function in a source, so that its author need not name it.

use std::collections::BTreeSet;

use super::address::is_in_symbol;

/// For each parameter, words of which one is in its type, in C or in Rust.
const PARAMETERS: [&[&str]; 5] =
    [&["char", "u8", "i8"], &["size"], &["32", "unsigned", "uint"], &["char", "u8", "i8"], &["size"]];

/// The one function in a C, C++ or Rust source that has a solver's parameters and is not private to the file.
pub(in crate::harness) fn exported_function(source: &str) -> Option<&str> {
    let names: BTreeSet<&str> =
        source.match_indices('(').filter_map(|(at, _)| solver_declared(&source[..at], &source[at + 1..])).collect();
    names.first().copied().filter(|_| names.len() == 1)
}

/// The function's name, if the text before and after an opening bracket declares a solver.
fn solver_declared<'a>(before: &'a str, after: &str) -> Option<&'a str> {
    let parameters = after[..after.find(['(', ')'])?].trim_end().trim_end_matches(',');
    let parameters: Vec<&str> = parameters.split(',').collect();
    let is_typed = |(parameter, words): (&&str, &[&str])| words.iter().any(|word| parameter.contains(word));
    if parameters.len() != PARAMETERS.len() || !parameters.iter().zip(PARAMETERS).all(is_typed) {
        return None;
    }
    let line = before.trim_end().lines().next_back()?.trim_start();
    let is_passed_over = ["static ", "fn ", "//", "/*", "*"].iter().any(|start| line.starts_with(start));
    line.rsplit(|character| !is_in_symbol(character)).next().filter(|name| !name.is_empty() && !is_passed_over)
}

#[cfg(test)]
mod tests {
    use super::*;

    const C: &str = "(const char *puzzle, size_t limit, uint32_t flags,\n char *solution, size_t *guesses)";

    #[test]
    fn the_one_public_function_with_the_signature_is_found() {
        let source =
            format!("// size_t f{C}\nstatic size_t inner{C} {{}}\nsize_t solve {C} {{ inner(p, l, f, s, g); }}");
        assert_eq!(exported_function(&source), Some("solve"));
        let rust =
            "pub unsafe extern \"C\" fn mine(\n p: *const c_char, l: usize, _: u32, s: *mut u8, g: *mut usize,\n)";
        assert_eq!(exported_function(rust), Some("mine"));
        assert_eq!(exported_function(&format!("size_t one{C};\nsize_t two{C};")), None);
        assert_eq!(exported_function("int main(void) {}"), None);
    }
}
