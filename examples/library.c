/* A starter solver for sudoku-arena, as a function in a shared library: backtracking on the cell with the fewest
 * candidates.
 *
 *     sudoku-arena compare @minimal --solvers candidates --source mine=examples/library.c
 *
 *     cc -O2 -shared -fPIC -o libmine.so examples/library.c
 *     sudoku-arena compare @minimal --solvers candidates --library mine=libmine.so:solve
 */

#include <stddef.h>
#include <stdint.h>

enum { SIZE = 9, CELLS = 81, ALL_DIGITS = 0x1ff };

typedef struct {
    /* The digits that each house holds. Bit d - 1 stands for the digit d. */
    unsigned rows[SIZE], columns[SIZE], boxes[SIZE];
    int blanks[CELLS];
    char *grid;
    size_t limit, solutions, guesses;
} Search;

static int box_of(int cell) {
    return cell / 27 * 3 + cell % SIZE / 3;
}

static unsigned candidates(const Search *search, int cell) {
    return ALL_DIGITS & ~(search->rows[cell / SIZE] | search->columns[cell % SIZE] | search->boxes[box_of(cell)]);
}

/* Puts a digit into the houses of a cell, or takes it out again. */
static void toggle(Search *search, int cell, unsigned digit) {
    search->rows[cell / SIZE] ^= digit;
    search->columns[cell % SIZE] ^= digit;
    search->boxes[box_of(cell)] ^= digit;
}

/* Counts the ways to fill the first `left` blanks, up to the limit. The grid keeps the first solution. */
static void fill(Search *search, int left) {
    if (left == 0) {
        search->solutions++;
        return;
    }
    int best = 0, fewest = SIZE + 1;
    for (int index = 0; index < left && fewest > 1; index++) {
        int count = __builtin_popcount(candidates(search, search->blanks[index]));
        if (count < fewest) {
            best = index;
            fewest = count;
        }
    }
    int cell = search->blanks[best];
    search->blanks[best] = search->blanks[left - 1];
    search->blanks[left - 1] = cell;
    for (unsigned untried = candidates(search, cell); untried != 0 && search->solutions < search->limit;) {
        unsigned digit = untried & -untried;
        untried ^= digit;
        if (untried != 0) search->guesses++;
        if (search->solutions == 0) search->grid[cell] = (char)('1' + __builtin_ctz(digit));
        toggle(search, cell, digit);
        fill(search, left - 1);
        toggle(search, cell, digit);
    }
}

/* `puzzle` is 81 cells, with `.` for a blank. It returns the number of solutions, up to `limit`. */
size_t solve(const char *puzzle, size_t limit, uint32_t configuration, char *solution, size_t *guesses) {
    (void)configuration;
    Search search = {.grid = solution, .limit = limit};
    int blanks = 0;
    *guesses = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        solution[cell] = puzzle[cell];
        if (puzzle[cell] == '.') {
            search.blanks[blanks++] = cell;
            continue;
        }
        unsigned digit = 1u << (puzzle[cell] - '1');
        if (!(candidates(&search, cell) & digit)) return 0;
        toggle(&search, cell, digit);
    }
    fill(&search, blanks);
    *guesses = search.guesses;
    return search.solutions;
}
