//! Pictures a building.

use crate::grid::Grid;
use crate::keys::model::WALL;
use crate::keys::{Building, Cell, KeySet, Solver};
use crate::problem::scene::{Kind, PALETTE, Scene, Spot, UNREACHED_COLOUR, WALL_COLOUR};

/// What is reached after `wave`, or in the end. A wave goes as far as the keys that were held at
/// its start allow, and the keys that it finds serve the next.
pub(super) fn after(building: &Building, wave: Option<u32>) -> Scene {
    let waves = waves(building);
    let steps = waves.len() as u32 - 1;
    let shown = wave.map_or(steps, |wave| wave.min(steps));
    let (reached, keys) = &waves[shown as usize];

    // These are indices into `kinds`.
    let spots = Grid::from_fn(building.rows(), building.cols(), |pos| {
        let missed = u8::from(!reached[pos]);
        let kind = match building.cell(pos) {
            Cell::Document => missed,
            Cell::Key(_) => 2 + missed,
            Cell::Door(key) if !keys.contains(key) => 6,
            Cell::Door(_) => 4 + missed,
            Cell::Floor => 7 + missed,
            Cell::Wall => 9,
        };
        Spot { kind, symbol: building.plan[pos], step: 0, is_marked: false }
    });
    let count = |kind| spots.cells().iter().filter(|spot| spot.kind == kind).count();
    let [blue, orange, yellow, mint, pink, cyan, _, grey, _] = PALETTE;
    let kinds = vec![
        Kind::landmark("($)", None, mint, format!("document taken: {}", count(0))),
        Kind::landmark("$", Some('?'), pink, format!("document missed: {}", count(1))),
        Kind::landmark("({symbol})", None, yellow, "key found"),
        Kind::ground("{symbol}", ',', grey, "key not reached"),
        Kind::ground("({symbol})", '/', blue, "door opened"),
        Kind::ground("{symbol}", '=', grey, "door not reached, key held"),
        Kind::landmark("[{symbol}]", None, orange, format!("door still locked: {}", count(6))),
        Kind::ground("( )", '+', cyan, "floor reached"),
        Kind::ground(".", '.', UNREACHED_COLOUR, "floor not reached"),
        Kind::ground("***", '*', WALL_COLOUR, "wall"),
    ];
    let holding = if *keys == KeySet::default() { "none".into() } else { keys.to_string() };
    let (rows, cols) = (building.rows(), building.cols());
    let title = format!("Keys, {rows}x{cols}, after wave {shown} of {steps}, keys held: {holding}");
    Scene { title, kinds, spots, how_to_read: None, steps }
}

/// The cells reached and the keys held before the first wave and after each.
fn waves(building: &Building) -> Vec<(Grid<bool>, KeySet)> {
    let mut solver = Solver::default();
    let mut waves = vec![(building.plan.map(|_| false), building.held())];
    loop {
        let (reached, keys) = &waves[waves.len() - 1];
        let is_shut =
            |s: u8| s.is_ascii_uppercase() && !keys.contains(s.to_ascii_lowercase().into());
        let plan = building.plan.map(|symbol| if is_shut(symbol) { WALL } else { symbol });
        let outcome = solver.outcome(&Building { plan, held: keys.to_string().into() });
        if outcome.reached == *reached {
            return waves;
        }
        waves.push((outcome.reached.clone(), KeySet(keys.0 | outcome.keys_found().0)));
    }
}
