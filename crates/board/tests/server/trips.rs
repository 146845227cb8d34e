//! Two stores that are edited at random, and carry their work to and fro.
//!
//! Each edit makes a form like no other, and the test remembers which form it was made from. After
//! an import, a store must hold just those forms of its own and the file's that none descends from.

use std::collections::{BTreeMap, HashMap};

use kingmoot_service::{Chore, Service};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::{Value, json};

use crate::START;
use crate::memory::{Memory, ask};

const KINDS: [&str; 4] = ["models", "games", "studies", "collections"];

/// What tells a form from all others, at any door.
type Form = String;
type Things = BTreeMap<Form, Thing>;

#[derive(Clone)]
struct Thing {
    kind: &'static str,
    id: String,
    file: Value,
}

impl Thing {
    /// The id of a game's bot, or of a study's game.
    fn named(&self) -> Option<&str> {
        let content = &self.file["content"];
        content["white"]["seat"]["model"].as_str().or(content["source"].as_str())
    }
}

struct Door {
    memory: Memory,
    service: Service,
}

impl Door {
    fn over(memory: Memory) -> Self {
        Self { service: Service::new(memory.clone(), || None), memory }
    }

    fn ask(&self, route: &str, body: Value) -> Value {
        ask(&self.service, route, body.to_string().as_bytes())
    }

    fn things(&self) -> Things {
        let files = self.memory.0.lock().unwrap();
        let mut things = Things::new();
        for (path, bytes) in files.iter() {
            let Some(stem) = path.strip_suffix(".json") else { continue };
            let (kind, id) = stem.split_once('/').unwrap();
            let file: Value = serde_json::from_slice(bytes).unwrap();
            let mark = match kind {
                "models" => crc32fast::hash(&files[&format!("{stem}.safetensors")]).to_string(),
                "games" => file["content"]["date"].to_string(),
                "studies" => file["content"]["comments"].to_string(),
                _ => String::from_utf8(files[&format!("{stem}.pdn")].clone()).unwrap(),
            };
            let kind = KINDS.into_iter().find(|&each| each == kind).unwrap();
            let twin = things.insert(format!("{kind} {mark}"), Thing { kind, id: id.into(), file });
            assert!(twin.is_none(), "{kind} {mark} is doubled");
        }
        things
    }

    /// Changes a thing, or makes one that names another.
    fn edit(&self, kind: &str, old: Option<&Thing>, named: Option<&str>, step: usize) {
        let stamp = old.map(|old| json!({ "id": old.id, "revision": old.file["revision"] }));
        let save = |content| {
            self.ask(&format!("POST {kind}"), json!({ "stamp": stamp, "content": content }))
        };
        let named = old.map_or(named, Thing::named);
        match kind {
            "games" => {
                let side =
                    json!({ "name": "Bot", "seat": { "kind": "mlp", "depth": 1, "model": named } });
                save(json!({
                    "date": step.to_string(), "red": side, "white": side, "coach": false,
                    "start": START, "opening": 0, "moves": [], "ending": null,
                }));
            }
            "studies" => {
                let comments = [step.to_string()];
                save(
                    json!({ "tags": [], "start": START, "comments": comments, "moves": [], "source": named }),
                );
            }
            "models" => {
                let student = old.map_or(json!({ "new": "Bot" }), |old| json!({ "saved": old.id }));
                self.ask("POST training", json!({ "games": 1, "student": student }));
                while let Some(chore) = self.service.train() {
                    if chore == Chore::Save {
                        self.service.save_training();
                    }
                }
            }
            _ => {
                let route =
                    old.map_or("named/{name}=club".into(), |old| format!("{{id}}={}", old.id));
                let file = format!("[Round \"{step}\"] 11-15 *");
                ask(&self.service, &format!("POST collections/{route}"), file.as_bytes());
            }
        }
    }
}

#[derive(Default)]
struct Family(HashMap<Form, Form>);

impl Family {
    /// A form, its parent, and so on.
    fn line<'a>(&'a self, form: &'a Form) -> impl Iterator<Item = &'a Form> {
        std::iter::successors(Some(form), |form| self.0.get(*form))
    }

    /// The first form of what a thing names, if that is in the store.
    fn named<'a>(&'a self, thing: &Thing, things: &'a Things) -> Option<&'a Form> {
        self.line(things.iter().find(|(_, other)| Some(&*other.id) == thing.named())?.0).last()
    }
}

/// Imports, and checks the result. It gives the answer.
fn import(door: &Door, file: &str, sent: &Things, family: &Family) -> Value {
    let before = door.things();
    let answer = ask(&door.service, "POST work/import", file.as_bytes())["accepted"].take();
    assert_eq!(answer["left_out"], 0, "{answer}");
    let mut expected: Things = sent.clone().into_iter().chain(before.clone()).collect();
    for form in sent.keys().chain(before.keys()) {
        family.line(form).skip(1).for_each(|earlier| _ = expected.remove(earlier));
    }
    let after = door.things();
    assert_eq!(Vec::from_iter(after.keys()), Vec::from_iter(expected.keys()));
    for (form, thing) in &after {
        assert_eq!(thing.file["saved"], expected[form].file["saved"], "the time of {form}");
        if !before.contains_key(form)
            && let Some(named) = family.named(&sent[form], sent)
        {
            assert_eq!(family.named(thing, &after), Some(named), "what {form} names");
        }
    }
    answer
}

#[test]
fn nothing_is_lost_and_nothing_is_doubled_unless_both_sides_changed_it() {
    let mut seen = HashMap::<&str, u64>::new();
    for seed in 0..8 {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut doors = [(); 2].map(|()| Door::over(Memory::default()));
        let (mut family, mut exports) = (Family::default(), Vec::new());
        for step in 0..80 {
            let side = random.random_range(0..2);
            let (door, things) = (&doors[side], doors[side].things());
            // Bots are slow to carry, so only some of the runs have them.
            let kind = random.random_range(usize::from(seed > 1)..KINDS.len());
            let of = |kind: usize| things.iter().filter(move |(_, own)| own.kind == KINDS[kind]);
            let old = of(kind).choose(random).filter(|_| random.random_ratio(9, 10));
            match random.random_range(0..20) {
                0 => doors[side] = Door::over(door.memory.clone()),
                1 if old.is_some() => {
                    let id = &old.unwrap().1.id;
                    door.memory.0.lock().unwrap().retain(|path, _| !path.contains(id));
                }
                // The other side's folder is copied over this one, under a running program.
                2 if step % 4 == 0 => {
                    *door.memory.0.lock().unwrap() =
                        doors[1 - side].memory.0.lock().unwrap().clone();
                }
                ..13 => {
                    let named = of(kind.saturating_sub(1)).choose(random).map(|(_, own)| &*own.id);
                    door.edit(KINDS[kind], old.map(|(_, old)| old), named, step);
                    let new = door.things().into_keys().find(|form| !things.contains_key(form));
                    family.0.extend(old.map(|(old, _)| (new.unwrap(), old.clone())));
                }
                number => {
                    let other = &doors[1 - side];
                    exports.push((other.ask("POST work/export", json!({})), other.things()));
                    // Now and then it is an old backup, of either side.
                    let earliest = if number < 15 { 0 } else { exports.len() - 1 };
                    let (file, sent) = &exports[random.random_range(earliest..exports.len())];
                    let answer = import(door, file.as_str().unwrap(), sent, &family);
                    for count in ["updated", "older", "copies"] {
                        *seen.entry(count).or_default() += answer[count].as_u64().unwrap();
                    }
                }
            }
        }
    }
    assert!(seen.values().all(|&count| count > 20), "the trips try too little: {seen:?}");
}

#[test]
fn quick_saves_keep_their_order_at_the_other_door() {
    let [phone, desk] = [(); 2].map(|()| Door::over(Memory::default()));
    (0..12).for_each(|step| phone.edit("games", None, None, step));
    let file = phone.ask("POST work/export", json!({}));
    import(&desk, file.as_str().unwrap(), &phone.things(), &Family::default());
    let listed = desk.ask("GET games", Value::Null);
    let dates =
        listed.as_array().unwrap().iter().map(|game| game["summary"]["date"].as_str().unwrap());
    assert!(dates.map(|date| date.parse::<usize>().unwrap()).eq((0..12).rev()), "{listed}");
    assert_eq!(listed, phone.ask("GET games", Value::Null));
}
