/* The yardstick of the benchmark: it calls libraries in a plain loop, and shares no code with the harness.
 *
 *     plain_loop PUZZLES PASSES LIBRARY...
 *
 * The libraries take turns at passes over the puzzles. Each line of output is a pass, with the processor seconds that a
 * puzzle took in each library. */

#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { MOST_PUZZLES = 100000 };
typedef size_t Solver(const char *puzzle, size_t limit, uint32_t configuration, char *solution, size_t *guesses);

static char puzzles[MOST_PUZZLES][96];

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

int main(int argc, char **argv) {
    FILE *file = fopen(argv[1], "r");
    int count = 0;
    while (count < MOST_PUZZLES && fscanf(file, "%81s%*[^\n]", puzzles[count]) == 1) count++;
    for (int pass = 0; pass < atoi(argv[2]); pass++) {
        for (int library = 3; library < argc; library++) {
            Solver *solver = (Solver *)dlsym(dlopen(argv[library], RTLD_NOW), "slowed");
            char solution[96];
            size_t guesses;
            double start = now();
            for (int puzzle = 0; puzzle < count; puzzle++) solver(puzzles[puzzle], 2, 0, solution, &guesses);
            printf("%g ", (now() - start) / count);
        }
        printf("\n");
    }
    return 0;
}
