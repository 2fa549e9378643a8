//! Wrong rules found in real solutions, each as a change to one small solver.

use std::collections::VecDeque;

use super::Batch;
use crate::grid::{Grid, Pos};
use crate::keys::model::{DOCUMENT, FLOOR, WALL};
use crate::keys::{Building, KeySet};
use crate::problem::mistake::{Belief, DIRECTION_ORDERS, Mistake, STALE_STATE, Variant};

pub(super) const ALL: &[Mistake<Batch>] = &[
    Mistake {
        id: "key-dead-end",
        flaw: "The search does not go on from a key's cell.",
        hint: "After picking up a key, put its cell in the queue like any floor.",
        example: "1\n3 3\n***\n*$*\n*l*\n0\n",
        forms: 2,
        orders: 1,
        solve: |batch, variant| each(batch, |b| dead_end(b, variant, |s| s.is_ascii_lowercase())),
    },
    Mistake {
        id: "document-dead-end",
        flaw: "The search does not go on from a document's cell.",
        hint: "After counting a document, put its cell in the queue like any floor.",
        example: "1\n3 3\n***\n$$*\n***\n0\n",
        forms: 2,
        orders: 1,
        solve: |batch, variant| each(batch, |b| dead_end(b, variant, |s| s == DOCUMENT)),
    },
    Mistake {
        id: "floor-entrances-only",
        flaw: "Only '.' on the border lets you in.",
        hint: "A border cell may be a document, a key or a door. Put a ring of floor round the building, and start there.",
        example: "1\n2 2\n**\n$*\n0\n",
        forms: 1,
        orders: 1,
        solve: |batch, _| each(batch, floor_entrances_only),
    },
    Mistake {
        id: "entrance-counted-twice",
        flaw: "Entrances are not marked as visited, so a document on one is counted again.",
        hint: "Mark every cell when you put it in the queue, the first ones too.",
        example: "1\n2 2\n**\n.$\n0\n",
        forms: 2,
        orders: 1,
        solve: |batch, variant| each(batch, |b| entrance_counted_twice(b, variant)),
    },
    Mistake {
        id: "border-key-missed",
        flaw: "A key on the border is not picked up.",
        hint: "Treat an entrance like any other cell. A ring of floor round the building does that for you.",
        example: "1\n3 4\n****\n*$*g\n*G**\n0\n",
        forms: 1,
        orders: 1,
        solve: |batch, _| each(batch, border_key_missed),
    },
    Mistake {
        id: "border-door-shut",
        flaw: "Held keys are not tried on doors in the border.",
        hint: "Read the held keys before you look for entrances, and try them on those doors too.",
        example: "1\n3 3\n***\nU$*\n***\nu\n",
        forms: 4,
        orders: 1,
        solve: |batch, variant| each(batch, |b| border_door_shut(b, variant)),
    },
    Mistake {
        id: "door-not-retried",
        flaw: "A door that is met before its key stays shut.",
        hint: "Keep a list of waiting doors for each letter, those in the border too, and queue it when the key is found.",
        example: "1\n4 4\n****\nY.$*\n****\n*y**\n0\n",
        forms: 4,
        orders: DIRECTION_ORDERS * 3,
        solve: |batch, variant| each(batch, |b| door_not_retried(b, variant)),
    },
    Mistake {
        id: "one-entrance",
        flaw: "The best single entrance is used, with no way out and back in.",
        hint: "You may leave and enter as often as you like: search once, from all entrances together.",
        example: "1\n2 2\n$*\n*$\n0\n",
        forms: 1,
        orders: 1,
        solve: |batch, _| each(batch, one_entrance),
    },
    Mistake {
        id: "zero-is-a-key",
        flaw: "The 0 that means no keys is read as a key, and the shift wraps round to 'p'.",
        hint: "Test for \"0\" before you turn the letters into bits.",
        example: "1\n3 3\n***\nP$*\n***\n0\n",
        forms: 1,
        orders: 1,
        solve: |batch, _| {
            each(batch, |b| holding(b, if b.held.is_empty() { b"p" } else { &b.held }))
        },
    },
    Mistake {
        id: "repeated-key-cancels",
        flaw: "Held keys are toggled, so one that is listed twice is lost.",
        hint: "Set a key's bit with |, not with ^ or +.",
        example: "1\n3 3\n***\nA$*\n***\naa\n",
        forms: 1,
        orders: 1,
        solve: |batch, _| each(batch, repeated_key_cancels),
    },
    Mistake {
        id: STALE_STATE,
        flaw: "Something survives from the building before: keys, waiting doors, marks or the count.",
        hint: "Reset everything for each building, to the full size of the array with its ring.",
        example: "2\n2 2\na.\n..\n0\n3 3\n***\nA$*\n***\n0\n",
        forms: 1,
        orders: 1,
        solve: |batch, _| stale_keys(batch),
    },
];

/// How often each cell is visited.
type Visits = Grid<u8>;

fn each(batch: &Batch, mut solve: impl FnMut(&Building) -> Visits) -> Belief {
    let mut belief = Belief { answer: Vec::new(), cells: Grid::unused() };
    for building in batch {
        belief.cells = solve(building);
        belief.answer.push(documents(building, &belief.cells));
    }
    belief
}

fn documents(building: &Building, visits: &Visits) -> u32 {
    let cells = building.plan.cells().iter().zip(visits.cells());
    cells.filter(|&(&symbol, _)| symbol == DOCUMENT).map(|(_, &times)| u32::from(times)).sum()
}

/// The deferred-door search, with a hook at each place where people go wrong.
struct Search<'a> {
    plan: Grid<u8>,
    keys: KeySet,
    entrances: Vec<Pos>,
    /// Whether the search goes on from a cell.
    goes_on: &'a dyn Fn(Pos) -> bool,
    /// What happens at a door: it is given its place, whether its key is held, and whether it is
    /// met from outside.
    at_door: &'a dyn Fn(Pos, bool, bool) -> AtDoor,
    order: Variant,
}

#[derive(PartialEq)]
enum AtDoor {
    Open,
    /// It opens when a key of its letter is next picked up.
    Wait,
    /// It stays shut for good.
    Forget,
    /// It may be met again from another side.
    Ignore,
}

fn open_or(has_key: bool, otherwise: AtDoor) -> AtDoor {
    if has_key { AtDoor::Open } else { otherwise }
}

impl Search<'_> {
    fn right(building: &Building) -> Self {
        let plan = building.plan.clone();
        Self {
            entrances: plan.positions().filter(|&pos| plan.is_border(pos)).collect(),
            plan,
            keys: building.held(),
            goes_on: &|_| true,
            at_door: &|_, has_key, _| open_or(has_key, AtDoor::Wait),
            order: Variant::default(),
        }
    }

    fn run(&mut self) -> Visits {
        let plan = &self.plan;
        let (mut visits, mut is_met) = (plan.map(|_| 0), plan.map(|symbol| symbol == WALL));
        let mut waiting: Vec<Pos> = Vec::new();
        let mut queue: VecDeque<_> = self.entrances.iter().map(|&pos| (pos, true)).collect();
        while let Some((pos, is_from_outside)) = queue.pop_front() {
            if std::mem::replace(&mut is_met[pos], true) {
                continue;
            }
            let symbol = plan[pos];
            let mut entered = vec![pos];
            if symbol.is_ascii_uppercase() {
                let has_key = self.keys.contains(symbol.to_ascii_lowercase().into());
                let action = (self.at_door)(pos, has_key, is_from_outside);
                is_met[pos] = action != AtDoor::Ignore;
                waiting.extend((action == AtDoor::Wait).then_some(pos));
                entered.retain(|_| action == AtDoor::Open);
            } else if symbol.is_ascii_lowercase() {
                self.keys.insert(symbol);
                entered.extend(
                    waiting.extract_if(.., |door| plan[*door] == symbol.to_ascii_uppercase()),
                );
            }
            for pos in entered {
                visits[pos] = 1;
                if (self.goes_on)(pos) {
                    queue.extend(self.order.neighbours(plan, pos).map(|next| (next, false)));
                }
            }
        }
        visits
    }
}

fn holding(building: &Building, keys: &[u8]) -> Visits {
    Search { keys: KeySet::of(keys), ..Search::right(building) }.run()
}

fn dead_end(building: &Building, variant: Variant, stops: fn(u8) -> bool) -> Visits {
    let (plan, spares_entrances) = (&building.plan, variant.form == 1);
    let goes_on = |pos| !stops(plan[pos]) || spares_entrances && plan.is_border(pos);
    Search { goes_on: &goes_on, ..Search::right(building) }.run()
}

fn floor_entrances_only(building: &Building) -> Visits {
    let mut search = Search::right(building);
    search.entrances.retain(|&pos| building.plan[pos] == FLOOR);
    search.run()
}

fn entrance_counted_twice(building: &Building, variant: Variant) -> Visits {
    let (plan, once) = (&building.plan, Search::right(building).run());
    Grid::from_fn(plan.rows(), plan.cols(), |pos| {
        if plan[pos] != DOCUMENT || !plan.is_border(pos) {
            return once[pos];
        }
        // One loop over the rows and one over the columns both meet a corner.
        let is_corner = variant.form == 1 && plan.neighbours(pos).count() == 2;
        1 + u8::from(is_corner) + u8::from(plan.neighbours(pos).any(|next| once[next] > 0))
    })
}

fn border_key_missed(building: &Building) -> Visits {
    let mut search = Search::right(building);
    for &pos in search.entrances.iter().filter(|&&pos| building.plan[pos].is_ascii_lowercase()) {
        search.plan[pos] = FLOOR;
    }
    search.run()
}

fn border_door_shut(building: &Building, variant: Variant) -> Visits {
    let (plan, held) = (&building.plan, building.held());
    let at_door = |pos: Pos, has_key, is_from_outside| match variant.form {
        0 if is_from_outside => AtDoor::Ignore,
        1 if is_from_outside => AtDoor::Forget,
        2 if is_from_outside => AtDoor::Wait,
        3 if is_from_outside && held.contains(plan[pos].to_ascii_lowercase().into()) => {
            AtDoor::Ignore
        }
        _ => open_or(has_key, AtDoor::Wait),
    };
    let mut search = Search { at_door: &at_door, ..Search::right(building) };
    search.entrances.sort_by_key(|&pos| !plan[pos].is_ascii_uppercase());
    search.run()
}

fn door_not_retried(building: &Building, variant: Variant) -> Visits {
    let at_door = |_, has_key, is_from_outside: bool| match variant.form {
        0 => open_or(has_key, AtDoor::Forget),
        1 => open_or(has_key, AtDoor::Ignore),
        // Only the doors in the border are lost.
        2 if is_from_outside => open_or(has_key, AtDoor::Forget),
        3 if is_from_outside => open_or(has_key, AtDoor::Ignore),
        _ => open_or(has_key, AtDoor::Wait),
    };
    let mut search = Search { at_door: &at_door, order: variant, ..Search::right(building) };
    // Doors before keys and keys before doors are the two ends of what any order can do.
    let is_door = |pos: &Pos| building.plan[*pos].is_ascii_uppercase();
    match variant.order / DIRECTION_ORDERS {
        0 => {}
        1 => search.entrances.sort_by_key(|pos| !is_door(pos)),
        _ => search.entrances.sort_by_key(|pos| (is_door(pos), std::cmp::Reverse(*pos))),
    }
    search.run()
}

fn one_entrance(building: &Building) -> Visits {
    let through = |entrance| Search { entrances: vec![entrance], ..Search::right(building) }.run();
    let tries = Search::right(building).entrances.into_iter().map(through);
    tries.max_by_key(|visits| documents(building, visits)).expect("every grid has a border")
}

fn repeated_key_cancels(building: &Building) -> Visits {
    let toggled = building.held.iter().fold(0, |keys, &key| keys ^ KeySet::of(&[key]).0);
    Search { keys: KeySet(toggled), ..Search::right(building) }.run()
}

fn stale_keys(batch: &Batch) -> Belief {
    let mut kept = KeySet::default();
    each(batch, |building| {
        let mut search =
            Search { keys: KeySet(kept.0 | building.held().0), ..Search::right(building) };
        let visits = search.run();
        kept = search.keys;
        visits
    })
}
