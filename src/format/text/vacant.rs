//! Tells a row of blanks from a spacer or a rule where they look alike, as `,,,,,,,,` and `---------` do.
//!
//! No single line settles it, so the whole block is counted.

use super::Row;
use super::row::is_ruler;

/// For each line of a block of grids with `size` rows, whether it is a row; or `None` if the counts do not tell.
pub(super) fn rows_among(lines: &[Row], size: usize) -> Option<Vec<bool>> {
    let total = lines.len();
    let written = lines.iter().filter(|row| !row.is_vacant()).count();
    let leading = lines.iter().take_while(|row| row.is_vacant()).count();
    let trailing = lines.iter().rev().take_while(|row| row.is_vacant()).count();
    let by_index = |is_row: &dyn Fn(usize) -> bool| Some((0..total).map(is_row).collect());
    let has_header =
        total == size + 1 && (is_ruler(lines[0].cells.symbols.iter().copied()) || leading > 0 && lines[1].gap > 0);
    let spacers_fit = || (size..total).step_by(size + 1).all(|index| lines[index].is_vacant());

    if total == size {
        by_index(&|_| true)
    } else if has_header {
        by_index(&|index| index > 0)
    } else if written == size || written.is_multiple_of(size) && stand_between_bands(lines, size) {
        by_index(&|index| !lines[index].is_vacant())
    } else if total - leading - trailing == size || leading == 0 && total > size && total - trailing < size {
        by_index(&|index| (leading..leading + size).contains(&index))
    } else if total > size + 1 && [0, size].contains(&(total % (size + 1))) && spacers_fit() {
        by_index(&|index| index % (size + 1) < size)
    } else {
        total.is_multiple_of(size).then(|| vec![true; total])
    }
}

fn stand_between_bands(lines: &[Row], size: usize) -> bool {
    let mut written = 0usize;
    lines.iter().all(|row| {
        written += usize::from(!row.is_vacant());
        !row.is_vacant() || written.is_multiple_of(size) || written.is_multiple_of(size.isqrt())
    })
}
