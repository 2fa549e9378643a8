//! Turns the text of a block into its bits, sixteen cells to an instruction.

use fearless_simd::{prelude::*, u8x16, u32x16};

use super::board::{Block, any};
use crate::expansion::model::{EMPTY, MAX_PLAYERS};
use crate::expansion::parse::BAND;

/// Of all cells only the digits have this bit, and the four below it are the player.
const DIGIT_BIT: u8 = 4;

/// The empty cells of the block of `band` that starts at column `left`. Each player who has
/// castles there is handed to `found`, counted from 0, with those castles.
#[inline(always)]
pub(super) fn classify<S: Simd>(
    simd: S,
    (band, cols, left): (&[u8], usize, usize),
    mut found: impl FnMut(usize, Block),
) -> Block {
    let text = Text::gather(simd, band, cols, left);
    let castles = text.with_bit(DIGIT_BIT);
    if any(castles) {
        let planes = [text.with_bit(0), text.with_bit(1), text.with_bit(2), text.with_bit(3)];
        for player in 1..=MAX_PLAYERS {
            let mut own = castles;
            for (bit, &plane) in planes.iter().enumerate() {
                own &= if player >> bit & 1 == 1 { plane } else { !plane };
            }
            if any(own) {
                found(player - 1, *own);
            }
        }
    }
    *text.select(0xFF, EMPTY)
}

struct Text<S: Simd> {
    rows: [u8x16<S>; BAND],
    /// The columns that are on the board. The others hold whatever came next in the text.
    inside: u32x16<S>,
}

impl<S: Simd> Text<S> {
    #[inline(always)]
    fn gather(simd: S, band: &[u8], cols: usize, left: usize) -> Self {
        let mut rows = [u8x16::splat(simd, 0); BAND];
        let mut start = left;
        for row in &mut rows {
            let Some(rest) = band.get(start..) else { break };
            match rest.first_chunk() {
                Some(&bytes) => *row = bytes.simd_into(simd),
                None => row.as_mut_slice()[..rest.len()].copy_from_slice(rest),
            }
            start += cols;
        }
        let is_inside = u32x16::from_fn(simd, |i| i as u32).simd_lt((cols - left) as u32);
        Self { rows, inside: is_inside.select(u32x16::splat(simd, !0), u32x16::splat(simd, 0)) }
    }

    #[inline(always)]
    fn with_bit(&self, bit: u8) -> u32x16<S> {
        self.select(1 << bit, 1 << bit)
    }

    /// The cells whose byte has `value` under `mask`.
    #[inline(always)]
    fn select(&self, mask: u8, value: u8) -> u32x16<S> {
        let zero = u8x16::splat(self.inside.simd, 0);
        let mut bytes = [zero; 4];
        for (byte, rows) in bytes.iter_mut().zip(self.rows.chunks_exact(8)) {
            for (bit, &row) in rows.iter().enumerate() {
                *byte |= (row & mask).simd_eq(value).select(zero + (1 << bit), zero);
            }
        }
        if cfg!(target_endian = "big") {
            bytes.reverse();
        }
        // Each column's four bytes go side by side, and make its word.
        let (low, high) = bytes[0].combine(bytes[1]).interleave(bytes[2].combine(bytes[3]));
        let (low, high) = low.interleave(high);
        low.combine(high).bitcast::<u32x16<S>>() & self.inside
    }
}
