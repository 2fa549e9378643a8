//! A flood from one cell, beside two crates that can do the same. They compute different things:
//!
//! | Benchmark           | Result                                               |
//! |---------------------|------------------------------------------------------|
//! | `gridflood-counts`  | how many cells are reached                           |
//! | `gridflood-outcome` | each cell's distance, which is its round at speed 1  |
//! | `distance-map`      | each cell's distance, in a grid that is kept         |
//! | `pathfinding`       | the reached cells in order, through a fresh hash set |

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use grid_search_cardinal_distance_map::{CanEnter, DistanceMap, ICoord, PopulateContext, UCoord};
use gridflood::expansion::{Cell, Game, Solver};
use gridflood::harness::{Dice, Expansion, Problem};
use gridflood::{Engine, Grid, Pos};

const SIDE: usize = 1000;

struct Floor(Grid<Cell>);

impl CanEnter for Floor {
    fn can_enter(&self, at: ICoord) -> bool {
        self.0.get(Pos::new(at.y as usize, at.x as usize)) == Some(&Cell::Empty)
    }
}

fn positions() -> impl Iterator<Item = Pos> {
    (0..SIDE * SIDE).map(|index| Pos::new(index / SIDE, index % SIDE))
}

fn coord(pos: Pos) -> ICoord {
    ICoord::new(pos.col as i32, pos.row as i32)
}

/// The walls of a shape, with one castle in the middle.
fn floor(shape: &str, start: Pos) -> Floor {
    let shape = Expansion::SHAPES.iter().find(|s| s.name == shape).expect("there is such a shape");
    let game = (shape.build)(&mut Dice::seeded(1), (SIDE, SIDE));
    let cell = |pos| match game.cell(pos) {
        _ if pos == start => Cell::Castle(1),
        Cell::Wall => Cell::Wall,
        _ => Cell::Empty,
    };
    Floor(Grid::new(SIDE, SIDE, positions().map(cell).collect()).expect("every cell is there"))
}

fn flood(criterion: &mut Criterion) {
    let start = Pos::new(SIDE / 2, SIDE / 2);
    for shape in ["open", "scatter", "maze"] {
        let floor = floor(shape, start);
        let game = Game::new(&floor.0, &[1]).expect("the one player has a castle");
        let expected = Solver::new(Engine::Queue).outcome(&game).clone();
        let farthest = positions().max_by_key(|&pos| expected.round(pos)).expect("there are cells");
        let reached = expected.counts()[0];
        assert!(reached as usize > SIDE * SIDE / 3, "the start is walled in");

        let mut group = criterion.benchmark_group(format!("flood/{shape}"));
        group.sample_size(10).throughput(Throughput::Elements((SIDE * SIDE) as u64));
        let mut solver = Solver::default();
        group.bench_function("gridflood-counts", |bencher| {
            bencher.iter(|| assert_eq!(solver.counts(black_box(&game)), [reached]));
        });
        group.bench_function("gridflood-outcome", |bencher| {
            bencher.iter(|| {
                assert_eq!(
                    solver.outcome(black_box(&game)).round(farthest),
                    expected.round(farthest)
                )
            });
        });
        let mut context = PopulateContext::default();
        let mut map = DistanceMap::new(UCoord::new(SIDE as u32, SIDE as u32));
        group.bench_function("distance-map", |bencher| {
            bencher.iter(|| {
                context.add(coord(start));
                context.populate_approach(black_box(&floor), u32::MAX, &mut map);
                assert_eq!(map.distance(coord(farthest)), expected.round(farthest));
            });
        });
        let next = |&at: &ICoord| {
            let around = [(0, 1), (1, 0), (0, -1), (-1, 0)].map(|(x, y)| at + ICoord::new(x, y));
            around.into_iter().filter(|&next| floor.can_enter(next))
        };
        group.bench_function("pathfinding", |bencher| {
            bencher.iter(|| {
                assert_eq!(
                    pathfinding::prelude::bfs_reach(coord(start), next).count(),
                    reached as usize
                )
            });
        });
        group.finish();
    }
}

criterion_group!(benches, flood);
criterion_main!(benches);
