//! Our own JSON form, which holds any board. `docs/puzzles.md` describes it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::extra_fields::{ExtraFields, is_part_of_an_answer};
use super::f_puzzles_clues::parse_cell;
use super::rule_lists;
use crate::board::{Board, Digits, Rule, Shape};
use crate::format::cells::RawPuzzle;
use crate::format::collector::Collector;
use crate::format::error::quoted;
use crate::format::rule_names::{NamedRules, bare};
use crate::format::tree::{Field, Node, arrays};
use crate::format::{Alphabet, Notes, Puzzle, ReadOptions};

const VERSION: u64 = 1;
const OWN_FIELDS: [&str; 10] =
    ["board_version", "name", "box", "givens", "rules", "marks", "alphabet", "solution", "count", "fields"];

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
    #[serde(flatten, skip_serializing)]
    unknown: Map<String, Value>,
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

    /// Refuses a version from a later release, whose fields may mean something else.
    fn check_version(version: u64) -> Result<(), String> {
        if version > VERSION {
            return Err(format!("this board has version {version}, and this release reads up to {VERSION}; upgrade"));
        }
        Ok(())
    }

    /// The board, if the fields make one.
    pub(crate) fn to_board(&self, options: &ReadOptions) -> Result<Board, String> {
        Self::check_version(self.board_version)?;
        let shape = self.shape.as_deref().map(str::parse::<Shape>).transpose().map_err(|error| error.to_string())?;
        let size = shape.map_or(self.givens.len().isqrt(), Shape::size);
        if size * size != self.givens.len() {
            return Err(format!(
                "`givens` has {} cells, and a {size}x{size} board has {}",
                self.givens.len(),
                size * size
            ));
        }
        let own = self.rules.iter().map(|rule| read_rule(rule, size)).collect::<Result<Vec<_>, _>>()?;
        let rules = options.rules_for(size, shape, own.concat())?;
        let board = Board::new(rules, &self.givens).map_err(|error| error.to_string())?;
        if self.marks.is_empty() {
            return Ok(board);
        }
        let mut marks = vec![Digits::up_to(size); self.givens.len()];
        for (name, digits) in &self.marks {
            if let Some(digit) = digits.iter().find(|&&digit| !Digits::up_to(size).contains(digit)) {
                return Err(format!("the marks of {} hold {digit}, and the digits are 1 to {size}", quoted(name)));
            }
            marks[parse_cell(name, size)?] = digits.iter().copied().collect();
        }
        board.with_marks(marks).map_err(|error| error.to_string())
    }

    pub(crate) fn to_puzzle(&self, line: u64, options: &ReadOptions) -> Result<Puzzle, String> {
        let board = self.to_board(options)?;
        // An alphabet fits if it has a symbol for each digit, or if it is numbers, which have no list of symbols.
        let fits = |alphabet: &Alphabet| !(1..board.size()).contains(&alphabet.symbols().len());
        let mut notes = Notes::new(line, self.alphabet.filter(fits).unwrap_or(Alphabet::usual(board.size())));
        if let Some(solution) = &self.solution {
            notes.set_solution(solution[..].into());
        }
        if let Some(count) = self.count {
            notes.set_count(count);
        }
        for (name, text) in &self.fields {
            notes.set_field(name, text);
        }
        Ok(Puzzle { board, notes }.named(self.name.as_deref()))
    }
}

/// Reads one item of `rules`. A name may stand for several, as `diagonal` does.
fn read_rule(rule: &Value, size: usize) -> Result<Vec<Rule>, String> {
    match rule.as_str() {
        Some(name) => Ok(name.parse::<NamedRules>()?.0),
        None => Ok(vec![Rule::from_json(rule, size)?]),
    }
}

/// Reads a line that is this form and nothing more, as we write it, without building a tree.
pub(crate) fn read_line(number: u64, line: &str, options: &ReadOptions) -> Option<Puzzle> {
    let json: BoardJson = line.starts_with("{\"board_version\"").then(|| serde_json::from_str(line).ok())??;
    json.unknown.is_empty().then(|| json.to_puzzle(number, options).ok())?
}

/// Whether an object is in this form. One that has marks may leave out its version.
pub(crate) fn is_board_json(object: &Node) -> bool {
    let has =
        |name: &str| object.fields().iter().any(|field| field.name.len() >= name.len() && bare(&field.name) == name);
    has("boardversion") || object.get("marks").is_some() && object.get("givens").is_some()
}

/// Reads this form as people write it by hand. `outer` are the fields around it that hold for all their puzzles.
pub(crate) fn read(object: &Node, outer: &[&Field], collector: &mut Collector) -> Result<Puzzle, String> {
    BoardJson::check_version(object.get("board_version").and_then(|version| version.to_json().as_u64()).unwrap_or(0))?;
    let fields = object.fields().iter().filter(|field| !is_part_of_an_answer(field, object));
    let (own, others): (Vec<&Field>, Vec<&Field>) = fields.partition(|field| OWN_FIELDS.contains(&&*field.name));
    let mut json = Map::new();
    for Field { name, node, .. } in own.into_iter().filter(|field| field.name != "rules" && !field.node.is_null()) {
        let is_flat = node.items().next().is_some_and(|first| first.to_json().is_number());
        if name == "givens" && !is_flat {
            // The givens may be a line or a list of rows.
            let raw = RawPuzzle::new(object.line, arrays::cells(node)?);
            json.insert(name.clone(), raw.givens(raw.size(&collector.options)?, &collector.options)?.0.into());
        } else if name == "solution" && node.children().next().is_none_or(|first| first.scalar().is_none()) {
            json.extend(
                arrays::cells(node)
                    .ok()
                    .map(|cells| (name.clone(), cells.digits(Alphabet::FromOne, Shape::MAX_SIZE).to_vec().into())),
            );
        } else if name == "fields" {
            json.insert(
                name.clone(),
                node.fields().iter().filter_map(|field| Some((&field.name, field.node.scalar()?))).collect(),
            );
        } else if node.scalar().is_some() || node.has_children() {
            json.insert(name.clone(), node.to_json());
        }
    }
    let mut json =
        BoardJson::deserialize(Value::Object(json)).map_err(|error| format!("this board is malformed: {error}"))?;
    let (around, size) = (|| outer.iter().chain(&others).copied(), json.givens.len().isqrt());
    json.shape = json.shape.or(ExtraFields::shape_in(around())?.map(|shape| shape.to_string()));
    let mut rules = object.get("rules").map_or(Ok(Vec::new()), |rules| rule_lists::listed(rules, size, &[]))?;
    let extra = ExtraFields::read(around(), size, &mut rules)?;
    rules.extend_from_slice(&collector.options.rules);
    let mut puzzle = json.to_puzzle(object.line, &ReadOptions { rules, ..collector.options.clone() })?;
    extra.annotate(&mut puzzle.notes, collector)?;
    Ok(puzzle.named(json.name.as_deref()))
}
