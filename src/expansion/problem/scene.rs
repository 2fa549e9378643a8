//! Pictures a game.

use crate::expansion::{Cell, Game, Solver};
use crate::grid::Grid;
use crate::problem::scene::{Kind, PALETTE, Scene, Spot, UNREACHED_COLOUR, WALL_COLOUR};
use crate::text::plural;

/// The board after `round`, or at the end.
pub(super) fn after(game: &Game, round: Option<u32>) -> Scene {
    let mut solver = Solver::default();
    let outcome = solver.outcome(game);
    let steps = outcome.rounds();
    let shown = round.map_or(steps, |round| round.min(steps));

    // Each player has two kinds of cell, and then come the wall and the empty cell.
    let wall = 2 * game.speeds.len() as u8;
    let mut counts = vec![0; game.speeds.len()];
    let spots = Grid::from_fn(game.rows(), game.cols(), |pos| {
        let claim = outcome.owner(pos).zip(outcome.round(pos)).filter(|&(_, round)| round <= shown);
        let Some((owner, step)) = claim else {
            let kind = wall + u8::from(game.cell(pos) == Cell::Empty);
            return Spot { kind, symbol: game.board[pos], step: 0, is_marked: false };
        };
        counts[usize::from(owner) - 1] += 1;
        Spot {
            kind: 2 * (owner - 1) + u8::from(step > 0),
            symbol: b'0' + owner,
            step,
            is_marked: false,
        }
    });

    let mut kinds = Vec::new();
    for (index, (speed, count)) in game.speeds.iter().zip(counts).enumerate() {
        let (player, colour, cells) = (index + 1, PALETTE[index], plural(count, "cell"));
        let meaning = format!("player {player}: speed {speed}, {cells}");
        let [letter, digit] = [b'A', b'1'].map(|first| char::from(first + index as u8));
        kinds.push(Kind::landmark("[{symbol}]", Some(letter), colour, &meaning));
        kinds.push(Kind::ground("{symbol}:{step}", digit, colour, meaning));
    }
    kinds.push(Kind::ground("###", '#', WALL_COLOUR, "wall"));
    kinds.push(Kind::ground(".", '.', UNREACHED_COLOUR, "unclaimed"));
    let title =
        format!("Expansion, {}x{}, after round {shown} of {steps}", game.rows(), game.cols());
    let how_to_read = Some("[P] is a starting castle. P:R is claimed by player P in round R.");
    Scene { title, kinds, spots, how_to_read, steps }
}
