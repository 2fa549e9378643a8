//! Random choices, from a seed or from a fuzzer's bytes. A generator cannot tell which.

use arbitrary::Unstructured;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

/// A source of choices. One seed gives the same ones on every machine.
pub struct Dice<'a> {
    bytes: Unstructured<'a>,
    /// Makes the choices once the bytes have run out.
    rng: Pcg32,
}

impl<'a> Dice<'a> {
    /// Choices that follow from `seed`.
    pub fn seeded(seed: u64) -> Self {
        Self { bytes: Unstructured::new(&[]), rng: Pcg32::new(seed, 0) }
    }

    /// Choices read from `bytes`, so that a fuzzer can steer them, and then seeded by them: a
    /// fuzzer starts with a few bytes, and those must make a whole grid too.
    pub fn fuzzed(bytes: &'a [u8]) -> Self {
        let seed = bytes.iter().fold(0u64, |seed, &byte| seed.wrapping_mul(257) ^ u64::from(byte));
        Self { bytes: Unstructured::new(bytes), ..Self::seeded(seed) }
    }

    /// A number from `least` to `most`, both included. `most` is below 2<sup>32</sup>.
    pub fn roll(&mut self, least: usize, most: usize) -> usize {
        let span = (most - least) as u32;
        let above = if self.bytes.is_empty() {
            ((u64::from(self.rng.next_u32()) * (u64::from(span) + 1)) >> 32) as u32
        } else {
            self.bytes.int_in_range(0..=span).unwrap_or_default()
        };
        least + above as usize
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.roll(0, 99) + percent >= 100
    }

    /// One of `items`.
    pub fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.roll(0, items.len() - 1)]
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.roll(0, last));
        }
    }

    /// Seeded dice for bulk work, which would use up a fuzzer's bytes.
    pub fn fork(&mut self) -> Dice<'static> {
        Dice::seeded(self.roll(0, u32::MAX as usize) as u64)
    }
}
