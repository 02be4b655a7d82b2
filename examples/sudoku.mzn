% Classic Sudoku, for --model mine=examples/sudoku.mzn. docs/models.md explains it.
include "globals.mzn";

int: n;
int: box_rows;
int: box_columns;
array[1..n, 1..n] of 0..n: givens;

array[1..n, 1..n] of var 1..n: x;

predicate is_box(int: top, int: left) =
  all_different([x[top + r, left + c] | r in 1..box_rows, c in 1..box_columns]);

constraint forall(r, c in 1..n where givens[r, c] > 0)(x[r, c] = givens[r, c]);
constraint forall(r in 1..n)(all_different(x[r, ..])); % rows
constraint forall(c in 1..n)(all_different(x[.., c])); % columns
constraint forall(top, left in 0..n - 1 where top mod box_rows = 0 /\ left mod box_columns = 0)(is_box(top, left)); % boxes

solve :: int_search(array1d(x), first_fail, indomain_min) satisfy;
