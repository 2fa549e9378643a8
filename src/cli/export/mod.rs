//! `gridflood export`.

mod icpc;

use std::collections::HashSet;
use std::path::PathBuf;

use super::console::{self, Error, Result, Status};
use super::files::NewFolder;
use super::{DEFAULT_SEED, ProblemName, for_problem};
use crate::problem::{Case, Dice, Problem};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  gridflood export keys keys --format icpc")]
pub(super) struct Options {
    /// Which problem to export
    #[arg(ignore_case = true)]
    problem: ProblemName,
    /// A folder that is new or empty
    dir: PathBuf,
    /// What to write there
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// Pairs of .in and .out files, as `oj test -d DIR` runs them
    #[default]
    Tests,
    /// A problem package in the ICPC legacy format
    Icpc,
}

pub(super) fn run(options: &Options) -> Result<Status> {
    console::catch_interrupts()?;
    let folder = NewFolder::start(&options.dir)?;
    let tests = for_problem!(options.problem, fill(&folder, options))?;
    folder.finish()?;
    console::print(&format!("Wrote {tests} tests to {}\n", console::shown(&options.dir)))?;
    Ok(Status::Fine)
}

/// Writes the suite that `check` runs by default, and returns how many different tests it has.
fn fill<P: Problem>(folder: &NewFolder, options: &Options) -> Result<usize> {
    if options.format == Format::Icpc {
        icpc::describe::<P>(folder, &options.dir)?;
    }
    let (mut dice, mut written) = (Dice::seeded(DEFAULT_SEED), HashSet::new());
    let (suite, progress) = (P::suite(), console::progress("writing tests"));
    progress.set_length(suite.len() as u64);
    for case in progress.wrap_iter(suite.iter()) {
        let input = (case.build)(&mut dice);
        if written.insert(input.clone()) {
            let (group, extension) = match options.format {
                Format::Tests => ("", "out"),
                Format::Icpc if case.name == Case::<P::Input>::SAMPLE => ("data/sample/", "ans"),
                Format::Icpc => ("data/secret/", "ans"),
            };
            let stem = format!("{group}{:03}-{}", written.len(), case.name);
            folder.add(&format!("{stem}.in"), &P::write(&input))?;
            folder.add(&format!("{stem}.{extension}"), &P::print(&P::solve(&input)))?;
        }
        if console::is_interrupted() {
            return Err(Error::interrupted("nothing was written"));
        }
    }
    Ok(written.len())
}
