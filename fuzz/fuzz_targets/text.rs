//! Any bytes are read without a panic, and what is accepted is answered and written back rightly.

#![no_main]

use gridflood::harness::{Expansion, Keys, fuzz_text};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    fuzz_text::<Expansion>(text);
    fuzz_text::<Keys>(text);
});
