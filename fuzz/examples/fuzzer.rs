//! libFuzzer, for the reader that `KINGMOOT_READER` names. `fuzz/run` builds and runs it.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;

use kingmoot_fuzz::{READERS, Reader};

static READER: LazyLock<&Reader> = LazyLock::new(|| {
    let name = std::env::var("KINGMOOT_READER").unwrap_or_default();
    let reader = READERS.iter().find(|reader| reader.name == name);
    let reader = reader.unwrap_or_else(|| panic!("there is no reader {name:?}"));
    // libFuzzer starts from the files in its first folder.
    if let Some(corpus) = std::env::args().skip(1).find(|word| Path::new(word).is_dir()) {
        for (number, seed) in reader.seeds.iter().enumerate() {
            std::fs::write(format!("{corpus}/seed-{number}"), seed).expect("it can be written");
        }
    }
    reader
});

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&READER); }, |input: &[u8]| {
    (READER.check)(input);
});
