/* The starter library with EXTRA steps of idle work, which grow with the search so that every puzzle is slowed alike.
 * With PROGRAM defined, it is a program on the line protocol. */

#include <stdio.h>

#include "../../examples/library.c"

/* A search that makes no guess costs as much as this many guesses. */
enum { COST_OF_NO_GUESS = 3 };

/* Builds differ only in this number, and so have the same code at the same places. */
static volatile size_t extra = EXTRA;

size_t slowed(const char *puzzle, size_t limit, uint32_t configuration, char *solution, size_t *guesses) {
    size_t count = solve(puzzle, limit, configuration, solution, guesses);
    uint64_t state = count;
    for (size_t steps = extra * (*guesses + COST_OF_NO_GUESS) / 1000; steps > 0; steps--) {
        state = state * state + 1;
        __asm__ volatile("" : "+r"(state));
    }
    return count;
}

#ifdef PROGRAM
int main(void) {
    char puzzle[128], solution[CELLS + 1] = {0};
    while (fgets(puzzle, sizeof puzzle, stdin) != NULL) {
        size_t guesses, count = slowed(puzzle, 2, 0, solution, &guesses);
        printf("%s %zu\n", count > 0 ? solution : "none", count);
        fflush(stdout);
    }
    return 0;
}
#endif
