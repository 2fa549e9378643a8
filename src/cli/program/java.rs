//! Builds Java, whatever its file, its class and its package are called.

use std::path::Path;
use std::{fs, io};

use memchr::memmem;

use super::build::{Built, complaint, find};
use super::{MEMORY_LIMIT_MB, Program, Runner, Runtime};
use crate::cli::console::{Error, Result};

pub(super) fn build(source: &Path, runner: &mut Runner) -> Result<Built> {
    let (javac, _) = find(runner, &["javac"], &["-version"])?;
    let bytes = fs::read(source).map_err(Error::cannot("read", source))?;
    // Comments in an older Korean encoding must not stop the compiler.
    let text = String::from_utf8_lossy(&bytes);
    let scratch = runner.scratch().to_owned();
    let classes = scratch.join("classes");
    fs::create_dir(&classes).map_err(Error::cannot("create", &classes))?;

    let mut compile_as = |class: &str| {
        let file = format!("{class}.java");
        let copy = scratch.join(&file);
        fs::write(&copy, text.trim_start_matches('\u{feff}'))
            .map_err(Error::cannot("write", &copy))?;
        let compiler = Program::new(
            Runtime::Compiler,
            &[
                &javac,
                &"-J-Duser.language=en",
                &"-encoding",
                &"UTF-8",
                &"-nowarn",
                &"-d",
                &"classes",
                &file,
            ],
        );
        let words = complaint(runner, &compiler.within(&scratch))?;
        let users_name = source.to_string_lossy();
        Ok(words.map(|words| words.replace(&format!("{file}:"), &format!("{users_name}:"))))
    };
    // A public class must be in a file of its name, and the compiler knows best what that is.
    let (mut class, mut words) = ("Main".to_string(), compile_as("Main")?);
    if let Some(wanted) = words.as_deref().and_then(wanted_name) {
        class = wanted.into();
        words = compile_as(&class)?;
    }
    if let Some(words) = words {
        return Ok(Err(words));
    }

    let mains = classes_with_main(&classes, "").map_err(Error::cannot("read", &classes))?;
    let is_public = |name: &str| name.rsplit('.').next() == Some(&class);
    let Some((_, main)) = mains.iter().max_by_key(|(is_sure, name)| (is_sure, is_public(name)))
    else {
        return Ok(Err("No class has a main method.".into()));
    };
    let (heap, stack) =
        (format!("-Xmx{}m", 2 * MEMORY_LIMIT_MB), format!("-Xss{MEMORY_LIMIT_MB}m"));
    let program = Program::new(
        Runtime::Java,
        &[
            &"java",
            &heap,
            &stack,
            &"-XX:+UseSerialGC",
            &"-XX:-UsePerfData",
            &"-DONLINE_JUDGE=true",
            &"-cp",
            &"classes",
            main,
        ],
    );
    Ok(Ok(program.within(&scratch)))
}

fn wanted_name(words: &str) -> Option<&str> {
    let (name, _) =
        words.split_once("should be declared in a file named ")?.1.split_once(".java")?;
    name.chars().all(|c| c.is_alphanumeric() || "_$".contains(c)).then_some(name)
}

/// The classes under `folder` that have the name `main` among their constants, and whether they
/// have its usual signature too.
fn classes_with_main(folder: &Path, package: &str) -> io::Result<Vec<(bool, String)>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        let name = format!("{package}{}", path.file_stem().unwrap_or_default().display());
        if path.is_dir() {
            found.extend(classes_with_main(&path, &format!("{name}."))?);
            continue;
        }
        let class = fs::read(path)?;
        let has = |constant: &[u8]| memmem::find(&class, constant).is_some();
        found.extend(has(b"\x01\x00\x04main").then(|| (has(b"([Ljava/lang/String;)V"), name)));
    }
    Ok(found)
}
