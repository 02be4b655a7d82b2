//! The JSON of f-puzzles, the editor in which most variant puzzles are set.
//!
//! Each of its fields is a rule unless it is known to be decoration, so an unknown field is refused.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::extra_fields::{ExtraFields, keep_fields, stated_solution};
use crate::board::{Board, Clue, DEFINITIONS, Digits, Form, Key, Rule, Rules, Shape};
use crate::format::cells::{cell_name, regions};
use crate::format::collector::Collector;
use crate::format::error::quoted;
use crate::format::field_names::{Role, is_digit_field, is_given_flag};
use crate::format::tree::{Content, Field, Node, arrays};
use crate::format::{Alphabet, Puzzle};

/// The fields that are only decoration, or settings of the editor.
const DECORATION: [&str; 9] = [
    "line",
    "text",
    "circle",
    "rectangle",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightConflicts",
    "fogofwar",
    "foglight",
];
/// The fields of a cell that hold a player's work or a colour. The first two are the player's pencil marks.
const PLAYER_FIELDS: [&str; 7] =
    ["centerPencilMarks", "cornerPencilMarks", "highlight", "c", "cArray", "candidates", "pencilMarks"];

#[derive(Default, Deserialize, Serialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct GridCell {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) value: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) given: Option<bool>,
    /// If the field is absent (`None`), the cell is in its usual box. If it is `null` (`Some(None)`), the cell is in no
    /// region.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "keep_null_distinct")]
    pub(crate) region: Option<Option<u8>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) given_pencil_marks: Option<Vec<u8>>,
    /// `Odd` or `Even`, as one of the editor's extensions writes those rules.
    #[serde(skip_serializing)]
    parity: Option<String>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// Reads `null` as `Some(None)`. By default serde reads it as `None`, the same as an absent field.
fn keep_null_distinct<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Option<Option<u8>>, D::Error> {
    Option::deserialize(deserializer).map(Some)
}

/// Whether an object is in this form, and not another program's grid of objects.
pub(crate) fn is_f_puzzles(object: &Node) -> bool {
    let cells = || object.get("grid").into_iter().flat_map(Node::items).flat_map(Node::items);
    if cells().next().is_none() || !cells().all(|cell| matches!(cell.content, Content::Object(_))) {
        return false;
    }
    let is_f_puzzles_key = |field: &Field| {
        let is_key = DEFINITIONS
            .iter()
            .any(|rule| rule.form != Form::Switch && matches!(rule.key, Key::Field(key) if key == field.name));
        is_key || field.name == "ruleset"
    };
    let is_from_another_program = |field: &Field| match &*field.name {
        "value" => !matches!((&field.node.content, field.node.whole_number()), (Content::Word(_), Some(1..))),
        "given" => !matches!(field.node.scalar(), Some("true" | "false" | "True" | "False")),
        name => is_digit_field(name) || is_given_flag(name),
    };
    let is_typical_of_f_puzzles = |cell: &Node| {
        let has = |name: &str| cell.get(name).is_some();
        !has("value") || has("given") || has("givenPencilMarks") || PLAYER_FIELDS[..2].iter().any(|name| has(name))
    };
    let is_known = |field: &Field| {
        ["value", "given", "region", "givenPencilMarks"].contains(&&*field.name)
            || PLAYER_FIELDS.contains(&&*field.name)
    };
    let has_only_unknown_fields = |cell: &Node| cell.is_object() && !cell.fields().iter().any(is_known);
    object.fields().iter().any(is_f_puzzles_key)
        || !cells().flat_map(Node::fields).any(is_from_another_program)
            && cells().any(is_typical_of_f_puzzles)
            && !cells().all(has_only_unknown_fields)
}

/// Reads a puzzle. `outer` are the fields of the objects around it that hold for all their puzzles.
pub(crate) fn read(object: &Node, outer: &[&Field], collector: &mut Collector) -> Result<Puzzle, String> {
    let cells = grid_cells(object)?;
    let size = cells.len().isqrt();
    let mut own = Vec::new();
    for field in object.fields() {
        match &*field.name {
            "grid" | "size" | "author" | "ruleset" | "fields" => {}
            name if DECORATION.iter().any(|drawing| drawing.eq_ignore_ascii_case(name)) => {}
            "cage" => check_drawn_cages(field, collector)?,
            // Older files keep their prose here.
            "rules" if field.node.scalar().is_some_and(|text| text.contains(' ')) => collector.warnings.prose_rules(),
            _ => own.push(field),
        }
    }
    let (shape, jigsaw) = boxes(&cells, ExtraFields::shape_in(outer.iter().chain(&own).copied())?)?;
    let mut rules: Vec<Rule> = jigsaw.into_iter().chain(cell_rules(&cells, object.line, collector)?).collect();
    let extra = ExtraFields::read(outer.iter().chain(&own).copied(), size, &mut rules)?;
    extra.refuse_unknown_rules(&own)?;

    let has_marks = cells.iter().any(|cell| cell.given_pencil_marks.is_some());
    let has_player_marks =
        cells.iter().any(|cell| PLAYER_FIELDS[..2].iter().any(|name| cell.others.contains_key(*name)));
    let is_given = |cell: &GridCell| cell.given == Some(true);
    // With no given and no rule there would be no puzzle. The author must then have entered the givens in the editor's
    // playing mode, which does not mark them as `given`.
    let all_are_givens = rules.is_empty() && !has_marks && !has_player_marks && !cells.iter().any(is_given);
    if all_are_givens && cells.iter().any(|cell| cell.value.is_some()) {
        collector.warn_or_refuse(object.line, "the lack of any `given`")?;
    }
    let givens: Vec<u8> =
        cells.iter().map(|cell| cell.value.filter(|_| all_are_givens || is_given(cell)).unwrap_or(0)).collect();
    let rules = collector.options.rules_for(size, Some(shape), rules)?;
    let marks = cells.iter().map(|cell| marks(cell, size)).collect::<Result<_, _>>()?;
    let board =
        Board::new(rules, &givens).and_then(|board| board.with_marks(marks)).map_err(|error| error.to_string())?;

    let mut puzzle = Puzzle::bare(board, object.line);
    if let Some(solution) = stated_solution(object) {
        puzzle.notes.set_solution(
            solution.digits(if solution.separated { Alphabet::Numbers } else { Alphabet::FromOne }, size),
        );
    }
    extra.annotate(&mut puzzle.notes, collector)?;
    keep_fields(object, &mut puzzle.notes);
    if let Some(author) = object.get("author").filter(|author| !author.is_null()).and_then(Node::scalar) {
        puzzle.notes.set_field("author", author);
    }
    if let Some(prose) =
        object.get("ruleset").and_then(Node::scalar).filter(|prose| !only_states(prose, puzzle.board.rules()))
    {
        collector.warnings.prose_rules();
        puzzle.notes.set_field("ruleset", prose);
    }
    Ok(puzzle)
}

fn grid_cells(object: &Node) -> Result<Vec<GridCell>, String> {
    let grid = object.get("grid").ok_or("this object has no `grid`")?;
    let size = grid.item_count();
    Shape::new(1, size).map_err(|_| format!("the grid has {size} rows, and a board has from 4 to 64"))?;
    let cells = arrays::square(grid)?;
    if let Some(stated) = object.get("size").filter(|stated| !stated.is_null() && stated.whole_number() != Some(size)) {
        return Err(format!("`size` is {}, and the grid has {size} rows", quoted(stated.scalar().unwrap_or("[...]"))));
    }
    let read = |(cell, node): (usize, &Node)| {
        let mut json = node.to_json();
        // The editor's own text boxes leave some numbers as strings.
        if let Some(digit) = node.get("value").and_then(Node::whole_number) {
            json["value"] = digit.into();
        }
        GridCell::deserialize(json)
            .map_err(|error| format!("{} of the grid is malformed: {error}", cell_name(cell, size)))
    };
    cells.into_iter().enumerate().map(read).collect()
}

/// The box shape, and the jigsaw that the cells' `region` fields describe. Regions that are boxes of some shape give
/// that shape and no jigsaw.
fn boxes(cells: &[GridCell], stated: Option<Shape>) -> Result<(Shape, Option<Rule>), String> {
    let size = cells.len().isqrt();
    let rows_only = Shape::new(1, size).map_err(|error| error.to_string())?;
    let shape = stated.filter(|shape| shape.size() == size).unwrap_or(Shape::for_size(size).unwrap_or(rows_only));
    if cells.iter().all(|cell| cell.region == Some(None)) {
        return Ok((rows_only, None));
    }
    let region = |(index, cell): (usize, &GridCell)| {
        let region = cell.region.unwrap_or(Some(shape.box_of(index) as u8));
        region.ok_or_else(|| format!("{} is in no region, which is not supported", shape.cell_name(index)))
    };
    let jigsaw = regions::jigsaw(cells.iter().enumerate().map(region).collect::<Result<Vec<_>, _>>()?.into_iter());
    let mut shapes =
        (1..=size).filter(|rows| size.is_multiple_of(*rows)).flat_map(|rows| Shape::new(rows, size / rows));
    Ok(shapes.find(|&shape| regions::are_boxes(&jigsaw, shape)).map_or((shape, Some(jigsaw)), |shape| (shape, None)))
}

/// The rules that stand in the cells themselves.
fn cell_rules(cells: &[GridCell], line: u64, collector: &mut Collector) -> Result<Vec<Rule>, String> {
    let mut rules = Vec::new();
    for (index, cell) in cells.iter().enumerate() {
        for (name, _) in
            cell.others.iter().filter(|(name, value)| !PLAYER_FIELDS.contains(&name.as_str()) && !value.is_null())
        {
            collector.warn_or_refuse(line, &format!("a cell's {}", quoted(name)))?;
        }
        if let Some(parity) = cell.parity.as_deref().filter(|parity| !parity.is_empty()) {
            match Role::of(parity) {
                Role::Clues(definition) if definition.form == Form::Cell => {
                    rules.push(Clue::new(definition, [index]).into())
                }
                _ => return Err(format!("a cell's `parity` is {}, and must be `Odd` or `Even`", quoted(parity))),
            }
        }
    }
    Ok(rules)
}

fn marks(cell: &GridCell, size: usize) -> Result<Digits, String> {
    let all = Digits::up_to(size);
    match cell.given_pencil_marks.as_deref() {
        None | Some([]) => Ok(all),
        Some(digits) if digits.iter().all(|&digit| all.contains(digit)) => Ok(digits.iter().copied().collect()),
        Some(_) => Err(format!("`givenPencilMarks` must be a list of digits from 1 to {size}")),
    }
}

/// Checks the field `cage`, whose cages are decoration, unlike those of `killercage`. Some solving programs store rules
/// of their own in such a cage's value, so a word there is refused and a number earns a warning.
fn check_drawn_cages(field: &Field, collector: &mut Collector) -> Result<(), String> {
    let own = field.node.items().filter(|cage| cage.get("fromConstraint").is_none());
    let values = own.filter_map(|cage| cage.get("value").filter(|value| !value.is_off())?.scalar());
    // SudokuPad stores notes such as `title: ...` in these values. `FOW` (fog of war) and `FOGLIGHT` only control which
    // cells it hides from the player.
    for value in values.filter(|value| !value.contains(": ") && !["FOW", "FOGLIGHT"].contains(&&*value.to_uppercase()))
    {
        if value.trim().parse::<u32>().is_err() {
            return Err(format!("the rule {} on a `cage` is not supported", quoted(value)));
        }
        collector.warn_or_refuse(field.node.line, "the number on a drawn `cage`")?;
    }
    Ok(())
}

/// Whether prose is empty, or is our own statement of these rules, in any order.
fn only_states(prose: &str, rules: &Rules) -> bool {
    fn sorted_words(text: &str) -> Vec<&str> {
        let mut words: Vec<&str> = text.split_whitespace().collect();
        words.sort_unstable();
        words
    }
    prose.trim().is_empty() || sorted_words(prose) == sorted_words(&rules.statement())
}
