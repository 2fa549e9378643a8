//! The tests that a program must pass, from small to large.
//!
//! A bug often hides at one value, which random boards miss. So each player, each kind of speed and
//! each limit has tests of its own, and sizes climb a ladder, so that a bug which needs a large
//! board first shows on one that is little larger than it must be.

use super::generate::{SHAPES, duel, random_with, slow_speed, walled_in};
use super::slow::{nine_castles, open_field, out_of_reach};
use super::{Expansion, TERRAIN, mistakes};
use crate::expansion::Game;
use crate::expansion::model::{MAX_PLAYERS, WALL};
use crate::expansion::parse::JUDGE_SPEED;
use crate::grid::Pos;
use crate::problem::terrain::{Size, serpentine, upright_serpentine};
use crate::problem::{Case, Dice, Problem, literal};

/// The samples of the two statements.
const SAMPLES: [&str; 9] = [
    "3 3 2\n1 1\n1..\n...\n..2",
    "3 3 2\n1 1\n1.1\n...\n..2",
    "4 4 2\n1 1\n1...\n....\n....\n...2",
    "4 4 2\n1 1\n1..1\n....\n....\n...2",
    "4 4 2\n2 1\n1..1\n....\n....\n...2",
    "4 4 2\n3 1\n1..1\n....\n....\n...2",
    "4 4 2\n1 1\n1..1\n#.##\n....\n...2",
    "4 4 2\n2 1\n1..1\n#.##\n....\n...2",
    "3 4 4\n1 1 1 1\n....\n#...\n1234",
];

pub(super) fn cases() -> Vec<Case<Game>> {
    let mut cases = Vec::new();
    cases.extend(
        SAMPLES.map(|text| Case::new(Case::<Game>::SAMPLE, |_| literal::<Expansion>(text))),
    );
    cases
        .extend(mistakes::ALL.iter().map(|m| Case::new(m.id, |_| literal::<Expansion>(m.example))));
    cases.push(Case::new("one-cell", |_| open_field((1, 1), 1)));
    cases.push(Case::new("out-of-reach", |_| out_of_reach()));
    // Low speeds come first, so that a wrong answer is not hidden behind a time-out.
    cases.extend((0..70).map(|n| {
        Case::new("random", move |dice| {
            let size = (dice.roll(1, 3 + n / 20), dice.roll(2, 4 + n / 20));
            random_with(dice, if n % 2 == 0 { size } else { (size.1, size.0) }, slow_speed)
        })
    }));
    cases.extend(
        (1..=MAX_PLAYERS).map(|player| Case::new("each-player", move |_| one_is_faster(player))),
    );
    cases.push(Case::new("open-field", |_| open_field((4, 6), 20)));
    cases.push(Case::new("nine-castles", |_| nine_castles(JUDGE_SPEED)));
    cases.extend(speeds().map(|speed| Case::new("each-speed", move |dice| race(dice, speed))));
    cases.extend(
        (0..150).map(|n| Case::new("random", move |dice| Expansion::small(dice, 5 + n * n / 700))),
    );

    for size in [(1, 70), (130, 1), (1, 300), (520, 1), (1, 1000), (1000, 1), (2, 1000), (1000, 2)]
    {
        cases.extend(climb(size));
        cases.push(Case::new("thin", move |dice| Expansion::random(dice, size)));
    }
    let mut shapes = SHAPES.iter().cycle();
    for size in
        [(48, 48), (65, 70), (100, 101), (129, 128), (182, 182), (257, 260), (370, 365), (520, 513)]
    {
        cases.extend(climb(size));
        let shapes = shapes.by_ref().take(3);
        cases.extend(
            shapes.map(|shape| Case::new(shape.name, move |dice| (shape.build)(dice, size))),
        );
    }
    cases.push(Case::new("walled-in", |_| walled_in((300, 300), JUDGE_SPEED)));

    let full = (1000, 1000);
    cases.extend(climb(full));
    cases.extend(
        SHAPES.iter().map(|shape| Case::new(shape.name, move |dice| (shape.build)(dice, full))),
    );
    cases.extend(
        [(999, 1000), (1000, 999)].map(|size| Case::new("far-corners", move |_| far_corners(size))),
    );
    cases.push(Case::new("all-castles", move |_| Game {
        board: TERRAIN.open(full).map(|_| b'1'),
        speeds: vec![1],
    }));
    cases
}

/// Speeds at and next to where a narrow type wraps, and of every number of digits.
fn speeds() -> impl Iterator<Item = u32> {
    let wraps = [4, 7, 8, 15, 16, 24, 29].into_iter().flat_map(|bits| [1 << bits, (1 << bits) + 1]);
    wraps.chain((1..=9).map(|digits| 10u32.pow(digits))).chain([JUDGE_SPEED - 1])
}

/// A short row on which a player of this speed takes all, unless the speed is misread.
fn race(dice: &mut Dice, speed: u32) -> Game {
    let size = (1, 12);
    duel(size, &serpentine(size), dice.pick(&[[speed, 1], [1, speed], [speed, speed]]))
}

/// Nine players in a row, with a tie between each pair, and one of them faster.
fn one_is_faster(player: usize) -> Game {
    let mut board = TERRAIN.open((3, 2 * MAX_PLAYERS - 1));
    for (index, digit) in (b'1'..=b'9').enumerate() {
        board[Pos::new(player % 3, 2 * ((index + player) % MAX_PLAYERS))] = digit;
    }
    board[Pos::new(1, 2 * player % 16 + 1)] = WALL;
    Game { board, speeds: (1..=MAX_PLAYERS).map(|p| if p == player { 3 } else { 1 }).collect() }
}

/// The largest answer, the longest game and the longest turn that fit in this size.
fn climb(size: Size) -> [Case<Game>; 4] {
    let corridor = move |speeds: fn(u32) -> [u32; 2]| {
        let path = if size.0 > size.1 { upright_serpentine(size) } else { serpentine(size) };
        duel(size, &path, speeds(path.len() as u32))
    };
    [
        Case::new("large-answer", move |dice| open_field(size, dice.pick(&[1, JUDGE_SPEED]))),
        Case::new("long-game", move |_| {
            // Player 2 is walled off, so player 1 needs a round for every cell.
            let mut game = corridor(|_| [1, 1]);
            let last = game.board.positions().find(|&pos| game.board[pos] == b'2');
            for pos in last.map(|last| game.board.neighbours(last)).into_iter().flatten() {
                game.board[pos] = WALL;
            }
            game
        }),
        Case::new("long-turn", move |_| corridor(|length| [length - 4, JUDGE_SPEED])),
        Case::new("long-race", move |_| corridor(|_| [2, 3])),
    ]
}

/// A player in each corner, so that the last row and column are contested.
fn far_corners((rows, cols): Size) -> Game {
    let mut board = TERRAIN.open((rows, cols));
    let corners = [(rows - 1, cols - 1), (0, cols - 1), (rows - 1, 0), (0, 0)];
    corners
        .into_iter()
        .zip(b'1'..)
        .for_each(|((row, col), digit)| board[Pos::new(row, col)] = digit);
    Game { board, speeds: vec![3, 2, 5, 4] }
}
