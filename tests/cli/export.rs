//! `export`.

use std::fs;

use snapbox::cmd::Command;

use crate::{compile, folder_with, gridflood, names_in};

#[test]
fn tests_come_in_valid_pairs() {
    let folder = folder_with(&[]);
    gridflood("export keys .").current_dir(&folder).assert().success();
    let names = names_in(&folder);
    assert_eq!(names[..2], ["001-sample.in", "001-sample.out"]);
    for pair in names.chunks(2) {
        let answer = fs::read(folder.path().join(&pair[1])).unwrap();
        gridflood("solve --engine queue")
            .arg(&pair[0])
            .current_dir(&folder)
            .assert()
            .stdout_eq(answer);
        gridflood("validate").arg(&pair[0]).current_dir(&folder).assert().success();
    }
}

#[test]
fn only_a_new_or_empty_folder_is_written_to() {
    let folder = folder_with(&[(".mine", "")]);
    for target in [".", ".mine"] {
        gridflood("export keys").arg(target).current_dir(&folder).assert().code(2);
    }
    assert_eq!(names_in(&folder), [".mine"]);
}

#[cfg(unix)]
#[test]
fn an_interrupted_export_leaves_nothing() {
    let folder = folder_with(&[]);
    let mut command = std::process::Command::new(crate::BINARY);
    command.args(["export", "expansion", "tests"]).current_dir(&folder);
    let output = crate::running::interrupt(command, || !names_in(&folder).is_empty());
    assert_eq!((output.status.code(), names_in(&folder)), (Some(130), vec![]));
}

#[test]
fn a_package_has_a_strict_validator_and_a_right_solution() {
    let wrong_games =
        ["1 1 1/1/1", "1 1 1/1/1//", "01 1 1/1/1/", "1 2 2/1 1/11/", "1 1 1/0/1/", "1 2 1/1/12/"];
    let wrong_buildings =
        ["1/1 2/../0/", "1/2 2/../../A/", "1/2 2/../.../0/", "1/2 2/../../0a/", "1/2  2/../../0/"];
    for (problem, wrong) in [("expansion", &wrong_games[..]), ("keys", &wrong_buildings)] {
        let folder = folder_with(&[]);
        gridflood("export --format icpc")
            .args([problem, "a/b"])
            .current_dir(&folder)
            .assert()
            .success();
        let package = folder.path().join("a/b");
        let build = |source: &str| compile(&package.join(source), &folder);
        let Some(validator) = build("input_validators/strict/validator.cpp") else { return };
        let solution = build(&format!("submissions/accepted/{problem}.cpp")).unwrap();
        for group in ["data/sample", "data/secret"].map(|group| package.join(group)) {
            for pair in names_in(&group).chunks(2) {
                let [answer, input] = [0, 1].map(|n| fs::read(group.join(&pair[n])).unwrap());
                Command::new(&validator).stdin(&input[..]).assert().code(42);
                Command::new(&solution).stdin(input).assert().stdout_eq(answer);
            }
        }
        for text in wrong {
            Command::new(&validator).stdin(text.replace('/', "\n")).assert().code(43);
        }
    }
}
