//! Random clues of any rule, for tests. They are made from the form of the clue, so a new rule needs no code here.

use super::data::random::random_data;
use super::{Cell, Clue, Definition, Form, Number, Ray, Rules, Shape};
use crate::support::random::Random;

/// A valid clue of a rule that has a meaning on this shape. It need not have a solution.
pub(crate) fn random_clue(definition: &'static Definition, shape: Shape, random: &mut Random) -> Clue {
    let mut attempts = std::iter::repeat_with(|| attempt(definition, shape, random)).take(1000);
    attempts.find(|clue| Rules::new(shape, [clue.clone().into()]).is_ok()).expect("the rule fits the shape")
}

fn attempt(definition: &'static Definition, shape: Shape, random: &mut Random) -> Clue {
    let size = shape.size();
    let length = 1 + random.below(size + 1);
    let mut clue = Clue::new(definition, []);
    match definition.form {
        Form::Switch => {}
        Form::Regions => {
            let mut regions: Vec<u32> = (0..shape.cells()).map(|cell| shape.box_of(cell) as u32).collect();
            regions.swap(random.below(shape.cells()), random.below(shape.cells()));
            return clue.with_values(regions);
        }
        Form::Data => return random_data(definition, walk(length.min(6), shape, random), shape, random),
        Form::Cell => clue.cells = walk(1, shape, random),
        Form::Pair => clue.cells = walk(2, shape, random),
        Form::Group => clue.cells = random.permutation(shape.cells())[..length].to_vec(),
        Form::Line => clue.cells = walk(length, shape, random),
        Form::Edge | Form::Diagonal => {
            let mut number = |choices: usize| random.below(choices) as isize;
            let ray = Ray { row: number(size + 2), column: number(size + 2), step: (number(3) - 1, number(3) - 1) };
            clue.cells = if ray.step == (0, 0) { Vec::new() } else { ray.cells(size) };
        }
        Form::Arrow => {
            clue.second_cells = walk(length + 2, shape, random);
            clue.cells = clue.second_cells.split_off(1 + usize::from(random.below(4) == 0));
        }
        Form::Clone => {
            let length = 1 + random.below(3);
            (clue.cells, clue.second_cells) = (walk(length, shape, random), walk(length, shape, random));
        }
    }
    let (count, largest) = match definition.number {
        Number::None => (0, 1),
        Number::Optional(_) => (random.below(4).min(1), clue.cells.len() * size),
        Number::Required(_) | Number::Roman(_) => (1, [size, 3 * size][random.below(2)]),
        Number::Usual(..) => (1, size / 2 + 1),
        Number::List(_) => (1 + random.below(3), size),
    };
    clue.with_values((0..count).map(|_| random.below(largest + 1) as u32))
}

/// A line of king's moves, which may cross itself.
fn walk(length: usize, shape: Shape, random: &mut Random) -> Vec<Cell> {
    let mut cells = vec![random.below(shape.cells())];
    while cells.len() < length {
        let step = (random.below(3) as isize - 1, random.below(3) as isize - 1);
        cells.extend(shape.step(cells[cells.len() - 1], step).filter(|_| step != (0, 0)));
    }
    cells
}
