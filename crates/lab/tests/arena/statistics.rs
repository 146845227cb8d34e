use kingmoot_lab::statistics::{
    Points, Samples, Sprt, Strength, Tally, Verdict, elo_of_score, score_of_elo,
};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

fn assert_near(found: (f64, f64), expected: (f64, f64), tolerance: f64) {
    let is_near = (found.0 - expected.0).abs().max((found.1 - expected.1).abs()) < tolerance;
    assert!(is_near, "{found:?} is not {expected:?}");
}

/// Two games from an opening that favours one colour or neither, with many draws.
fn simulated_pair(chance: &mut ChaCha8Rng, elo: f64) -> [Points; 2] {
    let lean = chance.random_range(-0.2..0.2);
    [lean, -lean].map(|lean| {
        let edge = score_of_elo(elo) - 0.5 + lean;
        match chance.random::<f64>() {
            roll if roll < 0.3 + edge => Points::Win,
            roll if roll < 0.7 + edge => Points::Draw,
            _ => Points::Loss,
        }
    })
}

#[test]
fn elo_and_score_are_inverses() {
    assert!((elo_of_score(0.75) - 190.849).abs() < 0.001);
    assert!((score_of_elo(elo_of_score(0.31)) - 0.31).abs() < 1e-12);
}

#[test]
fn with_no_draws_the_interval_is_wilsons() {
    assert_near(Samples([2, 0, 0, 0, 8]).interval(), (0.490_162, 0.943_318), 1e-6);
    assert_near(Samples([0, 0, 0, 0, 10]).interval(), (0.722_467, 1.0), 1e-6);
    assert_near(Samples([10, 0, 0, 0, 0]).interval(), (0.0, 0.277_533), 1e-6);
}

#[test]
fn with_many_pairs_the_interval_is_the_usual_one() {
    // The mean is 0.525 and the variance 0.049375.
    let margin = 1.96 * (0.049_375_f64 / 10_000.0).sqrt();
    let interval = Samples([500, 1500, 5000, 2500, 500]).interval();
    assert_near(interval, (0.525 - margin, 0.525 + margin), 2e-5);
}

#[test]
fn nothing_but_draws_still_leaves_doubt() {
    assert_near(Samples([0, 0, 10, 0, 0]).interval(), (0.361_234, 0.638_766), 1e-6);
}

#[test]
fn a_clean_sweep_gives_elo_as_a_bound() {
    let elo = |wins, losses| {
        let tally = Tally { wins, losses, ..Tally::default() };
        Strength::new(&tally, &Samples([losses, 0, 0, 0, wins])).elo.to_string()
    };
    assert_eq!([elo(10, 0), elo(0, 10)], ["at least +166", "at most -166"]);
    assert_eq!([elo(8, 2), elo(0, 0)], ["+241 (-7 to +488)", "-"]);
}

#[test]
fn the_interval_holds_the_truth_95_times_in_100() {
    let mut chance = ChaCha8Rng::seed_from_u64(0);
    for (pairs, elo, most) in [(5, 0.0, 1000), (20, 60.0, 985), (200, 30.0, 970)] {
        let covers = |_: &u32| {
            let mut samples = Samples::default();
            for _ in 0..pairs {
                let [first, second] = simulated_pair(&mut chance, elo);
                samples.add_pair(first, second);
            }
            let (low, high) = samples.interval();
            (low..=high).contains(&score_of_elo(elo))
        };
        let covered = (0..1000).filter(covers).count();
        println!("{pairs} pairs: {covered} of 1000 intervals hold the truth");
        assert!((930..=most).contains(&covered), "{covered} of 1000 with {pairs} pairs");
    }
}

#[test]
fn the_test_errs_about_one_time_in_twenty() {
    let (test, mut chance) = (Sprt::new(0.0, 40.0).unwrap(), ChaCha8Rng::seed_from_u64(0));
    for (elo, expected) in [(0.0, 25..=65), (20.0, 440..=560), (40.0, 935..=975)] {
        let passes = |_: &u32| {
            let mut pairs = Samples::default();
            loop {
                let [first, second] = simulated_pair(&mut chance, elo);
                pairs.add_pair(first, second);
                match test.status(&pairs).verdict {
                    Verdict::Undecided => {}
                    verdict => break verdict == Verdict::Passed,
                }
            }
        };
        let passed = (0..1000).filter(passes).count();
        println!("at {elo} Elo: {passed} of 1000 tests pass");
        assert!(expected.contains(&passed), "{passed} of 1000 pass at {elo} Elo");
    }
}

#[test]
fn the_test_ends_even_if_every_pair_is_the_same() {
    let verdict = |pairs| Sprt::new(0.0, 10.0).unwrap().status(&Samples(pairs)).verdict;
    assert_eq!(verdict([0; 5]), Verdict::Undecided);
    assert_eq!(verdict([0, 0, 0, 0, 3]), Verdict::Undecided);
    assert_eq!(verdict([0, 0, 0, 0, 110]), Verdict::Passed);
    assert_eq!(verdict([0, 0, 110, 0, 0]), Verdict::Failed);
    assert_eq!(verdict([110, 0, 0, 0, 0]), Verdict::Failed);
}

#[test]
fn senseless_bounds_are_refused() {
    assert_eq!("-5, 2.5".parse::<Sprt>().ok(), Sprt::new(-5.0, 2.5).ok());
    for text in ["", "5", "5,5", "10,0", "0,nan", "0,inf", "0,5,10", "a,b"] {
        assert!(text.parse::<Sprt>().is_err(), "{text}");
    }
}
