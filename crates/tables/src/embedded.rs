//! The tables inside the program. `kingmoot tables build --pieces 4` makes these same files.

use std::sync::OnceLock;

use kingmoot_data::built_in;

use crate::file::{Name, Table};

/// Every ending of up to this many pieces is built in.
pub const EMBEDDED_PIECES: u32 = 4;

const COUNT: usize = 12;

macro_rules! both_tables_of {
    ($($material:literal)*) => {
        [$(
            || built_in!(concat!("../embedded/", $material, "-values.kmt")),
            || built_in!(concat!("../embedded/", $material, "-distances.kmt")),
        )*]
    };
}

/// In the order of [`Name::up_to`].
static FILES: [fn() -> &'static [u8]; COUNT] = both_tables_of!("1v1" "1v2" "2v1" "1v3" "2v2" "3v1");

/// A built-in table. It is opened when it is first probed, since a browser has to fetch it.
#[inline]
pub fn table(name: Name) -> Option<&'static Table> {
    static TABLES: [OnceLock<Table>; COUNT] = [const { OnceLock::new() }; COUNT];
    let open = || Table::embedded(name, FILES[name.number()]()).expect("a test opens each");
    Some(TABLES.get(name.number())?.get_or_init(open))
}
