//! The table of embedded puzzle sets, with the name and text of each: `@easy` is `puzzles/easy.txt`.

macro_rules! sets {
    ($($name:literal),*) => {
        /// Each set's name, without the `@`, and its text.
        pub(crate) const SETS: &[(&str, &str)] = &[$(($name, include_str!(concat!("../../puzzles/", $name, ".txt")))),*];
    };
}

sets!(
    "tour",
    "easy",
    "minimal",
    "hard",
    "multiple",
    "unsolvable",
    "4x4",
    "6x6",
    "16x16",
    "famous",
    "edges",
    "rated",
    "killer",
    "thermometer",
    "arrow",
    "kropki",
    "xv",
    "whispers",
    "renban",
    "sandwich",
    "little-killer",
    "latin",
    "futoshiki",
    "kenken"
);
