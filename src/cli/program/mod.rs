//! A user's program: how it is built from source, and how it is run within a judge's limits.
//! This is no sandbox. It stops mistakes, not malice.

mod build;
mod family;
mod java;
mod runner;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub(super) use self::build::build;
pub(super) use self::runner::Runner;

/// The judges' limit on memory.
pub(super) const MEMORY_LIMIT_MB: u64 = 256;
/// Just under the limit on memory, so that endless recursion is told as the crash that it is.
const STACK_BYTES: u64 = 250 << 20;

/// A command that is ready to run. No shell ever sees it.
pub(super) struct Program {
    words: Vec<OsString>,
    /// Where it runs, if not where the user is.
    folder: Option<PathBuf>,
    runtime: Runtime,
}

/// What judges make allowances for.
#[derive(Clone, Copy, PartialEq)]
enum Runtime {
    Native,
    Java,
    Python,
    Compiler,
}

impl Program {
    /// A command that the user spelled out. There is at least one word.
    pub(super) fn given(words: &[OsString]) -> Self {
        let name = Path::new(&words[0]).file_stem().unwrap_or_default().to_string_lossy();
        let runtime = match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "java" | "kotlin" => Runtime::Java,
            "python" | "pypy" | "py" => Runtime::Python,
            _ => Runtime::Native,
        };
        Self { words: words.into(), folder: None, runtime }
    }

    fn new(runtime: Runtime, words: &[&dyn AsRef<std::ffi::OsStr>]) -> Self {
        Self { words: words.iter().map(Into::into).collect(), folder: None, runtime }
    }

    fn within(self, folder: &Path) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// The judge's time limit with this language's allowance, and that allowance in words.
    pub(super) fn time_limit(&self, judge: Duration) -> (Duration, Option<String>) {
        let (language, factor, extra) = match self.runtime {
            Runtime::Java => ("Java", 2, 1),
            Runtime::Python => ("Python", 3, 2),
            Runtime::Native | Runtime::Compiler => return (judge, None),
        };
        let words =
            format!("for {language}, {factor} x the judge's {} s + {extra} s", judge.as_secs());
        (judge * factor + Duration::from_secs(extra), Some(words))
    }

    fn memory_limit_mb(&self) -> u64 {
        match self.runtime {
            Runtime::Native | Runtime::Python => MEMORY_LIMIT_MB,
            // Twice the limit for the heap, and the rest for the stack and the JVM itself.
            Runtime::Java => 4 * MEMORY_LIMIT_MB,
            Runtime::Compiler => 4096,
        }
    }
}
