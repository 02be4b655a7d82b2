//! Where a solver's function is, as the user writes it: `PATH:SYMBOL`, or `PATH:SYMBOL:CONFIGURATION`.

use std::fmt;
use std::str::FromStr;

#[derive(Debug, Clone, PartialEq)]
pub(in crate::harness) struct FunctionAddress {
    /// A shared library, or a source that is built into one.
    pub path: String,
    pub symbol: String,
    /// The function's third argument, by which one library may offer several solvers.
    pub configuration: u32,
}

impl FromStr for FunctionAddress {
    type Err = String;

    /// It reads from the end, since a path may itself hold a colon.
    fn from_str(text: &str) -> Result<Self, String> {
        let configured = text.rsplit_once(':').and_then(|(rest, number)| Some((rest, number.parse().ok()?)));
        let (rest, configuration) = configured.unwrap_or((text, 0));
        match rest.rsplit_once(':') {
            Some((path, symbol)) if !path.is_empty() && is_symbol(symbol) => {
                Ok(Self { path: path.into(), symbol: symbol.into(), configuration })
            }
            _ => Err("name the file and then its function, as in libmine.so:solve".into()),
        }
    }
}

impl fmt::Display for FunctionAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.path, self.symbol)?;
        if self.configuration == 0 { Ok(()) } else { write!(f, ":{}", self.configuration) }
    }
}

pub(super) fn is_in_symbol(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn is_symbol(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_in_symbol)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_may_hold_colons_and_a_configuration_may_follow() {
        for (text, path, configuration) in [("a.so:f", "a.so", 0), (r"C:\a:b.dll:f:3", r"C:\a:b.dll", 3)] {
            let address: FunctionAddress = text.parse().unwrap();
            assert_eq!(address, FunctionAddress { path: path.into(), symbol: "f".into(), configuration });
            assert_eq!(address.to_string(), text);
        }
        for text in ["a.so", "a.so:", ":f", "a.so:3", "a.so:f:99999999999", r"C:\a.dll"] {
            assert!(text.parse::<FunctionAddress>().is_err(), "{text}");
        }
    }
}
