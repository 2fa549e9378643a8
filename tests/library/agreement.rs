//! The fuzzers' check, under quickcheck.

use std::cell::RefCell;
use std::fmt;

use gridflood::expansion::{self, Cell, Game};
use gridflood::harness::{Dice, Expansion, Keys, Panel, Problem, engines};
use gridflood::{Engine, Grid, Pos};
use quickcheck::{Arbitrary, Gen, QuickCheck, TestResult, Testable};

pub struct Input<P: Problem>(pub P::Input);

impl<P: Problem> Clone for Input<P> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// A failure prints as an input that `gridflood solve` takes.
impl<P: Problem> fmt::Debug for Input<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "\n{}", P::write(&self.0))
    }
}

impl<P: Problem> Arbitrary for Input<P> {
    fn arbitrary(g: &mut Gen) -> Self {
        Self(P::arbitrary(&mut Dice::seeded(u64::from_le_bytes(
            [(); 8].map(|()| u8::arbitrary(g)),
        ))))
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let (input, weight) = (self.0.clone(), P::weight(&self.0));
        let edits = P::cuts(&input).into_iter().chain(P::simplifications(&input));
        Box::new(
            edits
                .filter_map(move |edit| edit(&input))
                .filter(move |less| P::weight(less) < weight)
                .map(Self),
        )
    }
}

/// quickcheck shrinks only for plain functions, and a panel has state.
struct Agreement<P: Problem>(RefCell<Panel<P>>);

impl<P: Problem> Testable for Agreement<P> {
    fn result(&self, g: &mut Gen) -> TestResult {
        let disagreement =
            |input: Input<P>| Some((self.0.borrow_mut().agree(&input.0).err()?, input));
        let first = disagreement(Input::arbitrary(g));
        let smallest =
            std::iter::successors(first, |(_, input)| input.shrink().find_map(disagreement)).last();
        smallest.map_or(TestResult::passed(), |(cause, input)| {
            TestResult::error(format!("{cause}{input:?}"))
        })
    }
}

pub fn run<P: Problem>(panel: Panel<P>, tests: u64) -> Result<u64, TestResult> {
    let rng = Gen::from_size_and_seed(100, crate::seed());
    QuickCheck::new().rng(rng).tests(tests).max_tests(tests).quicktest(Agreement(panel.into()))
}

fn holds<P: Problem>(tests: u64) {
    let failure = run(Panel::<P>::default(), tests).err();
    assert!(failure.is_none(), "{}", format!("{failure:?}").replace("\\n", "\n"));
}

#[test]
fn expansion_engines_agree() {
    holds::<Expansion>(6000);
}

#[test]
fn keys_engines_agree() {
    holds::<Keys>(6000);
}

#[test]
fn every_engine_answers_the_samples() {
    let samples = Expansion::suite().into_iter().filter(|case| case.name == "sample");
    let games: Vec<_> = samples.map(|case| (case.build)(&mut Dice::seeded(0))).collect();
    let answers: [&[u32]; 9] = [
        &[6, 3],
        &[7, 2],
        &[10, 6],
        &[11, 5],
        &[14, 2],
        &[14, 2],
        &[7, 6],
        &[10, 3],
        &[1, 4, 3, 3],
    ];
    for engine in [Engine::Oracle, Engine::Queue, Engine::Fast] {
        let mut solver = expansion::Solver::new(engine);
        assert_eq!(
            games.iter().map(|game| solver.counts(game).to_vec()).collect::<Vec<_>>(),
            answers
        );
    }
}

/// Sizes that the oracle cannot reach, where lists grow long and frontiers change form.
#[test]
fn engines_agree_with_the_queue_on_every_large_shape() {
    fn check<P: Problem>(size: (usize, usize)) {
        let mut panel = Panel::<P>::against(Engine::Queue);
        for shape in P::SHAPES {
            assert_eq!(panel.agree(&crate::shape::<P>(shape.name, size)), Ok(()), "{}", shape.name);
        }
    }
    check::<Keys>((100, 100));
    check::<Keys>((317, 256));
    check::<Expansion>((290, 401));
}

/// One player of speed 1 on a board without walls.
fn lone_player(rows: usize, cols: usize, is_castle: fn(Pos) -> bool) -> Game {
    let cell = |pos| if is_castle(pos) { Cell::Castle(1) } else { Cell::Empty };
    Game::new(&crate::grid(rows, cols, cell), &[1]).unwrap()
}

/// Castles that share no column of a band make the longest sparse lists: first ones that just fit,
/// then ones that would not.
#[test]
fn the_longest_thin_frontiers_fit() {
    let mut panel = Panel::<Expansion>::against(Engine::Queue);
    for bands in [9, 70] {
        let game = lone_player(32 * bands, 1000, |pos| pos.row % 32 == 16 && pos.col % 5 == 2);
        assert_eq!(panel.agree(&game), Ok(()));
        assert_eq!(expansion::Solver::default().outcome(&game).counts(), [32_000 * bands as u32]);
    }
}

/// Players with one castle each in long corridors, who are far apart and then meet.
#[test]
fn players_who_skip_turns_meet_in_the_right_place() {
    let (mut panel, mut dice) =
        (Panel::<Expansion>::against(Engine::Queue), Dice::seeded(crate::seed()));
    for name in ["corridor", "spiral", "walled-in"].repeat(100) {
        let (rows, cols) = (dice.roll(3, 100), dice.roll(8, 40));
        let walls = crate::shape::<Expansion>(name, (rows, cols));
        let is_wall = |pos| walls.cell(pos) == Cell::Wall;
        let mut board =
            crate::grid(rows, cols, |pos| if is_wall(pos) { Cell::Wall } else { Cell::Empty });
        let mut floor = Vec::from_iter(crate::positions(rows, cols).filter(|&pos| !is_wall(pos)));
        dice.shuffle(&mut floor);
        let speeds = Vec::from_iter((0..dice.roll(2, 4)).map(|_| dice.roll(1, 5) as u32));
        (1..=speeds.len() as u8)
            .zip(floor)
            .for_each(|(player, pos)| board[pos] = Cell::Castle(player));
        let game = Game::new(&board, &speeds).unwrap();
        assert_eq!(panel.agree(&game), Ok(()), "\n{}", expansion::write(&game));
    }
}

#[test]
fn two_players_share_a_straight_corridor_of_any_length() {
    let mut panel = Panel::<Expansion>::against(Engine::Queue);
    for length in 2..140 {
        for (rows, cols, speeds) in [(length, 1, [1, 1]), (length, 1, [2, 3]), (1, length, [1, 1])]
        {
            let cells =
                [&[Cell::Castle(1)][..], &vec![Cell::Empty; length - 2], &[Cell::Castle(2)]];
            let game = Game::new(&Grid::new(rows, cols, cells.concat()).unwrap(), &speeds).unwrap();
            assert_eq!(panel.agree(&game), Ok(()), "{rows}x{cols}");
        }
    }
}

/// A thin frontier that fills every block in one step has more columns than the sparse lists hold.
#[test]
fn a_frontier_that_fills_its_blocks_stays_dense() {
    let game =
        lone_player(1280, 1280, |pos| pos.row.is_multiple_of(32) && pos.col.is_multiple_of(32));
    assert_eq!(Expansion::solve(&game), [1280 * 1280]);
}

#[test]
fn a_frontier_may_be_alike_in_two_words() {
    let half = format!("1.......\n{}", "########\n".repeat(7));
    let game = expansion::parse(format!("16 8 1\n1\n{half}{half}")).unwrap();
    assert_eq!(expansion::Solver::default().counts(&game), [16]);
}

#[test]
fn the_panel_has_the_queue_and_both_back_ends() {
    let names = format!("{:?}", engines());
    assert!(names.contains("Queue") && names.contains("Portable"));
    #[cfg(target_arch = "x86_64")]
    assert_eq!(names.contains("Avx2"), is_x86_feature_detected!("avx2"));
    #[cfg(target_arch = "aarch64")]
    assert!(names.contains("Neon"));
}
