//! Turns a source file into a program, in the runner's scratch folder.

use std::ffi::OsStr;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{Program, Runner, Runtime, STACK_BYTES, java};
use crate::cli::console::{Error, Result, shown};
use crate::harness::judge::Run;

const COMPILE_TIME: Duration = Duration::from_secs(60);

/// The program, or the compiler's words.
pub(in crate::cli) type Built = std::result::Result<Program, String>;

pub(in crate::cli) fn build(source: &Path, runner: &mut Runner) -> Result<Built> {
    let is_readable = File::open(source).and_then(|mut file| file.read(&mut [0]));
    is_readable.map_err(Error::cannot("read", source))?;
    // A compiler would take such a name for an option.
    let is_like_option = matches!(source.as_os_str().as_encoded_bytes(), [b'-' | b'@', ..]);
    let source = &Path::new(if is_like_option { "." } else { "" }).join(source);

    let extension = source.extension().unwrap_or_default().to_string_lossy();
    match if extension == "C" { "cpp".into() } else { extension.to_lowercase() }.as_str() {
        "c" => c_family(source, runner, &["gcc", "clang", "cc"], "c", &["gnu11", "gnu2x"]),
        "cpp" | "cc" | "cxx" | "c++" => {
            let standards = ["gnu++2a", "gnu++17", "gnu++14", "gnu++2b"];
            c_family(source, runner, &["g++", "clang++", "c++"], "c++", &standards)
        }
        "rs" => rust(source, runner),
        "py" => python(source, runner),
        "java" => java::build(source, runner),
        _ => Err(Error::trouble(format!(
            "cannot tell the language of {}: expected .c, .cpp, .java, .py or .rs; \
             run anything else with `gridflood check PROBLEM -- COMMAND`",
            shown(source)
        ))),
    }
}

/// The first of `names` that is installed and passes `test`, with what it printed.
pub(super) fn find(
    runner: &mut Runner,
    names: &[&'static str],
    test: &[&str],
) -> Result<(&'static str, String)> {
    for name in names {
        let mut tool = Program::new(Runtime::Compiler, &[name]);
        tool.words.extend(test.iter().map(Into::into));
        if let Ok(Some(Run { fault: None, stdout, .. })) = runner.run(&tool, "", COMPILE_TIME) {
            return Ok((name, stdout));
        }
        runner.go_on()?;
    }
    Err(Error::trouble(format!(
        "cannot find {}; install it, or build the program yourself and use \
         `gridflood check PROBLEM -- COMMAND`",
        names.join(" or ")
    )))
}

/// `None` if the compiler is content, and otherwise its words.
pub(super) fn complaint(runner: &mut Runner, compiler: &Program) -> Result<Option<String>> {
    let run = runner.run(compiler, "", COMPILE_TIME)?;
    runner.go_on()?;
    Ok(run.and_then(|run| {
        let (words, (_, fault)) = (run.stdout + &run.stderr, run.fault?);
        Some(if words.trim().is_empty() { format!("The compiler {fault}.") } else { words })
    }))
}

/// Judges offer several dialects of a language, so any will do. The words are from the first.
fn native(
    runner: &mut Runner,
    dialects: &[&str],
    compiler: impl Fn(&str, &Path) -> Program,
) -> Result<Built> {
    let binary = runner.scratch().join("solution").with_extension(std::env::consts::EXE_EXTENSION);
    let mut first = None;
    for dialect in dialects {
        match complaint(runner, &compiler(dialect, &binary))? {
            Some(words) => first = first.or(Some(words)),
            None => {
                return Ok(Ok(Program::new(Runtime::Native, &[&binary]).within(runner.scratch())));
            }
        }
    }
    Ok(Err(first.unwrap_or_default()))
}

/// Where the linker sets the size of the stack, the option that does it.
fn stack_option(is_msvc: bool) -> Option<String> {
    match std::env::consts::OS {
        "macos" => Some(format!("-Wl,-stack_size,{STACK_BYTES:#x}")),
        "windows" if is_msvc => Some(format!("/STACK:{STACK_BYTES}")),
        "windows" => Some(format!("-Wl,--stack,{STACK_BYTES}")),
        _ => None,
    }
}

fn c_family(
    source: &Path,
    runner: &mut Runner,
    compilers: &[&'static str],
    language: &str,
    standards: &[&str],
) -> Result<Built> {
    let (name, _) = find(runner, compilers, &["--version"])?;
    native(runner, standards, |standard, binary| {
        let standard = format!("-std={standard}");
        let mut compiler = Program::new(
            Runtime::Compiler,
            &[
                &name,
                &"-O2",
                &"-w",
                &"-DONLINE_JUDGE",
                &standard,
                &"-x",
                &language,
                &source,
                &"-o",
                &binary,
                &"-lm",
            ],
        );
        compiler.words.extend(stack_option(false).map(Into::into));
        compiler
    })
}

fn rust(source: &Path, runner: &mut Runner) -> Result<Built> {
    let (name, about) = find(runner, &["rustc"], &["-vV"])?;
    let stack = stack_option(about.contains("msvc")).map(|option| format!("-Clink-arg={option}"));
    native(runner, &["2021", "2024"], |edition, binary| {
        let mut compiler = Program::new(
            Runtime::Compiler,
            &[
                &name,
                &"-O",
                &"-Awarnings",
                &"--crate-name=solution",
                &"--edition",
                &edition,
                &source,
                &"-o",
                &binary,
            ],
        );
        compiler.words.extend(stack.iter().map(Into::into));
        compiler
    })
}

fn python(source: &Path, runner: &mut Runner) -> Result<Built> {
    /// A launcher in front of the interpreter can take longer than a test does.
    const LOCATE: &str = "import sys; sys.stdout.buffer.write(sys.executable.encode())";
    const COMPILE: &str = "import sys; sys.tracebacklimit = 0; \
        compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";
    let (name, path) = find(runner, &["python3", "python", "py"], &["-I", "-c", LOCATE])?;
    let python = OsStr::new(if Path::new(&path).is_file() { path.as_str() } else { name });
    let compiler = Program::new(Runtime::Compiler, &[&python, &"-I", &"-c", &COMPILE, &source]);
    let source: PathBuf = std::path::absolute(source).map_err(Error::cannot("find", source))?;
    let program =
        Program::new(Runtime::Python, &[&python, &"-B", &source]).within(runner.scratch());
    Ok(complaint(runner, &compiler)?.map_or(Ok(program), Err))
}
