//! Makes games smaller and plainer.

use super::TERRAIN;
use crate::expansion::Game;
use crate::expansion::model::WALL;
use crate::grid::Grid;
use crate::problem::Dice;
use crate::problem::edit::{Edit, symbols};

pub(super) fn weight(game: &Game) -> (usize, u64) {
    let speeds: u64 = game.speeds.iter().copied().map(u64::from).sum();
    (game.board.cells().len(), TERRAIN.clutter(&game.board) + speeds)
}

pub(super) fn cuts(game: &Game) -> Vec<Edit<Game>> {
    TERRAIN.cuts(&game.board, 1).into_iter().map(on_board).collect()
}

pub(super) fn simplifications(game: &Game) -> Vec<Edit<Game>> {
    let mut edits: Vec<Edit<Game>> = Vec::new();
    for (player, &speed) in game.speeds.iter().enumerate() {
        let digit = b'1' + player as u8;
        edits.push(on_board(Box::new(move |board| {
            Some(board.map(|s| if s == digit { WALL } else { s }))
        })));
        // Slow first, then ever nearer to the speed: a search by halves for the least that fails.
        let nearer = (1..u32::BITS).map(|halvings| speed - (speed >> halvings));
        for slower in [1, 2, 3, speed.isqrt()].into_iter().chain(nearer).filter(|&s| s < speed) {
            edits.push(Box::new(move |game| {
                let mut game = game.clone();
                game.speeds[player] = slower;
                Some(game)
            }));
        }
    }
    edits.extend(TERRAIN.clearings(&game.board).into_iter().map(on_board));
    edits
}

pub(super) fn remix(dice: &mut Dice, game: &Game) -> Option<Game> {
    let speed = |&speed: &u32| dice.pick(&[speed, speed, 1, speed.div_ceil(2), speed.max(2)]);
    let speeds: Vec<u32> = game.speeds.iter().map(speed).collect();
    with_board(&speeds, &TERRAIN.remix(dice, &game.board, 1)?)
}

fn on_board(edit: Edit<Grid<u8>>) -> Edit<Game> {
    Box::new(move |game| with_board(&game.speeds, &edit(&game.board)?))
}

/// Players who have no castle on `board` leave, and the others close ranks.
fn with_board(speeds: &[u32], board: &Grid<u8>) -> Option<Game> {
    let digits: Vec<u8> = symbols(board).into_iter().filter(u8::is_ascii_digit).collect();
    let speeds: Vec<u32> = digits.iter().map(|digit| speeds[usize::from(digit - b'1')]).collect();
    let renumber = |s: u8| digits.binary_search(&s).map_or(s, |rank| b'1' + rank as u8);
    (!speeds.is_empty()).then(|| Game { board: board.map(renumber), speeds })
}
