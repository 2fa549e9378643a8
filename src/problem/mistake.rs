//! What the catalogues of mistakes are made of.

use crate::grid::{Grid, Pos};

/// What a solver takes the outcome to be.
#[derive(Clone, Debug, PartialEq)]
pub struct Belief {
    /// The numbers that it prints.
    pub answer: Vec<u32>,
    /// For each cell of the last grid: its owner, or how often it is visited.
    pub cells: Grid<u8>,
}

/// A wrong rule that people really write, as a solver.
pub struct Mistake<I> {
    /// The name that `check --json` reports.
    pub id: &'static str,
    /// What it gets wrong.
    pub flaw: &'static str,
    /// How to mend it.
    pub hint: &'static str,
    /// An input that shows it, in the first form and order.
    pub example: &'static str,
    /// How many readings the rule has. A program keeps to one of them.
    pub forms: usize,
    /// How many orders of search are tried, where the wrong answer depends on the order. A
    /// program's own may be none of them, so only inputs on which they all agree are evidence.
    pub orders: usize,
    /// Solves an input in one form and order.
    pub solve: fn(&I, Variant) -> Belief,
}

/// The one mistake that shows only between grids, and is told by each of them passing alone.
pub(crate) const STALE_STATE: &str = "stale-state";

/// One form and one order of a mistake.
#[derive(Clone, Copy, Default)]
pub struct Variant {
    pub(crate) form: usize,
    pub(crate) order: usize,
}

/// The orders in which a search can try the four neighbours.
pub(crate) const DIRECTION_ORDERS: usize = 24;

impl Variant {
    /// Left, right, up and down as steps in rows and columns, in this variant's order.
    pub(crate) fn directions(self) -> [(isize, isize); 4] {
        let mut directions = [(0, -1), (0, 1), (-1, 0), (1, 0)];
        directions.swap(0, self.order % 4);
        directions.swap(1, 1 + self.order / 4 % 3);
        directions.swap(2, 2 + self.order / 12 % 2);
        directions
    }

    /// The neighbours of `pos` in this variant's order.
    pub(crate) fn neighbours<T>(
        self,
        grid: &Grid<T>,
        pos: Pos,
    ) -> impl Iterator<Item = Pos> + use<T> {
        self.directions().map(|direction| step(grid, pos, direction)).into_iter().flatten()
    }
}

/// The cell one step from `pos`, if the grid has one.
pub(crate) fn step<T>(grid: &Grid<T>, pos: Pos, (down, right): (isize, isize)) -> Option<Pos> {
    let next = Pos::new(pos.row.wrapping_add_signed(down), pos.col.wrapping_add_signed(right));
    grid.get(next).map(|_| next)
}

/// A way to be right but too slow.
pub struct SlowMistake<I> {
    /// The name that `check --json` reports.
    pub id: &'static str,
    /// Why it is too slow.
    pub flaw: &'static str,
    /// How to mend it.
    pub hint: &'static str,
    /// Any one of these that a program bears out is enough.
    pub contrasts: fn() -> Vec<Contrast<I>>,
}

/// An input that one mistake makes slow, beside ones that differ just in what it is slow at.
pub struct Contrast<I> {
    /// The input on which the mistake runs out of time.
    pub slow: I,
    /// The inputs that it finishes at once.
    pub quick: Vec<I>,
}
