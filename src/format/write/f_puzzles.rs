//! A puzzle as the JSON of f-puzzles.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::{Value, json};

use crate::board::figures::{BLACK, Figure, GREY};
use crate::board::{Board, Cage, Clue, Digits, Form, HouseKind, Key, Rule, Rules, Shape, definition_named};
use crate::format::Puzzle;
use crate::format::forms::f_puzzles::{GridCell, is_unusual_ratio};
use crate::format::forms::f_puzzles_clues::ClueItem;

/// The keys whose clues the editor draws by itself. The other keys come from its extensions, and their clues need a
/// separate decoration to be visible.
const DRAWN_BY_THE_EDITOR: [&str; 7] =
    ["thermometer", "palindrome", "betweenline", "sandwichsum", "killercage", "extraregion", "quadruple"];

#[derive(Serialize)]
struct FPuzzlesJson<'a> {
    size: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    ruleset: String,
    grid: Vec<Vec<GridCell>>,
    #[serde(flatten)]
    rules: BTreeMap<&'static str, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<&'a [u8]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution_count: Option<u64>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    fields: BTreeMap<String, String>,
}

/// The puzzle on one line, or what f-puzzles cannot hold.
pub(super) fn json(Puzzle { board, notes }: &Puzzle) -> Result<String, String> {
    let cannot_hold = |what: String| format!("f-puzzles cannot hold {what}");
    let keyed = board
        .rules()
        .clues()
        .iter()
        .map(|clue| with_keys(clue, board.rules()).ok_or_else(|| clue.title(board.shape())));
    let keyed = keyed.collect::<Result<Vec<_>, _>>().map_err(cannot_hold)?.concat();
    let rules = Rules::new(board.shape(), keyed).map_err(|error| error.to_string())?;
    let mut fields = notes.fields().clone();
    let json = FPuzzlesJson {
        size: board.size(),
        title: notes.name(),
        author: fields.remove("author"),
        ruleset: fields.remove("ruleset").unwrap_or_else(|| rules.statement()),
        grid: grid(board).map_err(cannot_hold)?,
        rules: rule_fields(&rules).map_err(cannot_hold)?,
        solution: notes.solution(),
        solution_count: notes.count(),
        fields,
    };
    serde_json::to_string(&json).map_err(|error| error.to_string())
}

/// A clue as rules that mean the same in f-puzzles. One without a key of its own, such as windoku, becomes its houses
/// and cages. So do the disjoint groups of a jigsaw, which there go by the regions and here by the boxes.
fn with_keys(clue: &Clue, rules: &Rules) -> Option<Vec<Rule>> {
    let (rule, shape) = (Rule::from(clue.clone()), rules.shape());
    let means_otherwise = rule == Rule::DisjointGroups && rules.setting().regions.is_some();
    let has_unusual_ratio = || rules.clues().iter().any(is_unusual_ratio);
    if clue.name() == "negative-ratio" && has_unusual_ratio() {
        return None;
    } else if clue.name() == "negative-dot-ratios" && !has_unusual_ratio() {
        return Some(vec![Clue::new(definition_named("negative-ratio")?, []).into()]);
    } else if clue.definition.key != Key::None && !means_otherwise || clue.definition.form == Form::Regions {
        return Some(vec![rule]);
    } else if clue.definition.form == Form::Data {
        return None;
    } else if let Rule::Differ(a, b) = rule {
        return Some(vec![Rule::Cage(Cage::new(vec![a, b], None))]);
    }
    let alone = Rules::new(shape, [rule]).ok()?;
    let extra = alone.houses().iter().filter(|house| house.kind() == HouseKind::Extra);
    let is_houses = alone.relations().is_empty() && alone.pairs().is_empty() && alone.cages().is_empty();
    is_houses.then(|| extra.map(|house| Rule::Region(house.cells().into())).collect())
}

fn rule_fields(rules: &Rules) -> Result<BTreeMap<&'static str, Value>, String> {
    let mut fields = BTreeMap::new();
    let mut lists: BTreeMap<&str, Vec<Value>> = BTreeMap::new();
    for clue in rules.clues() {
        match (clue.definition.key, clue.definition.form) {
            (Key::None, _) => {}
            (Key::Negative(word), _) => lists.entry("negative").or_default().push(word.into()),
            (Key::Field(key), Form::Switch) => fields.extend([(key, true.into())]),
            (Key::Field(key), _) => {
                let item = ClueItem::of_clue(clue, rules.shape()).ok_or_else(|| clue.title(rules.shape()))?;
                let item = json!(item);
                if let Some((kind, drawing)) =
                    drawing(clue, &item, rules.shape()).filter(|_| !DRAWN_BY_THE_EDITOR.contains(&key))
                {
                    lists.entry(kind).or_default().push(drawing);
                }
                lists.entry(key).or_default().push(item);
            }
        }
    }
    fields.extend(lists.into_iter().map(|(key, items)| (key, items.into())));
    Ok(fields)
}

/// A line, a text or an outline that shows a clue to a player, with the field that it goes in.
fn drawing(clue: &Clue, item: &Value, shape: Shape) -> Option<(&'static str, Value)> {
    let colour = || {
        let figures = Rules::new(shape, [clue.clone().into()]).map(|rules| rules.figures()).unwrap_or_default();
        let colour_of = |figure: &Figure| match *figure {
            Figure::Line { colour, .. } | Figure::Shade { colour, .. } => Some(colour),
            _ => None,
        };
        figures.iter().find_map(colour_of).unwrap_or(GREY)
    };
    let (kind, mut drawing) = match clue.definition.form {
        Form::Line => ("line", json!({"lines": item["lines"], "outlineC": colour(), "width": 0.25})),
        Form::Edge => ("text", json!({"cells": [item["cell"]], "value": item["value"], "fontC": BLACK, "size": 0.7})),
        Form::Group => ("cage", json!({"cells": item["cells"], "outlineC": colour(), "fontC": BLACK})),
        _ => return None,
    };
    drawing["fromConstraint"] = clue.definition.noun.into();
    Some((kind, drawing))
}

fn grid(board: &Board) -> Result<Vec<Vec<GridCell>>, String> {
    let (shape, size, setting) = (board.shape(), board.size(), board.rules().setting());
    let usual = Shape::for_size(size).or(Shape::new(1, size)).unwrap_or(shape);
    let cell = |index: usize| {
        let marks = board.marks().map(|marks| marks[index]).filter(|&marks| marks != board.digits());
        if marks.is_some_and(Digits::is_empty) {
            return Err(format!("the marks of {}, which leave no digit", shape.cell_name(index)));
        }
        let (given, region) = (board.givens()[index], setting.region_of(index));
        let mut cell = GridCell::default();
        (cell.value, cell.given) = (given != 0).then_some((given, true)).unzip();
        cell.region = (region != usual.box_of(index)).then_some(Some(region as u8));
        cell.given_pencil_marks = marks.map(|marks| marks.iter().collect());
        Ok(cell)
    };
    (0..size).map(|row| (row * size..(row + 1) * size).map(cell).collect()).collect()
}
