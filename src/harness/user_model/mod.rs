//! A user's own model, which any engine of its paradigm can solve. `docs/models.md` is the manual.
//!
//! ```text
//!                          in the parent            in each worker
//! board ──▶ the encoder ──▶ a file, once ──┬──▶ `ClauseSolver`: a built-in SAT engine
//!           (untimed)       for the board  └──▶ `EngineSolver`: an installed engine
//! ```
//!
//! A MiniZinc model is a file already, and the worker adds the board's data to it.

mod clause_solver;
mod encoder;
mod entering;
mod store;
mod written;

use std::path::{self, Path, PathBuf};

pub(super) use clause_solver::ClauseSolver;
use encoder::Encoder;
pub(super) use entering::UserModels;
pub(super) use written::{ModelFile, WrittenModel};

use super::digest::Digest;
use super::error::Error;
use super::worker_protocol::Conditions;
use crate::board::Board;
use crate::encode::ModelLanguage;
use crate::results::ModelSource;
use crate::support::words::why_unopened;

pub(super) struct UserModel {
    source: ModelSource,
    /// A hash of its files, which tells when it has been edited.
    digest: String,
    /// It is `None` for an encoder that gave no model of the practice puzzle.
    language: Option<ModelLanguage>,
    origin: Origin,
}

enum Origin {
    Encoder(Box<Encoder>),
    MiniZincFile(PathBuf),
}

impl UserModel {
    /// Finds the file or the program in `folder`. An encoder is run once, to learn its language.
    fn open(source: ModelSource, folder: &Path) -> Result<Self, Error> {
        let path = folder.join(source.source.trim());
        let has_extension = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("mzn"));
        // A command may end in such a file too, as `python3 translate.py sudoku.mzn` does.
        if has_extension && (path.exists() || !source.source.trim().contains(' ')) {
            return Self::of_minizinc_file(source, &path);
        }
        let encoder = Encoder::find(&source.source, folder)?;
        let (digest, language) = (encoder.digest.clone(), encoder.language()?);
        Ok(Self { source, digest, language, origin: Origin::Encoder(Box::new(encoder)) })
    }

    fn of_minizinc_file(source: ModelSource, path: &Path) -> Result<Self, Error> {
        let text = std::fs::read(path)
            .map_err(|error| format!("{}: {}", source.source, why_unopened(&error, "MiniZinc model")))?;
        let mut digest = Digest::default();
        digest.add(&text);
        let origin = Origin::MiniZincFile(path::absolute(path)?);
        Ok(Self { source, digest: digest.finish(), language: Some(ModelLanguage::MiniZinc), origin })
    }

    /// The model of each board. It is `None` if the run is interrupted.
    pub(super) fn write(
        &self,
        boards: &[Board],
        conditions: &Conditions,
        is_interrupted: &dyn Fn() -> bool,
    ) -> Result<Option<Vec<WrittenModel>>, Error> {
        match &self.origin {
            Origin::Encoder(encoder) => encoder.write(boards, conditions, is_interrupted),
            Origin::MiniZincFile(path) => {
                Ok(Some(vec![WrittenModel::File(ModelFile { path: path.clone(), seconds: 0.0 }); boards.len()]))
            }
        }
    }
}
