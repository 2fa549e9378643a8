//! Players who are far apart need not take turns: none can reach a cell that another can.

use super::Player;
use super::board::{Board, Column, Patch};
use crate::expansion::model::MAX_PLAYERS;

/// The part of a column from a patch's first cell to its last.
#[derive(Clone, Copy, Default)]
struct Stretch {
    top: u32,
    bottom: u32,
    col: u32,
}

impl Stretch {
    fn of((column, cells): Patch, stride: u32) -> Self {
        let row = column / stride * Column::BITS;
        Self {
            top: row + cells.trailing_zeros(),
            bottom: row + cells.ilog2(),
            col: column % stride,
        }
    }

    /// The fewest cells that a path can pass between the two.
    fn gap(self, other: Self) -> u32 {
        let rows = self.top.max(other.top).saturating_sub(self.bottom.min(other.bottom));
        (rows + self.col.abs_diff(other.col)).saturating_sub(1)
    }
}

/// The rounds in which no two players can meet. `None` unless every frontier is thin: it is those
/// that spend their time on taking turns.
#[inline(never)]
pub(super) fn rounds(board: &Board, players: &[Player]) -> Option<u32> {
    let mut ends = [[Stretch::default(); 2]; MAX_PLAYERS];
    let mut rounds = u32::MAX;
    for (index, player) in players.iter().enumerate() {
        let own = player.frontier.ends()?.map(|patch| Stretch::of(patch, board.stride as u32));
        for (other, theirs) in players[..index].iter().zip(ends) {
            let gap_to = |end: Stretch| end.gap(own[0]).min(end.gap(own[1]));
            let gap = gap_to(theirs[0]).min(gap_to(theirs[1]));
            rounds = rounds.min(gap / player.speed.saturating_add(other.speed));
        }
        ends[index] = own;
    }
    Some(rounds)
}
