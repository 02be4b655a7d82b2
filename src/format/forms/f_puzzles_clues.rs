//! Reads and writes the clues of one rule, as f-puzzles lists them.
//!
//! Both directions go by the rule's [`Form`] and [`Number`] alone, so a new rule needs no change here.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::board::{
    Cage, Cell, Clue, DEFINITIONS, Definition, Form, Key, Number, Ray, Rule, Shape, named_cell, row_and_column,
};
use crate::format::fault::Fault;
use crate::format::tree::{Field, Node};

const DIRECTIONS: [(&str, (isize, isize)); 4] = [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];
const NUMERALS: [(&str, u32); 3] = [("V", 5), ("X", 10), ("XV", 15)];
/// The fields of an item that only say how it is drawn. So does any that ends in `C`, for a colour.
const STYLE_FIELDS: [&str; 7] = ["width", "height", "size", "angle", "color", "fromConstraint", "isNewConstraint"];

/// An item in a rule's list. It makes one clue, or one for each of its lines.
#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase", expecting = "an object")]
pub(crate) struct ClueItem {
    #[serde(skip_serializing_if = "Option::is_none")]
    cell: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cells: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    lines: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    clone_cells: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    direction: Option<String>,
    #[serde(skip_serializing_if = "Value::is_null")]
    value: Value,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    values: Vec<Value>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// The rules in a field that lists the items of one rule.
pub(crate) fn read(definition: &'static Definition, field: &Field, size: usize) -> Result<Vec<Rule>, Fault> {
    let mut rules = Vec::new();
    for (number, node) in (1..).zip(field.node.items()) {
        let item = ClueItem::deserialize(node.to_json()).map_err(|error| Fault::Rule(error.to_string()));
        let clues = item.and_then(|item| item.clues(definition, size));
        let clues =
            clues.map_err(|cause| Fault::BadClue { rule: field.name.to_string(), number, cause: cause.into() })?;
        rules.extend(clues.into_iter().map(Rule::from));
    }
    Ok(rules)
}

/// The rules that the words in the list `negative` switch on.
pub(crate) fn read_negative(list: &Node) -> Result<Vec<Rule>, Fault> {
    let rule = |word: &Node| {
        let word = word.scalar().unwrap_or("[...]");
        let definition =
            DEFINITIONS.iter().find(|definition| matches!(definition.key, Key::Negative(own) if own == word));
        Ok(Clue::new(definition.ok_or_else(|| Fault::UnknownRule(format!("negative {word}")))?, []).into())
    };
    list.items().filter(|word| word.scalar() != Some("foglight")).map(rule).collect()
}

impl ClueItem {
    fn clues(&self, definition: &'static Definition, size: usize) -> Result<Vec<Clue>, Fault> {
        self.check_fields(definition.form)?;
        let cells = |names: &[String]| names.iter().map(|name| parse_cell(name, size)).collect::<Result<Vec<_>, _>>();
        let values = self.numbers(definition.number, size)?;
        if values.is_empty() && matches!(definition.number, Number::Required(_) | Number::Roman(_)) {
            // The editor saves a clue whose box was left empty, and its solvers pass over it.
            return Ok(Vec::new());
        }
        let clue = |cells: Vec<Cell>| Clue::new(definition, cells).with_values(values.clone());
        let lines = || match &self.lines[..] {
            [] => Err(Fault::Lacks("lines")),
            lines => lines.iter().map(|line| cells(line)).collect::<Result<Vec<_>, _>>(),
        };
        Ok(match definition.form {
            Form::Switch | Form::Regions | Form::Data => return Err(Fault::Syntax("this rule has no clues")),
            Form::Cell if self.cell.is_none() && self.cells.is_empty() => return Err(Fault::Lacks("cell")),
            Form::Cell => {
                let all = [cells(self.cell.as_slice())?, cells(&self.cells)?].concat();
                all.into_iter().map(|cell| clue(vec![cell])).collect()
            }
            // The digits of an extra region that is smaller than a house need only differ.
            Form::Group if definition.name == "region" && self.cells.len() < size => {
                vec![Rule::Cage(Cage::new(cells(&self.cells)?, None)).into()]
            }
            Form::Pair | Form::Group => vec![clue(cells(&self.cells)?)],
            Form::Clone => vec![clue(cells(&self.cells)?).with_second_cells(cells(&self.clone_cells)?)],
            Form::Line => lines()?.into_iter().map(clue).collect(),
            Form::Arrow if self.cells.len() > size => {
                return Err(Fault::Syntax("its circle has more cells than a row"));
            }
            Form::Arrow => {
                // The circle's cells are sorted into reading order. Each line starts inside the circle, so its first
                // cell is not part of the arrow.
                let mut circle = cells(&self.cells)?;
                circle.sort_unstable();
                let arrow =
                    |line: Vec<Cell>| clue(line.into_iter().skip(1).collect()).with_second_cells(circle.clone());
                lines()?.into_iter().map(arrow).collect()
            }
            Form::Edge | Form::Diagonal => {
                let crossed = self.ray(definition.form, size)?.cells(size);
                if crossed.is_empty() {
                    return Err(Fault::Syntax("it does not point from just outside the board into it"));
                } else if !self.cells.is_empty() && cells(&self.cells)? != crossed {
                    return Err(Fault::Syntax("its `cells` are not those that it points at"));
                }
                vec![clue(crossed)]
            }
        })
    }

    /// Refuses a field that this form does not have, since it may change what the clue means.
    fn check_fields(&self, form: Form) -> Result<(), Fault> {
        let is_style = |name: &str| name.ends_with('C') || STYLE_FIELDS.contains(&name);
        // SudokuPad marks a cage whose digits must differ as `unique`, which is what a cage means here too.
        let is_usual = |name: &str, value: &Value| value.is_null() || name == "unique" && *value == true;
        let unknown = self.others.iter().find(|(name, value)| !is_style(name) && !is_usual(name, value));
        let stray = match unknown {
            Some((name, _)) => name,
            None if !self.lines.is_empty() && !matches!(form, Form::Line | Form::Arrow) => "lines",
            None if !self.clone_cells.is_empty() && form != Form::Clone => "cloneCells",
            None => return Ok(()),
        };
        Err(Fault::StrayField(stray.into()))
    }

    /// The row, column or diagonal that a clue outside the board points along.
    fn ray(&self, form: Form, size: usize) -> Result<Ray, Fault> {
        let place = self.cell.as_deref().ok_or(Fault::Lacks("cell"))?;
        let misplaced = || Fault::expected(place, "a place beside the board, such as R0C1");
        let (row, column) = row_and_column(place).ok_or_else(misplaced)?;
        if form == Form::Edge {
            return Ray::from_edge(row, column, size).ok_or_else(misplaced);
        }
        let direction = self.direction.as_deref().filter(|text| !text.is_empty()).ok_or(Fault::Lacks("direction"))?;
        let step = DIRECTIONS.iter().find(|(name, _)| name.eq_ignore_ascii_case(direction));
        let (_, step) = step.ok_or_else(|| Fault::expected(direction, "one of the directions UL, UR, DL and DR"))?;
        Ok(Ray { row, column, step: *step })
    }

    fn numbers(&self, number: Number, size: usize) -> Result<Vec<u32>, Fault> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), |text| text.trim().into());
        let written = self.values.iter().chain([&self.value]).filter(|value| !value.is_null()).map(text);
        let parse = |text: String| {
            let numeral = NUMERALS.iter().find(|(numeral, _)| numeral.eq_ignore_ascii_case(&text));
            let numeral = numeral.filter(|_| matches!(number, Number::Roman(_))).map(|&(_, value)| value);
            numeral.or(text.parse().ok()).ok_or_else(|| Fault::expected(&text, "a whole number"))
        };
        let values: Vec<u32> = written.filter(|text| !text.is_empty()).map(parse).collect::<Result<_, _>>()?;
        match (number, &values[..]) {
            (Number::List(_), _) if values.len() <= size => Ok(values),
            (_, [_, _, ..]) => Err(Fault::Syntax("it has too many values")),
            (Number::Usual(_, usual), []) => Ok(vec![usual(size)]),
            (Number::Optional(_), [0]) => Ok(Vec::new()),
            _ => Ok(values),
        }
    }

    /// The item of a clue that has cells, unless f-puzzles would read it as another clue.
    pub(crate) fn of_clue(clue: &Clue, shape: Shape) -> Option<Self> {
        let name = |cell: &Cell| shape.cell_name(*cell).to_uppercase();
        let names = |cells: &[Cell]| cells.iter().map(name).collect::<Vec<_>>();
        let (definition, size) = (clue.definition, shape.size());
        let mut item = Self::default();
        match definition.form {
            Form::Switch | Form::Regions | Form::Data => return None,
            Form::Cell => item.cell = clue.cells.first().map(name),
            Form::Pair | Form::Group | Form::Clone => {
                (item.cells, item.clone_cells) = (names(&clue.cells), names(&clue.second_cells));
            }
            Form::Line => item.lines = vec![names(&clue.cells)],
            Form::Arrow => {
                let first = *clue.cells.first()?;
                let distance =
                    |cell: &&Cell| (*cell / size).abs_diff(first / size) + (*cell % size).abs_diff(first % size);
                let start = clue.second_cells.iter().min_by_key(distance)?;
                item.cells = names(&clue.second_cells);
                item.lines = vec![[start].into_iter().chain(&clue.cells).map(name).collect()];
            }
            Form::Edge | Form::Diagonal => {
                let ray = Ray::along(&clue.cells, size)?;
                item.cell = Some(format!("R{}C{}", ray.row, ray.column));
                if let Some((direction, _)) = DIRECTIONS.iter().find(|(_, step)| *step == ray.step) {
                    (item.direction, item.cells) = (Some((*direction).into()), names(&clue.cells));
                }
            }
        }
        match (definition.number, &clue.values[..]) {
            (Number::List(_), values) => item.values = values.iter().map(|&value| value.into()).collect(),
            (Number::Roman(_), &[value]) => item.value = NUMERALS.iter().find(|numeral| numeral.1 == value)?.0.into(),
            // The editor would draw the value inside the dot, so the default value is left out.
            (Number::Usual(_, usual), &[value]) if value == usual(size) && definition.form == Form::Pair => {}
            (_, values) => item.value = values.first().map(u32::to_string).into(),
        }
        item.clues(definition, size).is_ok_and(|read| read == std::slice::from_ref(clue)).then_some(item)
    }
}

/// The cell that a name such as `r4c7` or `R4C7` stands for.
pub(crate) fn parse_cell(name: &str, size: usize) -> Result<Cell, Fault> {
    named_cell(name, size).ok_or_else(|| Fault::expected(name, format!("a cell from r1c1 to r{size}c{size}")))
}
