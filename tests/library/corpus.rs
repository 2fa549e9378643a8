//! Replays what the fuzzers found worth keeping.

use std::fs;
use std::path::Path;

use gridflood::harness::{Expansion, Keys, Panel, fuzz_text};

fn replay(target: &str, mut fuzz: impl FnMut(&[u8])) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/corpus").join(target);
    let files =
        fs::read_dir(folder).unwrap().map(|file| fuzz(&fs::read(file.unwrap().path()).unwrap()));
    assert!(files.count() > 0);
}

#[test]
fn expansion() {
    let mut panel = Panel::<Expansion>::default();
    replay("expansion", |bytes| panel.fuzz(bytes));
}

#[test]
fn keys() {
    let mut panel = Panel::<Keys>::default();
    replay("keys", |bytes| panel.fuzz(bytes));
}

#[test]
fn text() {
    replay("text", |text| {
        fuzz_text::<Expansion>(text);
        fuzz_text::<Keys>(text);
    });
}
