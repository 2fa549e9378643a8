//! Wrong rules found in real solutions, each as a small solver.

use std::collections::VecDeque;

use crate::expansion::Game;
use crate::expansion::model::{EMPTY, WALL};
use crate::grid::{Grid, Pos};
use crate::problem::mistake::{Belief, DIRECTION_ORDERS, Mistake, Variant, step};

pub(super) const ALL: &[Mistake<Game>] = &[
    Mistake {
        id: "straight-lines",
        flaw: "A move never bends: only cells in line with a castle are claimed.",
        hint: "Take S steps of a breadth-first search, each from all the cells that the last claimed.",
        example: "2 2 2\n2 1\n1.\n2.\n",
        forms: 2,
        orders: DIRECTION_ORDERS,
        solve: straight_lines,
    },
    Mistake {
        id: "nearest-castle",
        flaw: "A cell goes to whoever could get there first on the starting board, so later claims block nobody.",
        hint: "Play the turns in order on one board: a claimed cell is a wall to everyone else.",
        example: "2 3 2\n1 2\n1..\n.2#\n",
        forms: 2,
        orders: 1,
        solve: nearest_castle,
    },
    Mistake {
        id: "speed-capped",
        flaw: "S is cut to max(N, M), though a path that bends can be longer.",
        hint: "Keep S as it is, and end the turn when the queue is empty.",
        example: "3 3 2\n5 1\n..2\n.#.\n..1\n",
        forms: 1,
        orders: 1,
        solve: speed_capped,
    },
    Mistake {
        id: "scan-order",
        flaw: "Players move in the order in which their castles appear on the board.",
        hint: "Keep a queue for each player, and take turns in the order 1 to P.",
        example: "2 2 2\n1 1\n.2\n1.\n",
        forms: 1,
        orders: 1,
        solve: scan_order,
    },
    Mistake {
        id: "one-castle",
        flaw: "Only each player's last castle is kept.",
        hint: "A player may start with many castles: count them all, and put them all in the queue.",
        example: "1 3 1\n1\n1#1\n",
        forms: 3,
        orders: 1,
        solve: one_castle,
    },
    Mistake {
        id: "castle-by-castle",
        flaw: "A player's castles expand one after another, and cells just claimed block the next.",
        hint: "Start one search from all of the player's castles at once.",
        example: "3 3 2\n2 1\n.2.\n1..\n..1\n",
        forms: 3,
        orders: DIRECTION_ORDERS,
        solve: castle_by_castle,
    },
    Mistake {
        id: "live-queue-size",
        flaw: "The loop over one level reads the queue's size while it changes.",
        hint: "Copy the size into a variable before the loop, and pop just that many.",
        example: "1 5 2\n1 1\n2..1.\n",
        forms: 1,
        orders: DIRECTION_ORDERS,
        solve: live_queue_size,
    },
];

/// A game in play. Each mistake is a change to how it is set up, or to what a turn does.
struct Play {
    board: Grid<u8>,
    variant: Variant,
    /// In the order in which they move.
    players: Vec<Player>,
}

struct Player {
    digit: u8,
    speed: u32,
    frontier: VecDeque<Pos>,
}

impl Play {
    fn new(game: &Game, variant: Variant) -> Self {
        let board = game.board.clone();
        let player = |(digit, &speed)| Player { digit, speed, frontier: castles(&board, digit) };
        let players = (b'1'..).zip(&game.speeds).map(player).collect();
        Self { board, variant, players }
    }

    fn finish(mut self, take_turn: impl Fn(&mut Self, &mut Player)) -> Belief {
        let mut players = std::mem::take(&mut self.players);
        while players.iter().any(|player| !player.frontier.is_empty()) {
            players.iter_mut().for_each(|player| take_turn(&mut self, player));
        }
        belief(&self.board, players.len())
    }

    /// Pops one cell of the frontier, and claims and pushes its empty neighbours.
    fn expand_one(&mut self, player: &mut Player) {
        let Some(pos) = player.frontier.pop_front() else { return };
        for next in self.variant.neighbours(&self.board, pos) {
            if self.board[next] == EMPTY {
                self.board[next] = player.digit;
                player.frontier.push_back(next);
            }
        }
    }

    /// A turn by the real rules. Returns every cell that it stepped from.
    fn right_turn(&mut self, player: &mut Player) -> Vec<Pos> {
        let mut passed = Vec::new();
        for _ in 0..player.speed {
            if player.frontier.is_empty() {
                break;
            }
            passed.extend(&player.frontier);
            (0..player.frontier.len()).for_each(|_| self.expand_one(player));
        }
        passed
    }

    fn finish_rightly(self) -> Belief {
        self.finish(|play, player| drop(play.right_turn(player)))
    }
}

fn castles(board: &Grid<u8>, digit: u8) -> VecDeque<Pos> {
    board.positions().filter(|&pos| board[pos] == digit).collect()
}

fn belief(board: &Grid<u8>, players: usize) -> Belief {
    let cells = board.map(|symbol| symbol.saturating_sub(b'0'));
    let count = |player| cells.cells().iter().filter(|&&owner| owner == player).count() as u32;
    Belief { answer: (1..=players as u8).map(count).collect(), cells }
}

fn straight_lines(game: &Game, variant: Variant) -> Belief {
    let passes_own_cells = variant.form == 0;
    Play::new(game, variant).finish(|Play { board, .. }, player| {
        for castle in std::mem::take(&mut player.frontier) {
            for direction in variant.directions() {
                let mut pos = castle;
                for _ in 0..player.speed {
                    let Some(next) = step(board, pos, direction) else { break };
                    if board[next] == EMPTY {
                        board[next] = player.digit;
                        player.frontier.push_back(next);
                    } else if board[next] != player.digit || !passes_own_cells {
                        break;
                    }
                    pos = next;
                }
            }
        }
    })
}

fn nearest_castle(game: &Game, variant: Variant) -> Belief {
    let passes_castles = variant.form == 1;
    let mut board = game.board.clone();
    let mut earliest = board.map(|symbol| if symbol == EMPTY { u32::MAX } else { 0 });
    for Player { digit, speed, mut frontier } in Play::new(game, variant).players {
        let mut distance = game.board.map(|symbol| (symbol == digit).then_some(0u32));
        while let Some(pos) = frontier.pop_front() {
            let steps = distance[pos].unwrap_or_default();
            if steps.div_ceil(speed) < earliest[pos] {
                (earliest[pos], board[pos]) = (steps.div_ceil(speed), digit);
            }
            for next in board.neighbours(pos) {
                let is_open =
                    game.board[next] == EMPTY || passes_castles && game.board[next] != WALL;
                if is_open && distance[next].is_none() {
                    distance[next] = Some(steps + 1);
                    frontier.push_back(next);
                }
            }
        }
    }
    belief(&board, game.speeds.len())
}

fn speed_capped(game: &Game, variant: Variant) -> Belief {
    let (mut play, cap) = (Play::new(game, variant), game.rows().max(game.cols()) as u32);
    play.players.iter_mut().for_each(|player| player.speed = player.speed.min(cap));
    play.finish_rightly()
}

fn scan_order(game: &Game, variant: Variant) -> Belief {
    let mut play = Play::new(game, variant);
    play.players.sort_by_key(|player| player.frontier[0]);
    play.finish_rightly()
}

fn one_castle(game: &Game, variant: Variant) -> Belief {
    let mut play = Play::new(game, variant);
    for player in &mut play.players {
        for forgotten in player.frontier.drain(..player.frontier.len() - 1) {
            // It blocks the way, is lost altogether, or still counts but never expands.
            play.board[forgotten] = [WALL, EMPTY, player.digit][variant.form];
        }
    }
    play.finish_rightly()
}

fn castle_by_castle(game: &Game, variant: Variant) -> Belief {
    Play::new(game, variant).finish(|play, player| {
        let mut castles = std::mem::take(&mut player.frontier);
        if variant.form == 2 {
            castles.make_contiguous().sort();
        }
        for castle in castles {
            let mut alone = Player { frontier: [castle].into(), ..*player };
            let passed = play.right_turn(&mut alone);
            // The next turn starts from the cells that used up the speed, or from all new ones.
            if variant.form > 0 {
                player.frontier.extend(&passed[1..]);
            }
            player.frontier.extend(alone.frontier);
        }
    })
}

fn live_queue_size(game: &Game, variant: Variant) -> Belief {
    Play::new(game, variant).finish(|play, player| {
        for _ in 0..player.speed {
            let mut popped = 0;
            while popped < player.frontier.len() {
                play.expand_one(player);
                popped += 1;
            }
            if popped == 0 {
                break;
            }
        }
    })
}
