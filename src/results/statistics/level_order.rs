//! The natural order of the words by which puzzles are graded, from easy to expert.

/// Words for difficulty, from the easiest. Those on one line are alike.
const LEVELS: [&str; 9] = [
    "trivial beginner novice kids",
    "simple gentle basic",
    "easy low",
    "medium moderate intermediate normal average mild",
    "hard difficult tough tricky challenging high",
    "advanced",
    "expert master",
    "evil fiendish diabolical devilish",
    "extreme insane impossible nightmare",
];

/// The words that push a level outwards, as in `very easy` and `extra hard`.
const STRESSES: [&str; 5] = ["very", "extra", "super", "ultra", "extremely"];

/// The position of `medium` in [`LEVELS`].
const MIDDLE: usize = 3;

/// A key that sorts levels of difficulty from the easiest. Any other text has none.
pub(super) fn level_of(text: &str) -> Option<usize> {
    let text = text.trim().to_lowercase();
    let stressed = STRESSES.iter().find_map(|stress| text.strip_prefix(stress)?.strip_prefix([' ', '_', '-']));
    let word = stressed.unwrap_or(&text);
    let level = LEVELS.iter().position(|words| words.split(' ').any(|known| known == word))?;
    // Three keys to a level leave room on either side of it.
    Some(match stressed {
        Some(_) if level < MIDDLE => 3 * level,
        None => 3 * level + 1,
        Some(_) => 3 * level + 2,
    })
}

#[cfg(test)]
mod tests {
    use super::level_of;

    #[test]
    fn levels_sort_from_very_easy_to_diabolical() {
        let levels = ["Very easy", "easy", "MEDIUM", "hard", "very_hard", "expert", "diabolical"];
        assert!(levels.map(|level| level_of(level).unwrap()).is_sorted_by(|a, b| a < b));
        assert_eq!(level_of("kaggle"), None);
    }
}
