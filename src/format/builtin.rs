//! The puzzle sets that the binary embeds, named `@easy` and so on.

macro_rules! sets {
    ($($name:literal),*) => {
        /// Each set's name, without the `@`, and its text.
        pub(crate) const SETS: &[(&str, &str)] = &[$(($name, include_str!(concat!("../../puzzles/", $name, ".txt")))),*];
    };
}

sets!("famous");
