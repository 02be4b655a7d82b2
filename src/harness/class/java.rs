//! Finds the public class and the main class of a Java source, which are needed to build and run it.
//!
//! Java wants a file to be named for its public class, and is started by the name of a class. But a file that is handed
//! in is named for its student.

/// The top-level declarations of a source.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Outline {
    pub public_class: Option<String>,
    /// The class that has the method `main`, with its package.
    pub main_class: Option<String>,
}

impl Outline {
    pub(super) fn of(source: &str) -> Self {
        let code = without_comments_and_strings(source).replace('{', " { ").replace('}', " } ");
        let is_separator = |symbol: char| symbol.is_whitespace() || ";(<".contains(symbol);
        let words: Vec<&str> = code.split(is_separator).filter(|word| !word.is_empty()).collect();

        let mut outline = Self::default();
        let mut package = String::new();
        let mut class = "";
        let mut depth = 0;
        let mut is_public = false;
        for pair in words.windows(2) {
            match (depth, pair[0], pair[1]) {
                (_, "{", _) => depth += 1,
                (_, "}", _) => depth -= 1,
                (0, "package", name) => package = format!("{name}."),
                (0, "public", _) => is_public = true,
                (0, "class" | "interface" | "enum" | "record", name) => {
                    class = name;
                    if std::mem::take(&mut is_public) {
                        outline.public_class = Some(name.into());
                    }
                }
                (1, "void", "main") if outline.main_class.is_none() => {
                    outline.main_class = Some(format!("{package}{class}"));
                }
                _ => {}
            }
        }
        outline
    }
}

fn without_comments_and_strings(mut source: &str) -> String {
    const DELIMITERS: [(&str, &str); 5] = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
    let mut code = String::new();
    while let Some(symbol) = source.chars().next() {
        let Some((opening, closing)) = DELIMITERS.into_iter().find(|(opening, _)| source.starts_with(opening)) else {
            code.push(symbol);
            source = &source[symbol.len_utf8()..];
            continue;
        };
        let mut inside = source[opening.len()..].chars();
        while !inside.as_str().starts_with(closing)
            && let Some(symbol) = inside.next()
        {
            // Only strings and characters have escapes, and only they open and close with the same delimiter.
            if symbol == '\\' && opening == closing {
                inside.next();
            }
        }
        source = inside.as_str().strip_prefix(closing).unwrap_or_default();
        code.push(' ');
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_classes_are_found_among_comments_strings_and_other_classes() {
        let source = r#"
            package cs.hw1; // public class Old {
            class Grid<T>{ char open = '{'; String text = "\" void main( }"; public class Inner {} }
            /* void main */ public final class Sudoku{ public static void main(String[] words) {} }"#;
        let expected = Outline { public_class: Some("Sudoku".into()), main_class: Some("cs.hw1.Sudoku".into()) };
        assert_eq!(Outline::of(source), expected);
        assert_eq!(Outline::of("class Unfinished { /* \"é"), Outline::default());
    }
}
