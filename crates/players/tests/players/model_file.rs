use kingmoot_players::mlp::{Inputs, Model};
use kingmoot_rules::Position;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn small() -> Vec<u8> {
    Model::untrained(Inputs::Board, 2, 0).to_bytes()
}

/// The small model with some text of its header replaced by as much again.
fn edited(old: &str, new: &str) -> Vec<u8> {
    let mut bytes = small();
    let at = bytes.windows(old.len()).position(|window| window == old.as_bytes()).unwrap();
    bytes[at..at + old.len()].copy_from_slice(new.as_bytes());
    bytes
}

fn refusal(bytes: &[u8]) -> String {
    Model::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn a_model_comes_back_from_its_bytes() {
    for model in [Model::built_in(), Model::untrained(Inputs::WithKings, 4096, 1)] {
        assert!(Model::from_bytes(&model.to_bytes()).unwrap() == model);
    }
}

#[test]
fn a_file_cut_anywhere_is_called_cut_short() {
    let bytes = small();
    for length in 0..bytes.len() {
        assert!(refusal(&bytes[..length]).contains("cut short"), "at {length} bytes");
    }
}

#[test]
fn a_wrong_shape_is_named() {
    assert_eq!(
        refusal(&edited("[64,2]", "[32,4]")),
        "hidden.weight has the wrong shape: it is [32, 4], \
         and should be 64 or 129 inputs by 1 to 4096 hidden units"
    );
    let mut swapped = edited("hidden.bias", "output.bias");
    let last = swapped.windows(11).rposition(|window| window == b"output.bias").unwrap();
    swapped[last..last + 11].copy_from_slice(b"hidden.bias");
    assert_eq!(refusal(&swapped), "hidden.bias has the wrong shape: it is [1], and should be [2]");
}

#[test]
fn a_weight_that_is_not_a_number_is_named() {
    for (weight, text) in [(f32::NAN, "NaN"), (f32::INFINITY, "inf"), (3e38, "3e38")] {
        let mut bytes = small();
        let last = bytes.len() - 4;
        bytes[last..].copy_from_slice(&weight.to_le_bytes());
        let expected = format!("output.weight holds {text}, which is not a usable weight");
        assert_eq!(refusal(&bytes), expected);
    }
}

#[test]
fn other_formats_are_named() {
    assert!(
        refusal(&edited("format", "remark")).contains(r#"metadata={"format": "kingmoot-mlp/1"}"#)
    );
    assert!(refusal(&edited("mlp/1", "mlp/2")).contains("format version 2"));
    assert!(refusal(&edited("mlp/1", "net/1")).contains("\"kingmoot-net/1\""));
    assert!(refusal(b"[Event \"a game\"]").contains("not a model"));
    let missing = Model::load("no such model").unwrap_err().to_string();
    assert!(missing.starts_with("cannot use the model no such model: "), "{missing}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_refused_or_still_gives_a_value(
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut bytes = small();
        for (index, byte) in damage {
            *index.get_mut(&mut bytes) = byte;
        }
        if let Ok(model) = Model::from_bytes(&bytes) {
            prop_assert!((-1.0..=1.0).contains(&model.value(&Position::START)));
        }
    }
}
