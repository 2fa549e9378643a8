//! Ways to be right but too slow, each told by which inputs it is slow on.

use super::generate::{duel, walled_in};
use super::{Expansion, TERRAIN};
use crate::expansion::Game;
use crate::expansion::parse::JUDGE_SPEED;
use crate::grid::{Grid, Pos};
use crate::problem::literal;
use crate::problem::mistake::{Contrast, SlowMistake};
use crate::problem::terrain::{Size, serpentine};

const FULL: Size = (1000, 1000);

pub(super) const ALL: &[SlowMistake<Game>] = &[
    SlowMistake {
        id: "waits-for-full-board",
        flaw: "The game runs until no cell is empty, but some can never be reached.",
        hint: "Stop after a round in which nobody claims anything.",
        contrasts: || {
            vec![Contrast {
                slow: out_of_reach(),
                quick: vec![row("1.#", 1), row("1#1", 1), row("1..", 1)],
            }]
        },
    },
    SlowMistake {
        id: "idle-steps",
        flaw: "A turn goes on for S steps after the queue is empty.",
        hint: "Leave the loop over the steps as soon as the player's queue is empty.",
        contrasts: || {
            let at_speed = |game: &dyn Fn(u32) -> Game| Contrast {
                slow: game(JUDGE_SPEED),
                quick: vec![game(1)],
            };
            vec![at_speed(&nine_castles), at_speed(&|speed| walled_in((300, 300), speed))]
        },
    },
    SlowMistake {
        id: "rescans-board",
        flaw: "Every turn scans or clears the whole board, and a game can have 250,000 rounds.",
        hint: "Keep each player's frontier in a queue from one turn to the next, and touch only that.",
        contrasts: || {
            // The same corridor, over in one round because it has a castle every few cells.
            let long = duel(FULL, &serpentine(FULL), [1, 1]);
            let mut short = long.clone();
            serpentine(FULL).into_iter().skip(3).step_by(3).for_each(|pos| short.board[pos] = b'2');
            vec![Contrast {
                slow: long,
                quick: vec![short, duel((40, 40), &serpentine((40, 40)), [1, 1])],
            }]
        },
    },
    SlowMistake {
        id: "no-visited-check",
        flaw: "Every walk is followed, not every cell, and the walks multiply with each step.",
        hint: "Claim a cell when you put it in the queue, and never queue a claimed one.",
        contrasts: || {
            let (size, speed) = ((7, 7), 40);
            let shut_in =
                Game { board: corner_castle(TERRAIN.corridor(size, &[])), speeds: vec![speed] };
            vec![Contrast {
                slow: open_field(size, speed),
                quick: vec![open_field(size, 1), shut_in],
            }]
        },
    },
];

pub(super) fn out_of_reach() -> Game {
    row("1#.", 1)
}

pub(super) fn nine_castles(speed: u32) -> Game {
    row("123456789.", speed)
}

pub(super) fn open_field(size: Size, speed: u32) -> Game {
    Game { board: corner_castle(TERRAIN.open(size)), speeds: vec![speed] }
}

fn corner_castle(mut board: Grid<u8>) -> Grid<u8> {
    board[Pos::new(0, 0)] = b'1';
    board
}

/// One row, in which all players have the same speed.
fn row(cells: &str, speed: u32) -> Game {
    let players = cells.chars().filter_map(|c| c.to_digit(10)).max().unwrap_or_default();
    let speeds = format!("{speed} ").repeat(players as usize);
    literal::<Expansion>(&format!("1 {} {players}\n{speeds}\n{cells}", cells.len()))
}
