//! A picture of an outcome, before it is drawn in any one medium.

use crate::grid::Grid;

/// Red, green and blue.
pub(crate) type Colour = [u8; 3];

/// Paul Tol's "light" scheme, made to be told apart with any colour vision and to carry black
/// text. Cells bring their own ground, so the page's or the terminal's does not matter.
pub(crate) const PALETTE: [Colour; 9] = [
    [0x77, 0xAA, 0xDD],
    [0xEE, 0x88, 0x66],
    [0xEE, 0xDD, 0x88],
    [0x44, 0xBB, 0x99],
    [0xFF, 0xAA, 0xBB],
    [0x99, 0xDD, 0xFF],
    [0xAA, 0xAA, 0x00],
    [0xDD, 0xDD, 0xDD],
    [0xBB, 0xCC, 0x33],
];
pub(crate) const WALL_COLOUR: Colour = [0x44, 0x44, 0x44];
pub(crate) const UNREACHED_COLOUR: Colour = [0xFF, 0xFF, 0xFF];

/// A grid of cells, each of some kind, at some step of the search.
pub struct Scene {
    pub(crate) title: String,
    pub(crate) kinds: Vec<Kind>,
    pub(crate) spots: Grid<Spot>,
    /// Explains the labels, if they show steps.
    pub(crate) how_to_read: Option<&'static str>,
    /// The steps that the whole search has: rounds, or waves of keys.
    pub steps: u32,
}

/// How one kind of cell looks, and what the legend says of it.
pub(crate) struct Kind {
    /// A cell's text, where there is room: `{symbol}` and `{step}` are filled in.
    pub label: &'static str,
    /// The same in one character; `None` for the cell's own symbol.
    pub brief: Option<char>,
    pub colour: Colour,
    /// Whether one such cell matters, so that scaling down must not lose it.
    pub is_landmark: bool,
    /// Kinds that follow each other with one meaning share a line of the legend.
    pub meaning: String,
}

#[derive(Clone, Copy)]
pub(crate) struct Spot {
    /// An index into the scene's kinds.
    pub kind: u8,
    pub symbol: u8,
    /// The step in which the cell was reached; 0 if that is not shown.
    pub step: u32,
    /// Whether a mistake gets this cell wrong.
    pub is_marked: bool,
}

impl Scene {
    pub(crate) fn kind(&self, spot: Spot) -> &Kind {
        &self.kinds[usize::from(spot.kind)]
    }

    pub(crate) fn label(&self, spot: Spot) -> String {
        let label = self.kind(spot).label.replace("{step}", &spot.step.to_string());
        label.replace("{symbol}", &char::from(spot.symbol).to_string())
    }

    /// The width of the longest label at any step, so that the frames of a film line up.
    pub(crate) fn label_width(&self) -> usize {
        let last = |kind| Spot { kind, symbol: b'?', step: self.steps, is_marked: false };
        (0..self.kinds.len() as u8).map(|kind| self.label(last(kind)).len()).max().unwrap_or(0)
    }

    pub(crate) fn brief(&self, spot: Spot) -> char {
        self.kind(spot).brief.unwrap_or(spot.symbol.into())
    }
}

impl Kind {
    /// The colour of text on this kind of cell.
    pub(crate) fn ink(&self) -> Colour {
        if self.colour == WALL_COLOUR { [0xAA; 3] } else { [0; 3] }
    }

    pub(crate) fn ground(
        label: &'static str,
        brief: char,
        colour: Colour,
        meaning: impl Into<String>,
    ) -> Self {
        Self { label, brief: Some(brief), colour, is_landmark: false, meaning: meaning.into() }
    }

    pub(crate) fn landmark(
        label: &'static str,
        brief: Option<char>,
        colour: Colour,
        meaning: impl Into<String>,
    ) -> Self {
        Self { label, brief, colour, is_landmark: true, meaning: meaning.into() }
    }
}
