//! Judges a program: finds an input that it fails, names the mistake, and makes the input small.
//!
//! The program is a closure, so nothing here knows of processes.

mod diagnose;
mod reduce;
mod verdict;

use std::time::Duration;

pub use self::diagnose::Diagnosis;
pub use self::verdict::{Run, Verdict};
use crate::problem::scene::Scene;
use crate::problem::{Dice, Problem};

/// Runs the program on a text, for at most a time. `None` ends the check, as Ctrl-C does.
pub type Program<'a> = &'a mut dyn FnMut(&str, Duration, Stage) -> Option<Run>;

/// Why the program is being run.
#[derive(Clone, Copy)]
pub enum Stage {
    /// On the suite.
    Testing {
        /// The tests passed so far.
        passed: usize,
        /// The tests in all.
        of: usize,
    },
    /// To tell one mistake from another.
    Probing,
    /// To find a smaller failure.
    Shrinking {
        /// The cells of the input that is being tried.
        cells: usize,
    },
}

/// A run, with its input and the right answer.
#[derive(Clone)]
pub struct Trial<I> {
    /// What the program read.
    pub input: I,
    /// What it should have printed.
    pub expected: Vec<u32>,
    /// What it did.
    pub run: Run,
    /// What that amounts to.
    pub verdict: Verdict,
}

/// All that a check found.
pub struct Report<I: 'static> {
    /// The tests in the suite.
    pub tests: usize,
    /// The tests that the program passed before any failure.
    pub passed: usize,
    /// The longest that one of them took.
    pub slowest: Duration,
    /// How often the program was started.
    pub runs: usize,
    /// What a strict judge might mind about the answers that were right.
    pub warning: Option<&'static str>,
    /// `None` if the program is accepted.
    pub failure: Option<Failure<I>>,
}

/// A failure, as small as it could be made.
pub struct Failure<I: 'static> {
    /// The cells of the test that first showed it.
    pub cells_at_first: usize,
    /// The smallest run that shows it.
    pub trial: Trial<I>,
    /// The catalogued mistakes that fit everything seen.
    pub mistakes: Vec<Diagnosis<I>>,
    /// Whether the search for them was finished.
    pub is_diagnosed: bool,
    /// Whether time ran out, or the user stopped the check, while it was still shrinking.
    pub is_cut_short: bool,
}

/// Judges `program` on the suite that `seed` makes. `None` if it was stopped before any verdict.
pub fn judge<P: Problem>(program: Program, limit: Duration, seed: u64) -> Option<Report<P::Input>> {
    let mut court = Court::<P> { program, limit, runs: 0, evidence: Vec::new(), times: Vec::new() };
    let (suite, mut dice) = (P::suite(), Dice::seeded(seed));
    let (tests, slowest) = (suite.len(), Duration::ZERO);
    let mut report = Report { tests, passed: 0, slowest, runs: 0, warning: None, failure: None };
    for case in &suite {
        let stage = Stage::Testing { passed: report.passed, of: tests };
        let mut trial = court.try_on((case.build)(&mut dice), limit, stage)?;
        // A busy machine can make any one run slow.
        if trial.verdict == Verdict::TimeLimit {
            trial = court.try_on(trial.input, limit, stage)?;
        }
        if trial.verdict != Verdict::Accepted {
            let mut failure = Failure {
                cells_at_first: P::weight(&trial.input).0,
                trial,
                mistakes: Vec::new(),
                is_diagnosed: false,
                is_cut_short: false,
            };
            failure.is_cut_short = court.investigate(&mut failure, &mut dice).is_none();
            failure.mistakes.dedup_by_key(|mistake| mistake.id);
            report.failure = Some(failure);
            break;
        }
        report.passed += 1;
        report.slowest = report.slowest.max(trial.run.time);
        report.warning = report.warning.or(trial.run.layout_flaw(&P::print(&trial.expected)));
        court.times.push(trial.run.time);
    }
    Some(Report { runs: court.runs, ..report })
}

impl<I> Failure<I> {
    /// The right outcome of the first grid that is answered wrongly, with marks on the cells that
    /// the mistake gets wrong, and that grid's index.
    pub fn scene<P: Problem<Input = I>>(&self) -> (usize, Scene) {
        let (parts, answer) = (P::parts(&self.trial.input), self.trial.run.answer());
        let first_wrong =
            answer.iter().flatten().zip(&self.trial.expected).position(|(a, b)| a != b);
        let index = first_wrong.unwrap_or(usize::MAX).min(parts.len() - 1);
        let so_far = P::join(&parts[..=index]);
        let mut scene = P::scene(&so_far, None);
        let belief = self.mistakes.iter().find_map(|m| m.belief(&so_far, answer.as_deref()?));
        if let Some(belief) = belief {
            let truth = P::truth(&so_far).cells;
            for pos in truth.positions() {
                scene.spots[pos].is_marked = belief.cells[pos] != truth[pos];
            }
        }
        (index, scene)
    }
}

/// A program on trial, and all that has been seen of it.
struct Court<'a, P: Problem> {
    program: Program<'a>,
    limit: Duration,
    runs: usize,
    evidence: Vec<diagnose::Observation<P::Input>>,
    /// How long each passed test took.
    times: Vec<Duration>,
}

impl<P: Problem> Court<'_, P> {
    fn try_on(
        &mut self,
        input: P::Input,
        limit: Duration,
        stage: Stage,
    ) -> Option<Trial<P::Input>> {
        let run = (self.program)(&P::write(&input), limit, stage)?;
        self.runs += 1;
        let expected = P::solve(&input);
        let trial = Trial { verdict: run.verdict(&expected), input, expected, run };
        self.observe(&trial);
        Some(trial)
    }

    /// Improves `failure` step by step, so that it is worth reporting wherever this stops.
    fn investigate(&mut self, failure: &mut Failure<P::Input>, dice: &mut Dice) -> Option<()> {
        let Failure { trial, mistakes, is_diagnosed, .. } = failure;
        // A queue that takes every walk fills the memory before it uses up the time.
        let is_wasteful = matches!(trial.verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
        *mistakes = if is_wasteful { self.slow_mistakes()? } else { self.wrong_rules(dice)? };
        *is_diagnosed = true;
        if is_wasteful {
            return self.reduce_waste(trial);
        }
        let finished = match mistakes.first() {
            Some(mistake) => self.reduce_like(trial, mistake),
            None => self.reduce(trial),
        };
        // Shrinking has shown more of the program.
        mistakes.retain(|mistake| self.fits(mistake));
        if mistakes.is_empty() {
            *is_diagnosed = false;
            mistakes.extend(self.stale_state(trial, dice)?);
            *is_diagnosed = true;
        }
        finished
    }
}
