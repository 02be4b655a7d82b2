//! Running a suite's shards as a Slurm job array.
//!
//! Each shard is this program's own `run --shard`, writing its own file in a folder beside the results. So a
//! shard that is cut short resumes like any run, and the nodes need only share a file system with us.

mod array_option;
mod job;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use super::error::Error;
use super::progress::ProgressListener;
use crate::results::{Header, Results, ResultsFile, Shard};
use crate::support::words::count;
use job::SlurmJob;

/// A suite cut into shards.
pub(crate) struct JobArray {
    /// How the nodes find the suite.
    suite: PathBuf,
    shards: usize,
    folder: PathBuf,
    /// The user's options for `sbatch`.
    options: Vec<OsString>,
}

impl JobArray {
    pub(crate) fn new(suite: PathBuf, shards: usize, out: &Path, options: Vec<OsString>) -> io::Result<Self> {
        let mut folder = std::path::absolute(out)?.into_os_string();
        folder.push(".shards");
        Ok(Self { suite, shards, folder: folder.into(), options })
    }

    /// Submits the shards that `results` lacks, waits for them, and merges their files into `store`.
    pub(crate) fn run(
        &self,
        store: &mut ResultsFile,
        results: &mut Results,
        progress: &dyn ProgressListener,
    ) -> Result<(), Error> {
        // A job that outlived an earlier call still holds its shards' files.
        if let Some(job) = fs::read_to_string(self.job_file()).ok().and_then(|text| text.parse::<SlurmJob>().ok())
            && job.is_queued().unwrap_or(true)
        {
            progress.note(&format!("waiting for job {job}, which an earlier call submitted"));
            self.wait_or_cancel(&job, progress)?;
        }
        let missing = self.merge(store, results)?;
        if missing.is_empty() || progress.is_interrupted() {
            return Ok(());
        }

        self.start_files(&missing, results.header())?;
        let job = self.submit(&missing)?;
        self.write(&self.job_file(), job.to_string().as_bytes())?;
        progress.note(&format!("submitted {} of {} as job {job}", count(missing.len(), "shard"), self.shards));
        self.wait_or_cancel(&job, progress)?;
        if let Some(shard) = self.merge(store, results)?.first() {
            let log = self.folder.join(format!("{shard}.log"));
            progress.note(&format!(
                "shard {shard} is unfinished, and {} may say why; the same command resubmits it",
                log.display()
            ));
        }
        Ok(())
    }

    /// Waits for a job, and cancels it if the user interrupts.
    fn wait_or_cancel(&self, job: &SlurmJob, progress: &dyn ProgressListener) -> Result<(), Error> {
        job.wait(progress)?;
        if progress.is_interrupted() {
            if !job.cancel()? {
                progress
                    .note(&format!("job {job} is still in the queue after `scancel`; the same command waits for it"));
                return Ok(());
            }
            progress.note(&format!("cancelled job {job}"));
        }
        Ok(fs::remove_file(self.job_file())?)
    }

    /// Gives each new shard's file our header, so that a node keeps to our plan or refuses to run.
    fn start_files(&self, shards: &[usize], header: &Header) -> Result<(), Error> {
        fs::create_dir_all(&self.folder).map_err(|error| format!("{}: {error}", self.folder.display()))?;
        for &index in shards {
            let file = self.folder.join(format!("{index}-of-{}.jsonl", self.shards));
            if !file.exists() {
                ResultsFile::open(&file, Header { shard: Shard::new(index, self.shards), ..header.clone() })?;
            }
        }
        Ok(())
    }

    fn job_file(&self) -> PathBuf {
        self.folder.join("job")
    }

    /// Merges the shards' files into the results, and returns the numbers of the shards that are still unfinished.
    fn merge(&self, store: &mut ResultsFile, results: &mut Results) -> Result<Vec<usize>, Error> {
        let mut files: Vec<PathBuf> =
            fs::read_dir(&self.folder).into_iter().flatten().flatten().map(|file| file.path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension == "jsonl"));
        files.sort();
        for file in &files {
            store.absorb(file, results)?;
        }
        Ok((1..=self.shards).filter(|&index| results.missing_in(Shard::new(index, self.shards)) > 0).collect())
    }

    fn submit(&self, shards: &[usize]) -> Result<SlurmJob, Error> {
        let script = self.folder.join("shard.sh");
        self.write(&script, self.script()?.as_bytes())?;
        // Later options win, so the user can rename the job and its logs.
        let logs = self.folder.to_string_lossy().replace('%', "%%");
        let mut options = vec!["--job-name=sudoku-arena".into(), format!("--output={logs}/%a.log").into()];
        options.extend(array_option::with_array(&self.options, env::var("SBATCH_ARRAY_INX").ok(), shards));
        SlurmJob::submit(&options, &script)
    }

    fn script(&self) -> Result<String, Error> {
        let quote = |path: &Path| {
            let quoted = path.to_str().and_then(|text| shlex::try_quote(text).ok()).map(String::from);
            quoted.ok_or_else(|| format!("{}: a job script cannot name this path", path.display()))
        };
        let command = crate::os::this_program()?;
        let words = [command.get_program()].into_iter().chain(command.get_args());
        let program = words.map(|word| quote(Path::new(word))).collect::<Result<Vec<_>, _>>()?.join(" ");
        let suite = quote(&self.suite)?;
        let folder = quote(&self.folder)?;
        let index = "\"$SLURM_ARRAY_TASK_ID\"";
        let shards = self.shards;
        Ok(format!(
            "#!/bin/sh\nexec {program} run {suite} --shard {index}/{shards} --out {folder}/{index}-of-{shards}.jsonl\n"
        ))
    }

    fn write(&self, file: &Path, contents: &[u8]) -> Result<(), Error> {
        Ok(fs::write(file, contents).map_err(|error| format!("{}: {error}", file.display()))?)
    }
}
