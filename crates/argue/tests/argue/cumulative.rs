//! Cumulative fusion adds evidence, and so is monotone.

use kingmoot_argue::{Fusion, Opinion};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn fused(evidence: &[(f64, f64)]) -> f64 {
    let opinions: Vec<Opinion> =
        evidence.iter().map(|&(pro, con)| Opinion::from_evidence(pro, con).unwrap()).collect();
    Fusion::Cumulative.fuse(&opinions).unwrap().expectation()
}

#[test]
fn evidence_adds_up() {
    assert!((fused(&[(1.0, 0.0), (2.0, 1.0), (2.0, 0.0)]) - 0.75).abs() < 1e-12);
}

#[test]
fn sources_without_uncertainty_are_averaged() {
    let sources = [Opinion::CERTAIN, Opinion::CERTAIN.negated(), Opinion::VACUOUS];
    assert_eq!(Fusion::Cumulative.fuse(&sources), Opinion::new(0.5, 0.5, 0.0, 0.5));
}

#[test]
fn an_invalid_opinion_is_refused() {
    assert!(Opinion::new(0.5, 0.5, 0.5, 0.5).is_err());
    assert!(Opinion::new(f64::NAN, 0.0, 1.0, 0.5).is_err());
    assert!(Opinion::new(0.0, 0.0, 1.0, 1.0).is_err());
    assert!(Opinion::from_evidence(-1.0, 0.0).is_err());
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_reason_raises_and_an_objection_lowers(
        pool in prop::collection::vec((0.0..20.0, 0.0..20.0), 1..6),
        extra in 0.01..20.0,
    ) {
        let with = |more| fused(&[pool.as_slice(), &[more]].concat());
        prop_assert!(with((extra, 0.0)) > fused(&pool));
        prop_assert!(with((0.0, extra)) < fused(&pool));
    }
}
