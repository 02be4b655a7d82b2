//! The flags or suite keys that the harness's messages recommend, as its caller spells them.

/// The command line has flags for these, and a suite has keys. The default names none.
#[derive(Debug, Clone, Copy)]
pub(crate) struct OptionNames {
    /// How to declare a batch program, which answers only at the end of its input. In a message it follows the words
    /// "enter it".
    pub batch: &'static str,
    /// The option that names a teacher's file of build and run commands.
    pub languages: &'static str,
    /// The option that runs a class's homework with the user's rights.
    pub unconfined: &'static str,
}

impl Default for OptionNames {
    fn default() -> Self {
        Self { batch: "as a batch program", languages: "a file of languages", unconfined: "an unconfined class" }
    }
}
