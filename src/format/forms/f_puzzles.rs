//! The JSON of f-puzzles, the editor in which most variant puzzles are set.
//!
//! It is read as its own solvers read it. A drawing may stand for a rule that only the prose states, so both are doubts.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::board::{Clue, DEFINITIONS, Digits, Form, Key, Rule, Rules, Shape, definition_named};
use crate::format::ReadOptions;
use crate::format::cells::{RawCells, decode, regions};
use crate::format::doubt::About;
use crate::format::draft::{Cells, Draft};
use crate::format::fault::Fault;
use crate::format::field_names::{Role, is_digit_field, is_given_flag};
use crate::format::records::fields;
use crate::format::rule_names::{bare, is_classic_prose};
use crate::format::tree::{Content, Field, Node, arrays};

/// The fields that are settings of the editor, or that only hide cells from the player.
const SETTINGS: [&str; 6] =
    ["disabledlogic", "truecandidatesoptions", "highlightconflicts", "fogofwar", "foglight", "triggereffect"];
const DRAWINGS: [&str; 5] = ["line", "text", "circle", "rectangle", "cage"];
/// The fields of a cell that hold a player's work. The first two are the player's pencil marks.
const PLAYER_FIELDS: [&str; 5] = ["centerPencilMarks", "cornerPencilMarks", "highlight", "candidates", "pencilMarks"];
/// The fields in which the setter colours a cell.
const COLOURS: [&str; 2] = ["c", "cArray"];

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
        ["value", "given", "region", "givenPencilMarks", "c", "cArray"].contains(&&*field.name)
            || PLAYER_FIELDS.contains(&&*field.name)
    };
    let has_only_unknown_fields = |cell: &Node| cell.is_object() && !cell.fields().iter().any(is_known);
    object.fields().iter().any(is_f_puzzles_key)
        || !cells().flat_map(Node::fields).any(is_from_another_program)
            && cells().any(is_typical_of_f_puzzles)
            && !cells().all(has_only_unknown_fields)
}

/// Reads a puzzle. `outer` are the fields of the objects around it that hold for all their puzzles.
pub(crate) fn read(object: &Node, outer: &[&Field]) -> Result<Draft, Fault> {
    let cells = grid_cells(object)?;
    let (size, options) = (cells.len().isqrt(), ReadOptions::default());
    let drawn_cages = object.get("cage").into_iter().flat_map(Node::items);
    let notes: Vec<Field> = drawn_cages.filter_map(note_in_cage).collect();
    let metadata = object.get("metadata").into_iter().flat_map(Node::fields);
    let all: Vec<&Field> = object.fields().iter().chain(&notes).chain(metadata).collect();
    let ordinary = all.iter().copied().filter(|field| !is_of_this_form(field));

    let mut draft = Draft::of_digits(object.line, &vec![0; cells.len()]);
    ordinary.clone().try_for_each(check_is_known)?;
    fields::apply(&mut draft, outer.iter().copied().chain(ordinary), &options)?;
    read_cells(&cells, &mut draft)?;
    translate(&mut draft.rules, size);
    let rules = options.rules_for(size, draft.shape, draft.rules.clone())?;
    all.into_iter().for_each(|field| read_note(field, &rules, &mut draft));
    Ok(draft)
}

fn is_prose(field: &Field) -> bool {
    field.name == "ruleset" || field.name == "rules" && field.node.scalar().is_some_and(|text| text.contains(' '))
}

/// Whether a field has a meaning of its own here, which it would not have in other people's JSON.
fn is_of_this_form(field: &Field) -> bool {
    let mut names = ["grid", "size", "author", "fields", "metadata"].iter().chain(&SETTINGS).chain(&DRAWINGS);
    is_prose(field) || names.any(|name| field.name.eq_ignore_ascii_case(name))
}

/// Keeps a solution, an author or prose, and doubts the prose and the drawings that the rules do not account for.
fn read_note(field @ Field { name, role, node }: &Field, rules: &Rules, draft: &mut Draft) {
    let text = node.scalar().unwrap_or_default();
    match &**name {
        _ if node.is_off() => {}
        "author" => draft.notes.set_field(name, text),
        "fields" => {
            for kept in node.fields().iter().filter(|kept| !kept.node.is_null()) {
                draft.notes.set_field(&kept.name, kept.node.scalar().unwrap_or_default());
            }
        }
        _ if *role == Role::Solution && draft.solution.is_none() => {
            let cells = arrays::cells(node).ok().filter(RawCells::is_a_grid);
            draft.solution = cells.map(|cells| Cells::Digits(decode::usual_digits(&cells, rules.shape().size())));
        }
        _ if is_prose(field) && !states_only(text, rules) => {
            draft.notes.set_field("ruleset", text);
            draft.doubts.extend((!is_classic_prose(text)).then(|| About::Prose.on(draft.notes.line)));
        }
        name if DRAWINGS.contains(&name) && !node.items().all(|drawing| is_accounted_for(drawing, rules)) => {
            draft.doubt(About::Drawing);
        }
        _ => {}
    }
}

/// SudokuPad stores a note or a flag as the value of a drawn cage, such as `rules: ...` or `antiknight: true`.
fn note_in_cage<'a>(cage: &'a Node) -> Option<Field<'a>> {
    let (name, text) = cage.get("value")?.scalar()?.split_once(':')?;
    Some(Field::new(name.trim(), Node::text(cage.line, text.trim())))
}

/// Whether a drawing is a note, fog, or the picture of a rule that the puzzle has.
fn is_accounted_for(drawing: &Node, rules: &Rules) -> bool {
    let is_fog = drawing
        .get("value")
        .and_then(Node::scalar)
        .is_some_and(|value| ["FOW", "FOGLIGHT"].contains(&&*value.to_uppercase()));
    let source = drawing.get("fromConstraint").and_then(Node::scalar).map(bare);
    let is_named = |clue: &Clue| {
        let key = if let Key::Field(key) = clue.definition.key { key } else { "" };
        source
            .as_ref()
            .is_some_and(|source| [clue.definition.name, clue.definition.noun, key].map(bare).contains(source))
    };
    is_fog || note_in_cage(drawing).is_some() && drawing.get("lines").is_none() || rules.clues().iter().any(is_named)
}

/// Refuses a list of clues of a rule that we lack, or one of ours that is no list.
fn check_is_known(field: &Field) -> Result<(), Fault> {
    let has_clues = field.node.items().any(|item| item.any_of(&["cell", "cells", "lines"]).is_some());
    match field.role {
        Role::Clues(_) if !field.node.is_off() && !field.node.items().any(Node::is_object) => {
            Err(Fault::bad_field(&field.name, "a list of clues"))
        }
        Role::Other | Role::LikeARule if has_clues => Err(Fault::UnknownRule(field.name.to_string())),
        _ => Ok(()),
    }
}

/// Whether a clue is a black dot with a ratio other than 1:2. It changes what f-puzzles means by the negative ratio.
pub(crate) fn is_unusual_ratio(clue: &Clue) -> bool {
    clue.name() == "ratio" && clue.values != [2]
}

/// Replaces the rules that mean something else in f-puzzles than in our JSON.
fn translate(rules: &mut Vec<Rule>, size: usize) {
    let is_other_ratio = |rule: &Rule| matches!(rule, Rule::Clue(clue) if is_unusual_ratio(clue));
    let shown_ratios = definition_named("negative-dot-ratios").filter(|_| rules.iter().any(is_other_ratio));
    let negative = rules.iter_mut().find(|rule| matches!(rule, Rule::Clue(clue) if clue.name() == "negative-ratio"));
    if let (Some(rule), Some(definition)) = (negative, shown_ratios) {
        *rule = Clue::new(definition, []).into();
    }
    // A cell's disjoint group is its place within its own region.
    if let Some(Rule::Jigsaw(regions)) = rules.iter().find(|rule| matches!(rule, Rule::Jigsaw(_))).cloned()
        && rules.contains(&Rule::DisjointGroups)
    {
        let place = |cell: usize| regions[..cell].iter().filter(|&&region| region == regions[cell]).count();
        let places: Vec<usize> = (0..regions.len()).map(place).collect();
        rules.retain(|rule| *rule != Rule::DisjointGroups);
        rules.extend(
            (0..size).map(|group| Rule::Region((0..places.len()).filter(|&cell| places[cell] == group).collect())),
        );
    }
}

fn grid_cells(object: &Node) -> Result<Vec<GridCell>, Fault> {
    let grid = object.get("grid").ok_or(Fault::Lacks("grid"))?;
    let size = grid.item_count();
    Shape::new(1, size).map_err(|_| Fault::bad_field("grid", "a list of 4 to 64 rows"))?;
    if object.get("size").is_some_and(|stated| !stated.is_null() && stated.whole_number() != Some(size)) {
        return Err(Fault::bad_field("size", "the number of rows of the grid"));
    }
    let read = |(cell, node): (usize, &Node)| {
        let mut json = node.to_json();
        // The editor's own text boxes leave some numbers as strings.
        if let Some(digit) = node.get("value").and_then(Node::whole_number) {
            json["value"] = digit.into();
        }
        GridCell::deserialize(json)
            .map_err(|_| Fault::bad_cell(cell, size, "a malformed digit, flag, region or list of marks"))
    };
    arrays::square(grid)?.into_iter().enumerate().map(read).collect()
}

/// Reads the givens, the marks, the regions and the rules that stand in the cells themselves.
fn read_cells(cells: &[GridCell], draft: &mut Draft) -> Result<(), Fault> {
    let size = cells.len().isqrt();
    let (shape, jigsaw) = boxes(cells, draft.shape)?;
    draft.shape = Some(shape);
    let mut rules = Vec::from_iter(jigsaw);
    for (index, cell) in cells.iter().enumerate() {
        for (name, _) in
            cell.others.iter().filter(|(name, value)| !PLAYER_FIELDS.contains(&&***name) && !value.is_null())
        {
            draft.doubt(if COLOURS.contains(&&**name) { About::Drawing } else { About::Field(name.clone()) });
        }
        match cell.parity.as_deref().filter(|parity| !parity.is_empty()).map(Role::of) {
            Some(Role::Clues(definition)) if definition.form == Form::Cell => {
                rules.push(Clue::new(definition, [index]).into())
            }
            Some(_) => return Err(Fault::bad_field("parity", "`Odd` or `Even`")),
            None => {}
        }
    }
    draft.rules.splice(..0, rules);
    draft.marks = Some(cells.iter().map(|cell| marks(cell, size)).collect::<Result<_, _>>()?);
    let is_given = |cell: &GridCell| cell.given == Some(true);
    let has_marks = |cell: &GridCell| {
        cell.given_pencil_marks.is_some() || PLAYER_FIELDS[..2].iter().any(|name| cell.others.contains_key(*name))
    };
    // With no given and no rule there would be no puzzle. The author must then have entered the givens in the editor's
    // playing mode, which does not mark them as `given`.
    let all_are_givens = draft.rules.is_empty() && !cells.iter().any(|cell| is_given(cell) || has_marks(cell));
    if all_are_givens && cells.iter().any(|cell| cell.value.is_some()) {
        draft.doubt(About::Other("the lack of any `given`"));
    }
    let given = |cell: &GridCell| cell.value.filter(|_| all_are_givens || is_given(cell)).unwrap_or(0);
    draft.cells = Cells::Digits(cells.iter().map(given).collect());
    Ok(())
}

/// The box shape, and the jigsaw that the cells' `region` fields describe. Regions that are boxes of some shape give
/// that shape and no jigsaw.
fn boxes(cells: &[GridCell], stated: Option<Shape>) -> Result<(Shape, Option<Rule>), Fault> {
    let size = cells.len().isqrt();
    let rows_only = Shape::new(1, size)?;
    let shape = stated.filter(|shape| shape.size() == size).unwrap_or(Shape::for_size(size).unwrap_or(rows_only));
    if cells.iter().all(|cell| cell.region == Some(None)) {
        return Ok((rows_only, None));
    }
    let region = |(index, cell): (usize, &GridCell)| {
        let region = cell.region.unwrap_or(Some(shape.box_of(index) as u8));
        region.ok_or_else(|| Fault::bad_cell(index, size, "no region, which is not supported"))
    };
    let jigsaw = regions::jigsaw(cells.iter().enumerate().map(region).collect::<Result<Vec<_>, _>>()?.into_iter());
    let mut shapes =
        (1..=size).filter(|rows| size.is_multiple_of(*rows)).flat_map(|rows| Shape::new(rows, size / rows));
    Ok(shapes.find(|&shape| regions::are_boxes(&jigsaw, shape)).map_or((shape, Some(jigsaw)), |shape| (shape, None)))
}

fn marks(cell: &GridCell, size: usize) -> Result<Digits, Fault> {
    let all = Digits::up_to(size);
    match cell.given_pencil_marks.as_deref() {
        None | Some([]) => Ok(all),
        Some(digits) if digits.iter().all(|&digit| all.contains(digit)) => Ok(digits.iter().copied().collect()),
        Some(_) => Err(Fault::bad_field("givenPencilMarks", "a list of the board's digits")),
    }
}

/// Whether prose is our own statement of these rules, in any order.
fn states_only(prose: &str, rules: &Rules) -> bool {
    fn sorted_words(text: &str) -> Vec<&str> {
        let mut words: Vec<&str> = text.split_whitespace().collect();
        words.sort_unstable();
        words
    }
    !prose.is_empty() && sorted_words(prose) == sorted_words(&rules.statement())
}
