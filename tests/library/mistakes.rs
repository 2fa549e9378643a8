//! The wrong solvers are wrong, each in its own way, and the generators find them all.

use gridflood::harness::{Dice, Expansion, Keys, Panel, Problem, Variant};

fn on_examples<P: Problem>() -> Vec<(&'static str, String)> {
    let answers = P::MISTAKES.iter().map(|mistake| {
        let input = P::parse(mistake.example).unwrap();
        let wrong = (mistake.solve)(&input, Variant::default()).answer;
        (mistake.id, format!("{:?} {wrong:?}", P::solve(&input)))
    });
    answers.collect()
}

#[test]
fn each_is_wrong_on_its_example_as_it_is_in_the_wild() {
    let expected = [
        ("straight-lines", "[3, 1] [2, 2]"),
        ("nearest-castle", "[4, 1] [3, 2]"),
        ("speed-capped", "[7, 1] [6, 2]"),
        ("scan-order", "[3, 1] [1, 3]"),
        ("one-castle", "[2] [1]"),
        ("castle-by-castle", "[8, 1] [7, 2]"),
        ("live-queue-size", "[3, 2] [4, 1]"),
        ("key-dead-end", "[1] [0]"),
        ("document-dead-end", "[2] [1]"),
        ("floor-entrances-only", "[1] [0]"),
        ("entrance-counted-twice", "[1] [2]"),
        ("border-key-missed", "[1] [0]"),
        ("border-door-shut", "[1] [0]"),
        ("door-not-retried", "[1] [0]"),
        ("one-entrance", "[2] [1]"),
        ("zero-is-a-key", "[0] [1]"),
        ("repeated-key-cancels", "[1] [0]"),
        ("stale-state", "[0, 0] [0, 1]"),
    ];
    let found = [on_examples::<Expansion>(), on_examples::<Keys>()].concat();
    assert_eq!(found, expected.map(|(id, answers)| (id, answers.to_string())));
}

#[test]
fn no_two_answer_alike() {
    fn check<P: Problem>(probes: usize) {
        let mut dice = Dice::seeded(0);
        let mut probe = || P::join(&[P::small(&mut dice, 6), P::small(&mut dice, 6)]);
        let probes: Vec<_> = (0..probes).map(|_| probe()).collect();
        let mut seen = vec![probes.iter().map(P::solve).collect::<Vec<_>>()];
        for mistake in P::MISTAKES {
            let answers = probes
                .iter()
                .map(|probe| (mistake.solve)(probe, Variant::default()).answer)
                .collect();
            assert!(!seen.contains(&answers), "{}", mistake.id);
            seen.push(answers);
        }
    }
    check::<Expansion>(500);
    check::<Keys>(1000);
}

#[test]
fn quickcheck_finds_and_shrinks_every_one() {
    fn check<P: Problem>() {
        for mistake in P::MISTAKES {
            let failure = crate::agreement::run(Panel::<P>::planted(Some(mistake.id)), 6000)
                .expect_err(mistake.id);
            let report = format!("{failure:?}");
            assert!(report.contains(mistake.id) && report.len() < 400, "{report}");
        }
    }
    check::<Expansion>();
    check::<Keys>();
}

#[test]
fn the_suites_fail_every_one() {
    fn check<P: Problem>() {
        let generated = || {
            P::suite().into_iter().filter(|case| {
                case.name != "sample" && P::MISTAKES.iter().all(|m| m.id != case.name)
            })
        };
        for mistake in P::MISTAKES {
            let mut dice = Dice::seeded(1);
            let mut inputs = generated().map(|case| (case.build)(&mut dice));
            assert!(
                inputs
                    .any(|input| (mistake.solve)(&input, Variant::default()).answer
                        != P::solve(&input)),
                "{}",
                mistake.id
            );
        }
    }
    check::<Expansion>();
    check::<Keys>();
}
