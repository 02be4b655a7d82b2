//! The `sudoku-arena` program.

fn main() -> std::process::ExitCode {
    sudoku_arena::cli::main()
}
