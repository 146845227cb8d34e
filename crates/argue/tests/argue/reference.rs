//! The reference vectors of both layers.

use kingmoot_argue::{Edge, Error, Framework, Fusion, Label, Opinion, OpinionGraph, Polarity};
use serde_json::{Value, from_value};

fn cases(file: &str, key: &str) -> Vec<Value> {
    let cases = serde_json::from_str::<Value>(file).unwrap()[key].as_array().unwrap().clone();
    assert!(!cases.is_empty());
    cases
}

fn opinion_cases(key: &str) -> Vec<Value> {
    cases(include_str!("../data/opinions.json"), key)
}

fn opinion(value: &Value) -> Opinion {
    let [belief, disbelief, uncertainty, base_rate] = from_value(value.clone()).unwrap();
    Opinion::new(belief, disbelief, uncertainty, base_rate).unwrap()
}

fn assert_close(got: Opinion, expected: &Value, case: &Value) {
    let got = [got.belief(), got.disbelief(), got.uncertainty(), got.base_rate()];
    let expected: [f64; 4] = from_value(expected.clone()).unwrap();
    assert!(got.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9), "{got:?} in {case}");
}

fn resolve(case: &Value) -> Result<Vec<Opinion>, Error> {
    let nodes = case["nodes"].as_object().unwrap();
    let number = |name: &Value| nodes.keys().position(|key| name == key).unwrap_or(nodes.len());
    let mut graph = OpinionGraph::new();
    for own in nodes.values() {
        graph.add_node(opinion(own));
    }
    for (key, polarity) in [("supports", Polarity::Support), ("attacks", Polarity::Attack)] {
        for edge in case[key].as_array().unwrap() {
            let (from, to, trust) = (number(&edge[0]), number(&edge[1]), opinion(&edge[2]));
            graph.add_edge(Edge { from, to, polarity, trust })?;
        }
    }
    graph.resolve(Fusion::ConsensusCompromise)
}

#[test]
fn grounded_extensions() {
    for case in cases(include_str!("../data/grounded.json"), "cases") {
        let mut framework = Framework::new();
        for _ in 0..case["n"].as_u64().unwrap() {
            framework.add_argument();
        }
        for (from, to) in from_value::<Vec<(usize, usize)>>(case["attacks"].clone()).unwrap() {
            framework.add_attack(from, to).unwrap();
        }
        let labels = framework.grounded();
        let accepted: Vec<usize> = (0..labels.len()).filter(|&i| labels[i] == Label::In).collect();
        assert_eq!(accepted, from_value::<Vec<usize>>(case["grounded"].clone()).unwrap(), "{case}");
        for (argument, &label) in labels.iter().enumerate() {
            let hit = framework.attacks().any(|(a, b)| b == argument && labels[a] == Label::In);
            assert_eq!(label == Label::Out, hit, "{case}");
        }
    }
}

#[test]
fn consensus_and_compromise() {
    for case in opinion_cases("ccf") {
        let inputs: Vec<Opinion> = case["inputs"].as_array().unwrap().iter().map(opinion).collect();
        assert_close(Fusion::ConsensusCompromise.fuse(&inputs).unwrap(), &case["expected"], &case);
    }
    assert_eq!(Fusion::ConsensusCompromise.fuse(&[]), Err(Error::NothingToFuse));
}

#[test]
fn discounting() {
    for case in opinion_cases("discount") {
        let heard = opinion(&case["source"]).discounted(opinion(&case["trust"]));
        assert_close(heard, &case["expected"], &case);
    }
}

#[test]
fn graphs() {
    for case in opinion_cases("graphs") {
        for (name, got) in case["nodes"].as_object().unwrap().keys().zip(resolve(&case).unwrap()) {
            assert_close(got, &case["expected"][name], &case);
        }
    }
    for case in opinion_cases("rejected_graphs") {
        assert!(resolve(&case).is_err(), "{case}");
    }
}
