//! Tells a row of blanks from a spacer or a divider where they look alike, as `,,,,,,,,` and `---------` do.
//!
//! Such a line is called vacant. Often it cannot be judged alone, and the number of lines in its block decides.

use super::text_row::{TextRow, are_labels};
use crate::board::Shape;

/// For each line, whether it is vacant and cannot be a row: its width is wrong, or its sign is not this grid's blank.
pub(super) fn sure_spacers(lines: &[TextRow], size: usize, has_header: bool) -> Vec<bool> {
    let written = || lines.iter().filter(|row| !row.is_vacant());
    let count = written().count();
    let blank_is_unknown = count < size && !written().flat_map(TextRow::symbols).any(|symbol| symbol.is_blank());
    let above_a_full_grid =
        count == size && !has_header && lines[lines.len() - count..].iter().all(|row| !row.is_vacant());
    let is_spacer = |row: &TextRow| {
        let Some(filler) = row.filler().filter(|_| count > 0) else { return false };
        let is_the_blank = blank_is_unknown || written().flat_map(TextRow::symbols).any(|symbol| symbol == filler);
        !is_the_blank || ![0, size].contains(&row.width()) || above_a_full_grid
    };
    lines.iter().map(is_spacer).collect()
}

/// For each line of a block of grids with `size` rows, whether it is a row; or `None` if the counts do not tell.
pub(super) fn rows_among(lines: &[TextRow], size: usize) -> Option<Vec<bool>> {
    let total = lines.len();
    let written = lines.iter().filter(|row| !row.is_vacant()).count();
    let leading = lines.iter().take_while(|row| row.is_vacant()).count();
    let trailing = lines.iter().rev().take_while(|row| row.is_vacant()).count();
    let by_index = |is_row: &dyn Fn(usize) -> bool| Some((0..total).map(is_row).collect());

    let is_first_set_apart = || leading > 0 && lines[1].gap > 0;
    let has_header = total == size + 1 && (are_labels(lines[0].symbols()) || is_first_set_apart());
    let all_are_spacers = written == size || (written.is_multiple_of(size) && stand_between_bands(lines, size));
    let ends_in_blank_rows_and_margin = leading == 0 && total > size && total - trailing < size;
    let has_margins = total - leading - trailing == size || ends_in_blank_rows_and_margin;
    let one_between_grids = total > size + 1
        && [0, size].contains(&(total % (size + 1)))
        && (size..total).step_by(size + 1).all(|index| lines[index].is_vacant());

    if total == size {
        by_index(&|_| true)
    } else if has_header {
        by_index(&|index| index > 0)
    } else if all_are_spacers {
        by_index(&|index| !lines[index].is_vacant())
    } else if let Some(is_row) = without_dividers(lines, size) {
        Some(is_row)
    } else if has_margins {
        by_index(&|index| (leading..leading + size).contains(&index))
    } else if one_between_grids {
        by_index(&|index| index % (size + 1) < size)
    } else {
        total.is_multiple_of(size).then(|| vec![true; total])
    }
}

/// Which lines are rows, if they are one grid with a vacant line between its bands, and perhaps above and below.
fn without_dividers(lines: &[TextRow], size: usize) -> Option<Vec<bool>> {
    let band = Shape::for_size(size).ok()?.box_rows();
    let dividers = lines.len().checked_sub(size)?;
    // Dividers only between the bands are one fewer than the bands. With a divider above and below, they are one more.
    // The offset puts each divider at a multiple of `band + 1`.
    let offset = [(size / band - 1, 1), (size / band + 1, 0)].into_iter().find(|layout| layout.0 == dividers)?.1;
    let is_row: Vec<bool> = (0..lines.len()).map(|index| !(index + offset).is_multiple_of(band + 1)).collect();
    lines.iter().zip(&is_row).all(|(line, &is_row)| is_row || line.is_vacant()).then_some(is_row)
}

/// Whether every vacant line comes after a whole number of bands or grids.
fn stand_between_bands(lines: &[TextRow], size: usize) -> bool {
    let mut written = 0usize;
    lines.iter().all(|row| {
        written += usize::from(!row.is_vacant());
        !row.is_vacant() || written.is_multiple_of(size) || written.is_multiple_of(size.isqrt())
    })
}
