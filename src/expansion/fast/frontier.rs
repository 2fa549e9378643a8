//! A player's frontier, kept in whichever form is cheaper to step just now.

use super::board::{Board, Front, Patch};
use super::dense::{self, Dense};
use super::sparse;
use crate::bits::{Scan, with_scan};
use crate::engine::Tuning;
use crate::expansion::model::{Ledger, Turn};

/// The most patches that a sparse step starts from. It is no power of two, so that the lists do
/// not all fall in the same sets of the cache.
const MOST_PATCHES: usize = 8000;
/// The most patches that a sparse step writes.
pub(super) const ROOM: usize = MOST_PATCHES * sparse::MOST_REACHED;

/// What all players step on and with.
pub(super) struct Field<'a> {
    pub tuning: Tuning,
    pub board: Board<'a>,
    pub dense: &'a mut Dense,
    /// Where a sparse step writes. It is then swapped with the list that the step read.
    pub spare: &'a mut [Patch; ROOM],
}

/// The cells that a player claimed last: as `fronts` or as `patches`, never both.
pub(super) struct Frontier<'a> {
    fronts: &'a mut Vec<Front>,
    patches: &'a mut [Patch; ROOM],
    patch_count: usize,
    /// With more patches than this, the frontier may have become dense.
    patch_limit: usize,
    /// The cells stepped from so far. In the end that is every castle, once.
    pub castles: u32,
}

impl<'a> Frontier<'a> {
    pub(super) fn new(fronts: &'a mut Vec<Front>, room: &'a mut [Patch; ROOM]) -> Self {
        Self { fronts, patches: room, patch_count: 0, patch_limit: 0, castles: 0 }
    }

    /// Enters the frontier in the ledger as claimed in `turn`, and moves it on by one step.
    /// False if there was nothing left of it.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        field: &mut Field<'a>,
        turn: Turn,
        ledger: &mut impl Ledger,
    ) -> bool {
        // One patch or two is what a castle in a corridor makes.
        let count = self.patch_count;
        match count {
            1 if self.walk(0, field, turn, ledger) => {}
            2 if self.walk(1, field, turn, ledger) => {
                if !self.walk(0, field, turn, ledger) {
                    let walked = self.patches[1];
                    self.step_sparse(1, field, turn, ledger);
                    self.patches[self.patch_count] = walked;
                    self.patch_count += 1;
                }
            }
            _ if (1..=self.patch_limit).contains(&count) => {
                self.step_sparse(count, field, turn, ledger)
            }
            _ => return self.step_dense(field, turn, ledger),
        }
        true
    }

    #[inline(always)]
    fn walk(
        &mut self,
        index: usize,
        field: &mut Field,
        turn: Turn,
        ledger: &mut impl Ledger,
    ) -> bool {
        let patch = self.patches[index];
        let Some(next) = sparse::walk(&mut field.board, patch) else { return false };
        ledger.mark(turn, field.board.positions(std::iter::once(patch)));
        self.castles += patch.1.count_ones();
        self.patches[index] = next;
        true
    }

    /// Steps the first `count` patches, and drops any others.
    #[inline(always)]
    fn step_sparse(
        &mut self,
        count: usize,
        field: &mut Field<'a>,
        turn: Turn,
        ledger: &mut impl Ledger,
    ) {
        let patches = &self.patches[..count];
        ledger.mark(turn, field.board.positions(patches.iter().copied()));
        let (count, size) = sparse::step(&mut field.board, patches, field.spare);
        std::mem::swap(&mut self.patches, &mut field.spare);
        self.patch_count = count;
        self.castles += size;
    }

    /// Out of line, so that the sparse steps, which are short and many, get the registers.
    #[cold]
    #[inline(never)]
    fn step_dense(&mut self, field: &mut Field, turn: Turn, ledger: &mut impl Ledger) -> bool {
        field.dense.merge(&self.patches[..std::mem::take(&mut self.patch_count)], self.fronts);
        ledger.mark(turn, field.board.positions(self.fronts.iter().flat_map(Front::patches)));
        let size = with_scan!(field.tuning.backend, |scan| {
            let size = dense::size(scan.simd(), self.fronts);
            field.dense.step(scan.simd(), &mut field.board, self.fronts);
            size as usize
        });
        self.castles += size as u32;

        // A cell has four neighbours, so the patches of a frontier this small will fit.
        if size < (field.tuning.dense_from * self.fronts.len()).min(MOST_PATCHES / 4) {
            for patch in self.fronts.iter().flat_map(Front::patches) {
                self.patches[self.patch_count] = patch;
                self.patch_count += 1;
            }
            self.fronts.clear();
            // Measuring again only when the frontier has doubled keeps the changes of form few.
            self.patch_limit =
                (2 * self.patch_count).clamp(field.tuning.unmeasured_patches, MOST_PATCHES);
        }
        size > 0
    }
}
