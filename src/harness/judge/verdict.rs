//! One run of a program, and what a judge makes of it.

use std::time::Duration;

/// What a judge says of a program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// The answer is right.
    Accepted,
    /// It is not.
    WrongAnswer,
    /// The program was stopped for taking too long.
    TimeLimit,
    /// It was stopped for using too much memory.
    MemoryLimit,
    /// It was stopped for printing too much.
    OutputLimit,
    /// It crashed.
    RuntimeError,
    /// It could not be built.
    CompileError,
}

impl Verdict {
    /// The name that `check --json` reports.
    pub fn id(self) -> &'static str {
        match self {
            Self::Accepted => "accepted",
            Self::WrongAnswer => "wrong-answer",
            Self::TimeLimit => "time-limit",
            Self::MemoryLimit => "memory-limit",
            Self::OutputLimit => "output-limit",
            Self::RuntimeError => "runtime-error",
            Self::CompileError => "compile-error",
        }
    }
}

/// What a program did with one input.
#[derive(Clone, Debug, Default)]
pub struct Run {
    /// How it failed whatever it printed, and that in words.
    pub fault: Option<(Verdict, String)>,
    /// Its standard output.
    pub stdout: String,
    /// Its standard error, which never fails it.
    pub stderr: String,
    /// The time that counts against the limit.
    pub time: Duration,
}

impl Run {
    /// Judges compare words, so line ends and spaces do not matter.
    pub(super) fn verdict(&self, expected: &[u32]) -> Verdict {
        match self.fault {
            Some((verdict, _)) => verdict,
            None if self.answer().as_deref() == Some(expected) => Verdict::Accepted,
            None => Verdict::WrongAnswer,
        }
    }

    /// The numbers printed, if the program ended well and printed nothing else.
    pub(super) fn answer(&self) -> Option<Vec<u32>> {
        let number = |word: &str| word.parse().ok().filter(|n: &u32| n.to_string() == word);
        let numbers: Option<_> = self.stdout.split_ascii_whitespace().map(number).collect();
        numbers.filter(|_| self.fault.is_none())
    }

    /// What a strict judge might mind about a right answer.
    pub(super) fn layout_flaw(&self, expected: &str) -> Option<&'static str> {
        let lines = || self.stdout.trim_end().lines().map(str::trim_end);
        if lines().next() == Some("") {
            Some("the output starts with a blank line")
        } else if !lines().eq(expected.lines()) {
            Some("the output has the right numbers, but other spaces or line breaks between them")
        } else {
            None
        }
    }
}
