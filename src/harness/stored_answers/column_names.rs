//! Tells from a column's name whether it holds a model's answers, the truth, or the puzzle.

/// What a name says of its column.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum ColumnName {
    /// Such as `y_pred` or `response`.
    Prediction,
    /// Such as `model` or `sample`, which may as well name the model or number the samples.
    PerhapsPrediction,
    /// Such as `y_true` or `expected_output`. It is never scored unless the user names it.
    Truth,
    /// `answer`, which beside a puzzle is the truth, and alone is somebody's answer.
    Answer,
    /// Such as `question` or `prompt`. A full grid there is an example.
    Question,
    /// Such as `grid`, which may be the puzzle or an answer.
    Grid,
    /// Such as `id` or `response_time`.
    Remark,
    Unknown,
}

const REMARKS: &str = "id uid name title index idx time seconds ms latency length len count format type status reason \
    version file path error config temperature seed accuracy acc loss confidence is valid source difficulty rating level";

/// The other words that say what a column holds. Where a name has several, the first of these lists decides.
const BY_WORD: [(&str, ColumnName); 8] = [
    (
        "true truth groundtruth ytrue gold golden gt ground target targets expected reference ref ideal correct",
        ColumnName::Truth,
    ),
    ("prompt input inputs instruction", ColumnName::Question),
    (
        "response responses resp resps completion completions generation generations generated output outputs guess \
         attempt reply hat yhat logits probs probabilities proba choices assistant extracted submission",
        ColumnName::Prediction,
    ),
    ("model llm sample samples scores", ColumnName::PerhapsPrediction),
    ("solution solutions sol solved label labels y actual", ColumnName::Truth),
    ("answer answers", ColumnName::Answer),
    ("puzzle puzzles question questions quiz quizzes problem x unsolved initial", ColumnName::Question),
    ("grid board sudoku givens clues cells", ColumnName::Grid),
];

impl ColumnName {
    pub(super) fn of(name: &str) -> Self {
        let words = words_of(name);
        let has = |listed: &str| words.iter().any(|word| listed.split(' ').any(|known| known == word));
        let is_predicted = words.iter().any(|word| word.starts_with("pred") || word.ends_with("pred"));
        if has(REMARKS) {
            Self::Remark
        } else if is_predicted {
            Self::Prediction
        } else {
            let named = BY_WORD.iter().find(|(listed, _)| has(listed)).map_or(Self::Unknown, |&(_, name)| name);
            if named == Self::PerhapsPrediction && has("answer solution") { Self::Prediction } else { named }
        }
    }
}

/// The words of a name such as `y_pred`, `modelOutput` or `Response 2`, in small letters.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for symbol in name.chars() {
        if symbol.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.extend(symbol.to_lowercase());
        previous = symbol;
    }
    spaced.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| !word.is_empty()).map(String::from).collect()
}

#[cfg(test)]
mod tests {
    use super::ColumnName::{self, *};

    #[test]
    fn a_word_for_the_truth_outweighs_one_for_an_output_but_not_one_for_a_prediction() {
        let names = ["expected_output", "goldResponse", "predicted_target", "model_solution", "y_hat", "response_time"];
        assert_eq!(names.map(ColumnName::of), [Truth, Truth, Prediction, Prediction, Prediction, Remark]);
    }
}
