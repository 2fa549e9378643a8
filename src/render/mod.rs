//! Draws a [`Scene`](crate::problem::scene::Scene), for a terminal or as SVG.

mod legend;
mod scale;
pub(crate) mod svg;
pub(crate) mod terminal;

/// The text that follows a cell which a mistake gets wrong, and what the legend says of it.
const MARK: char = '!';
const MARK_MEANING: &str = "the mistake gets this cell wrong";
