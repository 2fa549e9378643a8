//! The rules of Expansion, simulated one step at a time over the whole board.

use super::model::{Cell, Game, Ledger, Turn};
use crate::grid::Grid;

pub(super) struct Oracle {
    board: Grid<Cell>,
    /// The board as it was before the step, since a step's claims are made all at once.
    before: Grid<Cell>,
}

impl Oracle {
    pub(super) const fn new() -> Self {
        Self { board: Grid::unused(), before: Grid::unused() }
    }

    pub(super) fn play(&mut self, game: &Game, ledger: &mut impl Ledger) {
        self.board.reset(game.rows(), game.cols(), Cell::Empty);
        self.before.reset(game.rows(), game.cols(), Cell::Empty);
        for pos in self.board.positions() {
            self.board[pos] = game.cell(pos);
            if let Cell::Castle(player) = game.cell(pos) {
                ledger.claim(Turn { player, round: 0 }, pos);
            }
        }

        // Players take turns in the order 1 to P, round after round.
        for round in 1.. {
            let mut anyone_claimed = false;
            for (player, &speed) in (1..).zip(game.speeds()) {
                // A turn is S steps. After one that changes nothing, no later one could.
                for _ in 0..speed {
                    if !self.step(Turn { player, round }, ledger) {
                        break;
                    }
                    anyone_claimed = true;
                }
            }
            // The game ends when nobody can claim anything.
            if !anyone_claimed {
                return;
            }
        }
    }

    /// Claims every empty cell next to one of the player's castles. Says whether there was any.
    fn step(&mut self, turn: Turn, ledger: &mut impl Ledger) -> bool {
        let castle = Cell::Castle(turn.player);
        self.before.cells_mut().copy_from_slice(self.board.cells());
        let before = &self.before;
        for pos in before.positions() {
            if before[pos] == Cell::Empty && before.neighbours(pos).any(|n| before[n] == castle) {
                self.board[pos] = castle;
                ledger.claim(turn, pos);
            }
        }
        self.board != self.before
    }
}
