//! Makes games: at random, and in named shapes.

use super::TERRAIN;
use crate::expansion::Game;
use crate::expansion::model::{EMPTY, MAX_PLAYERS, WALL};
use crate::expansion::parse::JUDGE_SPEED;
use crate::grid::{Grid, Pos};
use crate::problem::terrain::{Size, place, serpentine, spiral, upright_serpentine};
use crate::problem::{Dice, Shape};

pub(super) const SHAPES: &[Shape<Game>] = &[
    Shape {
        name: "scatter",
        about: "a quarter of the cells are walls",
        least: (1, 1),
        build: |dice, size| settle(TERRAIN.scatter(dice, size, 25), dice, 3, slow_speed),
    },
    Shape {
        name: "open",
        about: "no walls; wide frontiers",
        least: (1, 1),
        build: |dice, size| settle(TERRAIN.open(size), dice, 1, slow_speed),
    },
    Shape {
        name: "rooms",
        about: "square rooms with one gap in each wall",
        least: (1, 1),
        build: |dice, size| {
            let pitch = (size.0.min(size.1) / 3).clamp(3, 20);
            settle(TERRAIN.rooms(dice, size, pitch, &[EMPTY]), dice, 1, slow_speed)
        },
    },
    Shape {
        name: "maze",
        about: "a perfect maze; thin frontiers and long games",
        least: (1, 1),
        build: |dice, size| settle(TERRAIN.maze(dice, size), dice, 1, slow_speed),
    },
    Shape {
        name: "crowded",
        about: "one cell in fifty is a castle",
        least: (1, 1),
        build: |dice, size| {
            settle(TERRAIN.scatter(dice, size, 10), dice, size.0 * size.1 / 450 + 1, slow_speed)
        },
    },
    Shape {
        name: "castles",
        about: "every cell is a castle; the longest queues",
        least: (1, 1),
        build: |dice, size| {
            let last = dice.roll(1, (size.0 * size.1).min(MAX_PLAYERS)) as u8;
            let mut board = TERRAIN.open(size).map(|_| b'0' + dice.roll(1, last.into()) as u8);
            place(dice, &mut board, &Vec::from_iter(b'1'..=b'0' + last));
            Game { board, speeds: (0..last).map(|_| any_speed(dice)).collect() }
        },
    },
    Shape {
        name: "sprint",
        about: "speeds of every magnitude up to 10^9",
        least: (1, 1),
        build: |dice, size| settle(TERRAIN.scatter(dice, size, 38), dice, 2, any_speed),
    },
    Shape {
        name: "spiral",
        about: "two players at the ends of one spiral",
        least: (2, 2),
        build: |dice, size| duel(size, &spiral(size), [slow_speed(dice), slow_speed(dice)]),
    },
    Shape {
        name: "corridor",
        about: "two players of speed 1 at the ends of one corridor; worst for rescans-board",
        least: (2, 2),
        build: |_, size| duel(size, &upright_serpentine(size), [1, 1]),
    },
    Shape {
        name: "walled-in",
        about: "one slow player in a corridor, eight fast ones walled in; worst for idle-steps",
        least: (3, 8),
        build: |_, size| walled_in(size, JUDGE_SPEED),
    },
];

/// Any game of this size.
pub(super) fn random(dice: &mut Dice, size: Size) -> Game {
    let speed = if dice.roll(0, 1) == 0 { slow_speed } else { any_speed };
    random_with(dice, size, speed)
}

pub(super) fn random_with(dice: &mut Dice, size: Size, speed: fn(&mut Dice) -> u32) -> Game {
    let cells = size.0 * size.1;
    let players = dice
        .pick(&[2, 2, 2, 3, 3, 1, 4, 5, 6, 7, 8, 9, 9])
        .min(dice.pick(&[cells / 2 + 1, cells]))
        .min(cells);
    let speeds = (0..players).map(|_| speed(dice)).collect();
    let mut board = TERRAIN.any(dice, size);
    let most_extra = dice.pick(&[2, 0, 4, cells / 20, cells / 3]);
    let extra = dice.roll(0, most_extra);
    let mut bulk = dice.fork();
    let mut castles = Vec::from_iter(b'1'..=b'0' + players as u8);
    castles.extend((0..extra).map(|_| b'0' + bulk.roll(1, players) as u8));
    place(if extra < 8 { dice } else { &mut bulk }, &mut board, &castles);
    Game { board, speeds }
}

pub(super) fn slow_speed(dice: &mut Dice) -> u32 {
    dice.pick(&[1, 1, 2, 2, 3, 4])
}

fn any_speed(dice: &mut Dice) -> u32 {
    let magnitude = 10usize.pow(dice.roll(1, 9) as u32);
    match dice.roll(0, 4) {
        0 => slow_speed(dice),
        1 | 2 => dice.roll(1, 12) as u32,
        3 => dice.roll(1, magnitude) as u32,
        _ => JUDGE_SPEED,
    }
}

/// As many players as the board suits, with up to `castles` castles each.
fn settle(
    mut board: Grid<u8>,
    dice: &mut Dice,
    castles: usize,
    speed: fn(&mut Dice) -> u32,
) -> Game {
    let cells = board.cells().len();
    let players = cells.isqrt().div_ceil(4).max(2).min(cells).min(MAX_PLAYERS);
    let castles = castles.min(cells / (30 * players) + 1);
    place(dice, &mut board, &Vec::from_iter(b'1'..=b'0' + players as u8).repeat(castles));
    Game { board, speeds: (0..players).map(|_| speed(dice)).collect() }
}

/// Two players at the ends of a corridor of two cells or more.
pub(super) fn duel(size: Size, path: &[Pos], speeds: [u32; 2]) -> Game {
    let mut board = TERRAIN.corridor(size, path);
    (board[path[0]], board[path[path.len() - 1]]) = (b'1', b'2');
    Game { board, speeds: speeds.into() }
}

/// Player 1 crawls through a corridor while the others, of this speed, have nowhere to go.
pub(super) fn walled_in((rows, cols): Size, speed: u32) -> Game {
    let mut board = TERRAIN.corridor((rows, cols), &serpentine((rows - 2, cols)));
    board[Pos::new(0, 0)] = b'1';
    for (col, digit) in (0..cols).zip((b'2'..=b'9').chain(std::iter::repeat(WALL))) {
        board[Pos::new(rows - 1, col)] = digit;
    }
    Game { board, speeds: [&[1][..], &[speed; MAX_PLAYERS - 1]].concat() }
}
