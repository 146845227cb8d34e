//! Finds the first place where a stored analysis differs from the same debate held again.

use kingmoot_debate::check::{VerifyError, unsound};
use kingmoot_debate::{Graph, Layer};
use serde_json::Value;

use crate::analysis::Analysis;

/// JSON tools may round the last digits of a number.
const TOLERANCE: f64 = 1e-9;
const LONGEST_SHOWN: usize = 200;
/// Causes are compared before their effects, so that the place named is the one that is wrong.
const CAUSES_FIRST: [&str; 11] = [
    "best",
    "move",
    "label",
    "witnesses",
    "moves",
    "nodes",
    "edges",
    "graph",
    "text",
    "why_not",
    "summary",
];
/// The fields that come with the wording.
const WORDS: [&str; 12] = [
    "version",
    "wording",
    "summary",
    "why_not",
    "text",
    "spans",
    "title",
    "score_text",
    "reasons",
    "squares",
    "tactics",
    "advice",
];

/// An analysis of an earlier wording is compared without its words.
pub fn compare(stored: &Analysis, derived: &Analysis) -> Result<(), VerifyError> {
    // Moves are paired by name, since a false fact may have changed their order.
    let value = |analysis: &Analysis| {
        let mut by_name = analysis.clone();
        by_name.moves.sort_by_key(|probe| probe.mv);
        serde_json::to_value(by_name).map_err(|error| VerifyError::Malformed(error.to_string()))
    };
    let skipped = if stored.wording == derived.wording { &[][..] } else { &WORDS };
    let like = if stored.version == 1 { &in_version_1(derived.clone()) } else { derived };
    walk(&value(stored)?, &value(like)?, "", skipped)?;
    match stored
        .moves
        .iter()
        .zip(&derived.moves)
        .position(|(stored, derived)| stored.mv != derived.mv)
    {
        Some(rank) => Err(unsound(
            format!("moves[{rank}]"),
            format!("the selector ranks {} there", derived.moves[rank].mv),
        )),
        None => Ok(()),
    }
}

/// That version marked no witness as fallen, and gave no node to one that was not weighed.
fn in_version_1(mut analysis: Analysis) -> Analysis {
    let Graph { nodes, edges, .. } = &mut analysis.graph;
    nodes
        .retain(|node| node.layer == Layer::Crisp || edges.iter().any(|edge| edge.from == node.id));
    analysis
        .moves
        .iter_mut()
        .flat_map(|probe| &mut probe.witnesses)
        .for_each(|witness| witness.stands = true);
    analysis
}

fn walk(stored: &Value, derived: &Value, place: &str, skipped: &[&str]) -> Result<(), VerifyError> {
    match (stored, derived) {
        (Value::Object(stored), Value::Object(derived)) => {
            let mut keys: Vec<&String> = derived
                .keys()
                .chain(stored.keys().filter(|key| !derived.contains_key(*key)))
                .filter(|key| !skipped.contains(&key.as_str()))
                .collect();
            keys.sort_by_key(|key| {
                CAUSES_FIRST.iter().position(|cause| cause == key).unwrap_or(usize::MAX)
            });
            keys.into_iter().try_for_each(|key| {
                let inner = if place.is_empty() { key.clone() } else { format!("{place}.{key}") };
                walk(
                    stored.get(key).unwrap_or(&Value::Null),
                    derived.get(key).unwrap_or(&Value::Null),
                    &inner,
                    skipped,
                )
            })
        }
        (Value::Array(stored), Value::Array(derived)) => {
            for (index, (stored, derived)) in stored.iter().zip(derived).enumerate() {
                let name = derived["move"]
                    .as_str()
                    .filter(|_| place == "moves")
                    .map_or(index.to_string(), String::from);
                walk(stored, derived, &format!("{place}[{name}]"), skipped)?;
            }
            let (has, needs) = (stored.len(), derived.len());
            if has == needs {
                Ok(())
            } else {
                Err(unsound(place, format!("it has {has} entries, but the evidence gives {needs}")))
            }
        }
        _ if stored == derived => Ok(()),
        _ if stored
            .as_f64()
            .zip(derived.as_f64())
            .is_some_and(|(a, b)| (a - b).abs() <= TOLERANCE) =>
        {
            Ok(())
        }
        _ => Err(unsound(
            place,
            format!("it says {}, but the evidence gives {}", shown(stored), shown(derived)),
        )),
    }
}

fn shown(value: &Value) -> String {
    let text = value.to_string();
    match text.char_indices().nth(LONGEST_SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}
