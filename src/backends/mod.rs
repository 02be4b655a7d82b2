//! The strategies, a file or folder each. They share no search framework, which would hide the lesson.

pub(crate) mod naive;
