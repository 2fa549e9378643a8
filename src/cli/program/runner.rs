//! Runs a program once, and stops it at the limits.
//!
//! Its three streams are files, as at a judge. Nothing then blocks on a program that never reads,
//! or on a child that keeps the output open.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use tempfile::TempDir;

use super::family::Family;
use super::{Program, Runtime};
use crate::cli::console::{self, Error, Result};
use crate::harness::judge::{Run, Verdict};

/// The most that is kept of either output. A right answer has under a kilobyte.
const OUTPUT_BYTES: u64 = 1 << 20;
/// What runtimes say when they are refused memory.
const OUT_OF_MEMORY: [&str; 4] =
    ["std::bad_alloc", "OutOfMemoryError", "MemoryError", "memory allocation of"];

type Fault = (Verdict, String);

pub(in crate::cli) struct Runner {
    scratch: TempDir,
    family: Family,
    /// Whether the last run timed out amid so much standard error that this may be the cause.
    was_chatty: bool,
}

impl Runner {
    pub(in crate::cli) fn new() -> Result<Self> {
        #[cfg(unix)]
        set_inherited_limits();
        let scratch = tempfile::Builder::new().prefix("gridflood-").tempdir();
        let scratch = scratch.map_err(Error::cannot("make a folder in", std::env::temp_dir()))?;
        Ok(Self { scratch, family: Family::new(), was_chatty: false })
    }

    pub(super) fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// An error after Ctrl-C.
    pub(in crate::cli) fn go_on(&self) -> Result<()> {
        if console::is_interrupted() {
            Err(Error::interrupted("there is no verdict"))
        } else {
            Ok(())
        }
    }

    /// `None` after Ctrl-C.
    pub(in crate::cli) fn run(
        &mut self,
        program: &Program,
        input: &str,
        limit: Duration,
    ) -> Result<Option<Run>> {
        self.try_run(program, input, limit).map_err(Error::cannot("run", &program.words[0]))
    }

    fn try_run(
        &mut self,
        program: &Program,
        input: &str,
        limit: Duration,
    ) -> io::Result<Option<Run>> {
        let [stdin, stdout, stderr] = [".in", ".out", ".err"].map(|name| self.scratch().join(name));
        fs::write(&stdin, input)?;
        let outputs = [File::create(&stdout)?, File::create(&stderr)?];
        let appending = |path| File::options().append(true).open(path);
        let errors = if self.was_chatty { Stdio::null() } else { appending(&stderr)?.into() };
        let mut command = self.command(program);
        command.command_mut().stdin(File::open(&stdin)?).stdout(appending(&stdout)?).stderr(errors);

        let mut child = command.spawn()?;
        let watched = self.watch(child.as_mut(), &outputs, (limit, program.memory_limit_mb()));
        // The group is gone already if the program ended by itself and left nothing.
        let _ = child.start_kill();
        child.inner_mut().wait()?;
        self.family.end();

        let Some((fault, time)) = watched? else { return Ok(None) };
        let mut run = Run { fault, stdout: read(&stdout)?, stderr: read(&stderr)?, time };
        if let Some(fault @ (Verdict::RuntimeError, _)) = &mut run.fault
            && OUT_OF_MEMORY.iter().any(|words| run.stderr.contains(words))
        {
            *fault = (Verdict::MemoryLimit, "ran out of memory".into());
        }
        for path in [stdin, stdout, stderr] {
            // Some file systems flush a file that is emptied and written again, which is slow.
            let _ = fs::remove_file(path);
        }
        Ok(Some(run))
    }

    fn command(&self, program: &Program) -> CommandWrap {
        let mut command = Command::new(&program.words[0]);
        command.args(&program.words[1..]);
        if let Some(folder) = &program.folder {
            // A JVM takes the encoding of class names from the locale.
            command.current_dir(folder).env("LC_ALL", "C.UTF-8");
        }
        if program.runtime == Runtime::Compiler {
            command.env("TMPDIR", self.scratch());
        }
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        command
    }

    /// Waits until the program ends or must be ended. Returns its fault and its time.
    fn watch(
        &mut self,
        child: &mut dyn ChildWrapper,
        [stdout, stderr]: &[File; 2],
        (limit, megabytes): (Duration, u64),
    ) -> io::Result<Option<(Option<Fault>, Duration)>> {
        let (start, mut excused, mut is_chatty) = (Instant::now(), Duration::ZERO, false);
        self.family.start(child.id());
        self.was_chatty = false;
        while !console::is_interrupted() {
            let (status, elapsed) = (child.inner_mut().try_wait()?, start.elapsed());
            if elapsed > limit && status.is_none() {
                // A busy machine is not the program's fault.
                excused = self.family.time_kept_waiting().clamp(excused, limit.saturating_mul(2));
            }
            let time = elapsed.saturating_sub(excused);
            let fault = if stdout.metadata()?.len() > OUTPUT_BYTES {
                Some((Verdict::OutputLimit, format!("printed more than {} MB", OUTPUT_BYTES >> 20)))
            } else if let Some(status) = status {
                (!status.success()).then(|| (Verdict::RuntimeError, crash(status)))
            } else if time > limit {
                self.was_chatty = is_chatty;
                Some((
                    Verdict::TimeLimit,
                    format!("was still running after {:.3} s", limit.as_secs_f32()),
                ))
            } else if elapsed.as_millis() > 5 && self.family.memory() > megabytes << 20 {
                Some((Verdict::MemoryLimit, format!("used more than {megabytes} MB")))
            } else {
                if stderr.metadata()?.len() > OUTPUT_BYTES {
                    is_chatty = true;
                    stderr.set_len(0)?;
                }
                let (least, most) = (Duration::from_micros(100), Duration::from_millis(5));
                std::thread::sleep((elapsed / 8).clamp(least, most));
                continue;
            };
            return Ok(Some((fault, time)));
        }
        Ok(None)
    }
}

fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(16 * OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

fn crash(status: ExitStatus) -> String {
    match status.code() {
        Some(code) => format!("ended with exit code {code}"),
        None => format!("was ended by {}", status.to_string().replace(':', "")),
    }
}

/// A judge's stack, as far as the system allows, and no core files.
#[cfg(unix)]
fn set_inherited_limits() {
    use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
    for (resource, wanted) in [(Resource::Stack, super::STACK_BYTES), (Resource::Core, 0)] {
        let maximum = getrlimit(resource).maximum;
        let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
        let _ = setrlimit(resource, Rlimit { current, maximum });
    }
}
