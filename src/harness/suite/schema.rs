//! The keys of a suite's TOML file. Values keep their place in the text, so that an error can give its line.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::num::{NonZeroU32, NonZeroUsize};
use std::path::PathBuf;

use serde::Deserialize;
use toml::{Spanned, Value};

use crate::harness::error::Error;
use crate::harness::toml_file::TomlFile;
use crate::results::Seeds;

type Programs = BTreeMap<String, Spanned<String>>;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct SuiteTable {
    pub title: Option<String>,
    pub solvers: Vec<Spanned<String>>,
    pub external: Programs,
    pub batch: Programs,
    #[serde(rename = "external-json")]
    pub external_json: Programs,
    pub dimacs: Programs,
    pub mip: Programs,
    pub minizinc: Programs,
    pub model: Programs,
    pub source: Programs,
    pub library: Programs,
    pub answers: BTreeMap<String, Spanned<AnswerEntry>>,
    pub class: Option<Spanned<PathBuf>>,
    pub unconfined: bool,
    pub languages: Option<Spanned<PathBuf>>,
    pub limit: Option<Spanned<Scalar>>,
    pub timeout: Option<Spanned<Scalar>>,
    pub memory: Option<Spanned<Scalar>>,
    pub throughput: bool,
    pub repeats: Option<NonZeroU32>,
    pub seeds: Seeds,
    pub seed: Option<u64>,
    pub shuffle: Option<bool>,
    pub isomorphs: Option<NonZeroUsize>,
    pub sets: Vec<Spanned<SetTable>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a table that starts with `[[sets]]`")]
pub(super) struct SetTable {
    pub name: Option<String>,
    pub shuffle: Option<bool>,
    pub isomorphs: Option<NonZeroUsize>,
    pub sample: Option<NonZeroUsize>,
    #[serde(rename = "box")]
    pub shape: Option<Spanned<Scalars>>,

    // For a set that is read.
    pub path: Option<Spanned<PathBuf>>,
    pub rules: Option<Spanned<Scalars>>,
    pub alphabet: Option<Spanned<Scalar>>,
    pub column: Option<String>,
    pub strict: bool,
    pub lenient: bool,

    // For a set that is generated.
    pub count: Option<Spanned<NonZeroUsize>>,
    pub size: Option<Spanned<Scalars>>,
    pub givens: Option<Spanned<Scalars>>,
    pub solutions: Option<Spanned<Scalar>>,
}

/// A file of stored answers.
#[derive(Deserialize)]
#[serde(
    untagged,
    deny_unknown_fields,
    expecting = "this takes a path, or a table of `path`, `answer-column` and `match`"
)]
pub(super) enum AnswerEntry {
    Path(PathBuf),
    Table {
        path: PathBuf,
        #[serde(rename = "answer-column")]
        column: Option<String>,
        #[serde(rename = "match")]
        field: Option<String>,
    },
}

/// A string or a number, as the text that the same flag would take.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Scalar(pub String);

impl TryFrom<Value> for Scalar {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value {
            Value::String(text) => Ok(Self(text)),
            Value::Integer(_) | Value::Float(_) => Ok(Self(value.to_string())),
            other => Err(format!("this takes a string or a number, and no {}", other.type_str())),
        }
    }
}

/// Reads a scalar if it is there. An error gives its line in `file`.
pub(super) fn parse_scalar<T, E: Display>(
    file: &TomlFile,
    value: &Option<Spanned<Scalar>>,
    parse: impl Fn(&str) -> Result<T, E>,
) -> Result<Option<T>, Error> {
    value.as_ref().map(|value| parse(&value.get_ref().0).map_err(|cause| file.fault(value, cause))).transpose()
}

/// One scalar, or a list of them.
#[derive(Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Scalars(pub Vec<Scalar>);

impl TryFrom<Value> for Scalars {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match value {
            Value::Array(values) => values.into_iter().map(Scalar::try_from).collect::<Result<_, _>>().map(Self),
            one => Ok(Self(vec![Scalar::try_from(one)?])),
        }
    }
}
