//! Our own JSON form, which holds any board. `docs/puzzles.md` describes it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::f_puzzles_clues::parse_cell;
use crate::board::{Alphabet, Board, Digits, Rule, Shape};
use crate::format::cells::decode;
use crate::format::draft::{Cells, Draft};
use crate::format::fault::Fault;
use crate::format::records::{fields, rule_lists};
use crate::format::rule_names::NamedRules;
use crate::format::tree::{Field, Node, arrays};
use crate::format::{Puzzle, ReadOptions};

const VERSION: u64 = 1;

/// A board as JSON, with what its file stated about it. Its fields can be flattened into a larger object.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct BoardJson {
    #[serde(default)]
    board_version: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(rename = "box")]
    shape: Option<String>,
    givens: Vec<u8>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rules: Vec<Value>,
    /// The candidates of each cell that has lost any.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    marks: BTreeMap<String, Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    alphabet: Option<Alphabet>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Vec<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    /// The extra fields of the puzzle's own file, such as `source` and `rating`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    fields: BTreeMap<String, String>,
}

impl From<&Board> for BoardJson {
    fn from(board: &Board) -> Self {
        let shape = board.shape();
        let marks = board.marks().unwrap_or_default().iter().enumerate().filter(|(_, set)| **set != board.digits());
        Self {
            board_version: VERSION,
            shape: Some(shape.to_string()),
            givens: board.givens().to_vec(),
            rules: board.rules().extra().iter().map(|rule| rule.to_json(shape)).collect(),
            marks: marks.map(|(cell, set)| (shape.cell_name(cell), set.iter().collect())).collect(),
            ..Self::default()
        }
    }
}

impl From<&Puzzle> for BoardJson {
    fn from(Puzzle { board, notes }: &Puzzle) -> Self {
        Self {
            name: notes.name().map(String::from),
            alphabet: Some(notes.alphabet).filter(|&alphabet| alphabet != Alphabet::usual(board.size())),
            solution: notes.solution().map(Vec::from),
            count: notes.count(),
            fields: notes.fields().clone(),
            ..Self::from(board)
        }
    }
}

impl BoardJson {
    /// The fields that a board needs beside its givens. A classic 9x9 board needs none.
    pub(crate) fn setting(board: &Board) -> Map<String, Value> {
        let Some(Value::Object(mut fields)) = (!board.is_plain()).then(|| json!(Self::from(board))) else {
            return Map::new();
        };
        fields.retain(|name, _| ["box", "rules", "marks"].contains(&name.as_str()));
        fields
    }

    /// The board, if the fields make one.
    pub(crate) fn to_board(&self, options: &ReadOptions) -> Result<Board, String> {
        Ok(self.to_puzzle(1, options)?.board)
    }

    pub(crate) fn to_puzzle(&self, line: u64, options: &ReadOptions) -> Result<Puzzle, String> {
        self.draft(line).and_then(|mut draft| draft.build(options, None)).map_err(|fault| fault.to_string())
    }

    fn draft(&self, line: u64) -> Result<Draft, Fault> {
        check_version(self.board_version)?;
        let shape = self.shape.as_deref().map(str::parse::<Shape>).transpose();
        let shape = shape.map_err(|_| Fault::bad_field("box", A_SHAPE))?;
        let (cells, size) = (self.givens.len(), shape.map_or(self.givens.len().isqrt(), Shape::size));
        if size * size != cells {
            return Err(Fault::GivenCount { cells, size });
        }
        let mut draft = Draft { shape, marks: self.marks(size)?, ..Draft::of_digits(line, &self.givens) };
        for rule in &self.rules {
            // A name may stand for several rules, as `diagonal` does.
            let named = rule.as_str().map(|name| Ok(name.parse::<NamedRules>()?.0));
            draft.rules.extend(named.unwrap_or_else(|| Ok(vec![Rule::from_json(rule, size)?])).map_err(Fault::Rule)?);
        }
        // An alphabet fits if it has a symbol for each digit, or if it is numbers, which have no list of symbols.
        let fits = |alphabet: &Alphabet| !(1..size).contains(&alphabet.symbols().len());
        draft.notes.alphabet = self.alphabet.filter(fits).unwrap_or(draft.notes.alphabet);
        draft.solution = self.solution.as_deref().map(|digits| Cells::Digits(digits.into()));
        draft.notes.set_name(self.name.as_deref().unwrap_or_default());
        self.count.into_iter().for_each(|count| draft.notes.set_count(count));
        self.fields.iter().for_each(|(name, text)| draft.notes.set_field(name, text));
        Ok(draft)
    }

    fn marks(&self, size: usize) -> Result<Option<Vec<Digits>>, Fault> {
        let mut marks = Vec::new();
        for (name, digits) in &self.marks {
            if !digits.iter().all(|&digit| Digits::up_to(size.min(Shape::MAX_SIZE)).contains(digit)) {
                return Err(Fault::bad_field(&format!("marks.{name}"), "a list of the board's digits"));
            }
            marks.resize(size * size, Digits::up_to(size.min(Shape::MAX_SIZE)));
            marks[parse_cell(name, size)?] = digits.iter().copied().collect();
        }
        Ok(Some(marks).filter(|marks| !marks.is_empty()))
    }

    /// Takes the value of a field, and says whether it is one of this form's.
    fn set(&mut self, Field { name, node, .. }: &Field, options: &ReadOptions) -> Result<bool, Fault> {
        let bad = |wanted| Fault::bad_field(name, wanted);
        let number = || node.whole_number().map(|number| number as u64).ok_or_else(|| bad("a whole number"));
        let text = |wanted| node.scalar().ok_or_else(|| bad(wanted));
        match &**name {
            "board_version" | "name" | "box" | "marks" | "alphabet" | "solution" | "count" | "fields" | "rules"
                if node.is_null() || node.scalar().is_none() && !node.has_children() => {}
            "board_version" => self.board_version = number()?,
            "count" => self.count = Some(number()?),
            "name" => self.name = Some(text("text")?.into()),
            "box" => self.shape = Some(text(A_SHAPE)?.into()),
            "alphabet" => self.alphabet = Some(text(AN_ALPHABET)?.parse().map_err(|_| bad(AN_ALPHABET))?),
            "givens" if is_flat(node) => self.givens = numbers(node).ok_or_else(|| bad(A_GRID))?,
            "givens" => {
                let cells = arrays::cells(node).map_err(|fault| Fault::InField("givens", fault.into()))?;
                let decoded = decode::size(&cells, None).and_then(|size| decode::givens(&cells, None, size, options));
                self.givens = decoded.map_err(|fault| Fault::InField("givens", fault.into()))?.givens.to_vec();
            }
            "solution" if is_flat(node) => self.solution = Some(numbers(node).ok_or_else(|| bad(A_GRID))?),
            "solution" => {
                let cells = arrays::cells(node).map_err(|_| bad(A_GRID))?;
                self.solution = Some(decode::usual_digits(&cells, Shape::MAX_SIZE).to_vec());
            }
            "marks" | "fields" if !node.is_object() => return Err(bad("an object")),
            "marks" => {
                for Field { name, node, .. } in node.fields() {
                    let digits =
                        numbers(node).ok_or_else(|| Fault::bad_field(&format!("marks.{name}"), "a list of digits"))?;
                    self.marks.insert(name.to_string(), digits);
                }
            }
            "fields" => self.fields.extend(
                node.fields().iter().filter_map(|field| Some((field.name.to_string(), field.node.scalar()?.into()))),
            ),
            "rules" => {}
            _ => return Ok(false),
        }
        Ok(true)
    }
}

const A_SHAPE: &str = "the rows and columns of one box, such as \"2x3\"";
const AN_ALPHABET: &str = "one of 1-G, 0-F, A-P, numbers and numbers-from-0";
const A_GRID: &str = "a number for each cell, from 0 for a blank to the size of the board";

/// Whether a value is a list that starts with a number.
fn is_flat(node: &Node) -> bool {
    node.digits().is_some() || node.items().next().is_some_and(|first| first.to_json().is_number())
}

fn numbers(list: &Node) -> Option<Vec<u8>> {
    let each = || list.items().map(|item| u8::try_from(item.whole_number()?).ok()).collect();
    list.digits().map(Vec::from).or_else(each).filter(|_| list.scalar().is_none() && !list.is_object())
}

/// Refuses a version from a later release, whose fields may mean something else.
fn check_version(version: u64) -> Result<(), Fault> {
    if version > VERSION {
        return Err(Fault::LaterVersion { what: "this board", version: version.to_string(), latest: VERSION });
    }
    Ok(())
}

/// Whether an object is in this form. One that has marks may leave out its version.
pub(crate) fn is_board_json(object: &Node) -> bool {
    object.get("board_version").is_some() || object.get("marks").is_some() && object.get("givens").is_some()
}

/// Whether a field is one that `solve` or `rate` adds to its JSON output. Such fields say nothing about the puzzle.
pub(crate) fn is_part_of_an_answer(field: &Field, object: &Node) -> bool {
    ["status", "count", "seconds", "build_seconds", "stats", "reason", "techniques", "lower_bound", "hardest"]
        .contains(&&*field.name)
        && object.get("status").is_some()
        && object.get("givens").is_some()
}

/// Reads this form, also as people write it by hand. `outer` are the fields around it that hold for all their puzzles.
pub(crate) fn read(object: &Node, outer: &[&Field], options: &ReadOptions) -> Result<Draft, Fault> {
    check_version(object.get("board_version").and_then(Node::whole_number).unwrap_or(0) as u64)?;
    object.get("givens").ok_or_else(|| Fault::bad_field("givens", A_GRID))?;
    let (mut json, mut others) = (BoardJson::default(), Vec::new());
    for field in object.fields().iter().filter(|field| !is_part_of_an_answer(field, object)) {
        if !json.set(field, options)? {
            others.push(field);
        }
    }
    let mut draft = json.draft(object.line)?;
    if let Some(rules) = object.get("rules")
        && let Some(unknown) = rule_lists::read(rules, json.givens.len().isqrt(), &mut draft.rules)?.first()
    {
        let cause =
            unknown.parse::<NamedRules>().err().map_or_else(|| Fault::UnknownRule(unknown.to_string()), Fault::Rule);
        return Err(Fault::InField("rules", cause.into()));
    }
    fields::apply(&mut draft, outer.iter().chain(&others).copied(), options)?;
    Ok(draft)
}
