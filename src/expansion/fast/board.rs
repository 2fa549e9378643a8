//! The board as one bit a cell, and the two ways to name a part of it.

use fearless_simd::{prelude::*, u32x16};

use crate::bits::ones;
use crate::expansion::parse::BAND;
use crate::grid::Pos;

/// The columns in a block.
pub(super) const WIDTH: usize = 16;

/// The cells of one column of a band. Bit 0 is the top row.
pub(super) type Column = u32;
/// Sixteen columns side by side.
pub(super) type Block = [Column; WIDTH];

/// Some cells of one column: its index among all columns, and the cells. A tuple, because a vector
/// of those is zeroed by the system, and costs nothing until it is used.
pub(super) type Patch = (u32, Column);

/// Some cells of one block.
#[derive(Clone, Copy, Default)]
pub(super) struct Front {
    pub block: u32,
    pub cells: Block,
}

impl Front {
    pub(super) fn patches(&self) -> impl Iterator<Item = Patch> {
        (self.block * WIDTH as u32..).zip(self.cells).filter(|&(_, cells)| cells != 0)
    }
}

pub(super) struct Board<'a> {
    /// The columns in a band. The first block is wall, so that every column has two neighbours.
    pub stride: usize,
    /// The cells that can still be claimed, band after band, and then one more block of wall.
    pub empty: &'a mut [Column],
}

impl Board<'_> {
    #[inline(always)]
    pub(super) fn positions(
        &self,
        patches: impl Iterator<Item = Patch>,
    ) -> impl Iterator<Item = Pos> {
        let stride = self.stride;
        patches.flat_map(move |(column, cells)| {
            let (band, col) = (column as usize / stride, column as usize % stride - WIDTH);
            ones(cells.into()).map(move |bit| Pos::new(band * BAND + bit, col))
        })
    }
}

#[inline(always)]
pub(super) fn any<S: Simd>(cells: u32x16<S>) -> bool {
    let (left, right) = cells.split();
    (left | right).simd_eq(0).any_false()
}
