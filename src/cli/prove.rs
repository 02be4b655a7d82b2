//! `prove`: writes or checks a certificate that a puzzle is unique or unsolvable.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{ArgGroup, Args, value_parser};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::choices::one_of;
use super::exit::{Exit, Failure, say};
use super::input_flags::{InputArgs, one_puzzle};
use crate::board::Board;
use crate::encode::Encoding;
use crate::format::Input;
use crate::model::ModelError;
use crate::proof::{self, Certificate, ProofError, ProofLimits};
use crate::solver::Status;
use crate::support::{duration, words};

const EXAMPLES: &str = "\
Examples:
  sudoku-arena prove @famous --puzzle 3 --out certificate
  sudoku-arena prove @famous --puzzle 3 --check certificate

Exit code: 0 proved, 1 several solutions or a rejected certificate, 2 bad usage or input, 3 out of time or room.";

const FORMULA_FILE: &str = "formula.cnf";
const PROOF_FILE: &str = "proof.drat";
const BYTES_PER_MB: u64 = 1_000_000;

/// Prove that a puzzle is unique or unsolvable, with a certificate that other programs can check
#[derive(Args)]
#[command(after_help = EXAMPLES, group(ArgGroup::new("folder").args(["out", "check"]).required(true)))]
pub(super) struct Arguments {
    /// A file, - for standard input, a built-in set such as @hard, or a puzzle
    input: Input,
    /// Take this puzzle of the input, counted from 1 [default: the first]
    #[arg(long, value_name = "N")]
    puzzle: Option<NonZeroUsize>,
    /// Write formula.cnf and proof.drat in this folder
    #[arg(long, short, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Check the certificate in this folder against the puzzle, and search for nothing
    #[arg(long, value_name = "FOLDER", conflicts_with = "encoding")]
    check: Option<PathBuf>,
    /// Which clauses say the rules
    #[arg(long, value_name = "NAME", default_value = Encoding::NAMED[0].0, value_parser = one_of(Encoding::NAMED))]
    encoding: Encoding,
    /// The time limit, for finding the proof and checking it
    #[arg(long, value_name = "TIME", value_parser = duration::parse, default_value = "10m")]
    timeout: Duration,
    /// The largest proof to make or file to read, in megabytes
    #[arg(long, value_name = "MB", default_value_t = 500, value_parser = value_parser!(u32).range(1..))]
    max_size: u32,
    #[command(flatten)]
    reading: InputArgs,
}

pub(super) fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let board = one_puzzle(&arguments.input, &arguments.reading, arguments.puzzle)?.board;
    let certificate = match (&arguments.out, &arguments.check) {
        (Some(folder), _) => arguments.prove(&board, folder)?,
        (None, Some(folder)) => arguments.verify(&board, folder)?,
        (None, None) => unreachable!("clap requires --out or --check"),
    };
    let (complaint, exit) = match certificate {
        Ok(certificate) => {
            writeln!(io::stdout(), "{}", describe(&certificate))?;
            return Ok(if certificate.claim.solutions.len() > 1 { Exit::Finding } else { Exit::Done });
        }
        Err(ProofError::TooManySolutions) => ("the puzzle has several solutions".into(), Exit::Finding),
        Err(ProofError::Rejected(reason)) => (reason, Exit::Finding),
        Err(ProofError::OutOfTime) => ("time ran out; --timeout allows more".into(), Exit::NoVerdict),
        Err(ProofError::FormulaTooLarge) => (ModelError::TooLarge.to_string(), Exit::NoVerdict),
        Err(ProofError::TooLarge) => {
            (format!("the certificate takes over {} MB; --max-size allows more", arguments.max_size), Exit::NoVerdict)
        }
    };
    say(format_args!("not proved: {complaint}"));
    Ok(exit)
}

fn describe(Certificate { claim, lemmas, .. }: &Certificate) -> String {
    let status = match claim.solutions.len() {
        0 => Status::Unsolvable,
        1 => Status::Unique,
        _ => Status::Multiple,
    };
    format!("{status}: checked a proof of {}; the encoding is taken on trust", words::count(*lemmas, "lemma"))
}

impl Arguments {
    fn most_bytes(&self) -> u64 {
        u64::from(self.max_size) * BYTES_PER_MB
    }

    fn prove(&self, board: &Board, folder: &Path) -> Result<Result<Certificate, ProofError>, Failure> {
        // A proof can take minutes, so a folder that cannot be made is refused first.
        if let Some(file) = folder.ancestors().find(|path| path.exists()).filter(|path| !path.is_dir()) {
            return Err(format!("{} is a file; give --out a folder", file.display()).into());
        }
        let proof_bytes = self.most_bytes().try_into().unwrap_or(usize::MAX);
        let certificate =
            proof::prove(board, self.encoding, ProofLimits { solutions: 1, time: self.timeout, proof_bytes });
        if let Ok(certificate) = &certificate {
            save(certificate, folder)
                .map_err(|error| format!("{}: it cannot be written: {error}", folder.display()))?;
        }
        Ok(certificate)
    }

    fn verify(&self, board: &Board, folder: &Path) -> Result<Result<Certificate, ProofError>, Failure> {
        let read = |name| {
            let path = folder.join(name);
            read_up_to(&path, self.most_bytes()).map_err(|error| format!("{}: {error}", path.display()))
        };
        Ok(match (read(FORMULA_FILE)?, read(PROOF_FILE)?) {
            (Some(formula), Some(proof)) => proof::verify(board, formula, proof, self.timeout),
            _ => Err(ProofError::TooLarge),
        })
    }
}

/// The text of a file, unless it has more than so many bytes.
fn read_up_to(path: &Path, most_bytes: u64) -> io::Result<Option<String>> {
    let file = DecodeReaderBytesBuilder::new().strip_bom(true).build(File::open(path)?);
    let mut bytes = Vec::new();
    file.take(most_bytes + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > most_bytes {
        return Ok(None);
    }
    let text = String::from_utf8(bytes).ok().filter(|text| !text.contains('\0'));
    text.map(Some).ok_or_else(|| io::Error::other("this is not text; a proof in binary DRAT must be written as text"))
}

/// Writes both files under other names and then renames them, so that neither is ever seen half written.
fn save(certificate: &Certificate, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let drafts = tempfile::tempdir_in(folder)?;
    let files = [(FORMULA_FILE, &certificate.formula), (PROOF_FILE, &certificate.proof)];
    for (name, text) in files {
        fs::write(drafts.path().join(name), text)?;
    }
    // An older proof goes first, so that it never lies beside the new formula.
    match fs::remove_file(folder.join(PROOF_FILE)) {
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    for (name, _) in files {
        fs::rename(drafts.path().join(name), folder.join(name))?;
    }
    Ok(())
}
