//! How `check` builds and runs a program, and how it stops one.

use std::os::unix::fs::symlink;
use std::process::{Output, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process, test_kill_process};
use serde_json::Value;
use snapbox::cmd::Command;

use crate::{BINARY, folder_with, gridflood, has, json, names_in, stdout};

/// Checks a source file, and that nothing is left beside it.
fn check_source(name: &str, text: &str) -> Value {
    let folder = folder_with(&[(name, text)]);
    let command = gridflood("check expansion --json").arg(format!("./{name}")).env("LC_ALL", "C");
    let report = json(command.current_dir(&folder), 1);
    assert_eq!(names_in(&folder), [name]);
    report
}

fn script(options: &str, script: &str) -> Command {
    gridflood(&format!("check keys {options} -- sh -c")).args([script, BINARY])
}

/// Sends Ctrl-C as soon as `is_time` holds.
pub fn interrupt(mut command: std::process::Command, is_time: impl Fn() -> bool) -> Output {
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    while !is_time() {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(1));
    }
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn every_language_is_built_whatever_its_file_is_called() {
    let java = "\u{feff}package a.b; // 열쇠\nclass Helper {}\n\
        public class 풀이 { public static void main(String[] args) { System.out.println(77); } }";
    for (tool, extension, text) in [
        (
            "gcc",
            "c",
            "#include <stdio.h>\nint main() { int class = 77; printf(\"%d\\n\", class); }",
        ),
        ("g++", "cpp", "#include <cstdio>\nint main() { std::puts(\"77\"); }"),
        ("javac", "java", java),
        ("python3", "py", "print(77)  # 열쇠"),
        ("rustc", "rs", "fn main() { println!(\"77\"); }"),
    ] {
        if has(tool) {
            let name = format!("-내 \"풀이\" $(it's).{extension}");
            assert_eq!(check_source(&name, text)["actual"], "77\n", "{extension}");
            let broken = check_source(&name, &format!("{text}\noops oops"));
            assert_eq!(broken["verdict"], "compile-error");
            assert!(broken["stderr"].as_str().unwrap().contains("oops"), "{broken}");
        }
    }
}

#[test]
fn python_serves_for_python3_and_a_missing_compiler_is_our_failure() {
    if has("python3") {
        let folder = folder_with(&[("a.py", "print(77)"), ("a.cpp", ""), ("a.txt", "")]);
        let python = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]);
        symlink(stdout(python.assert()).trim(), folder.path().join("python")).unwrap();
        let check = |what| gridflood(what).current_dir(&folder).env("PATH", folder.path());
        assert_eq!(json(check("check expansion --json a.py"), 1)["actual"], "77\n");
        for call in
            ["check keys a.cpp", "check keys a.txt", "check keys b.py", "check keys -- nothing"]
        {
            check(call).assert().code(2).stdout_eq("");
        }
    }
}

#[test]
fn the_stack_is_large_and_the_memory_is_not_endless() {
    if has("gcc") {
        let deep = "#include <stdio.h>\nint down(int n) { volatile char a[60]; a[0] = 1;\n\
            return n ? down(n - 1) * a[0] : 77; }\nint main() { printf(\"%d\", down(300000)); }";
        assert_eq!(check_source("deep.c", deep)["actual"], "77");
        let greedy =
            "#include <stdlib.h>\nint main() { for (;;) *(volatile char *) malloc(4000) = 1; }";
        assert_eq!(check_source("greedy.c", greedy)["verdict"], "memory-limit");
    }
}

#[test]
fn layout_and_standard_error_fail_nothing() {
    let untidy = r#"echo noise >&2; "$0" solve | awk '{ printf "%s \r\n", $0 }'"#;
    script("", untidy).assert().success().stderr_eq("");
    let blank_line = script("", r#"echo; "$0" solve"#).assert().success();
    blank_line.stderr_eq("warning: the output starts with a blank line[..]\n");
}

#[test]
fn a_crash_shows_standard_error_as_plain_text() {
    let report = stdout(script("", r"printf '\033[2Joops' >&2; kill -SEGV $$").assert().code(1));
    assert!(report.starts_with("Runtime error") && report.contains("SIGSEGV"), "{report}");
    assert!(report.contains("Standard error:\n\\u{1b}[2Joops\n"), "{report}");
    assert!(
        report.ends_with(
            "-- sh -c 'printf '\\''\\033[2Joops'\\'' >&2; kill -SEGV $$' {BINARY}\n"
                .replace("{BINARY}", BINARY)
                .as_str()
        ),
        "{report}"
    );
}

#[test]
fn endless_programs_are_stopped() {
    assert_eq!(json(script("--json", "yes"), 1)["verdict"], "output-limit");
    for endless in ["sleep 1000", "yes >&2"] {
        let report = json(script("--json --time-limit 0.1", endless), 1);
        assert_eq!(report["verdict"], "time-limit");
        assert_eq!(report["mistakes"], serde_json::json!([]));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_is_left() {
    let folder = folder_with(&[]);
    let parent = "sleep 1000 & echo $! >> pids; setsid sleep 1000 & echo $! >> pids; sleep 0.01";
    script("", parent).current_dir(&folder).assert().code(1);
    for pid in std::fs::read_to_string(folder.path().join("pids")).unwrap().lines() {
        assert!(test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err());
    }
}

#[test]
fn ctrl_c_prints_the_best_so_far() {
    let stop = |script| {
        let folder = folder_with(&[]);
        let mut command = std::process::Command::new(BINARY);
        command.args(["check", "keys", "--time-limit", "1000", "--", "sh", "-c", script]);
        command.current_dir(&folder);
        interrupt(command, || folder.path().join("stuck").exists())
    };
    assert_eq!(stop("touch stuck; sleep 1000").status.code(), Some(130));
    let output = stop("if [ -e once ]; then touch stuck; sleep 1000; fi; touch once");
    let report = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(report.starts_with("Wrong answer") && report.contains("a smaller one may fail too"));
}
