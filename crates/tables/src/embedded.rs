//! The tables inside the program. `kingmoot tables build --pieces 4` makes these same files.

/// Every ending of up to this many pieces is built in.
pub const EMBEDDED_PIECES: u32 = 4;

macro_rules! both_tables_of {
    ($($material:literal)*) => {
        [$(
            include_bytes!(concat!("../embedded/", $material, "-values.kmt")),
            include_bytes!(concat!("../embedded/", $material, "-distances.kmt")),
        )*]
    };
}

/// In the order of [`Name::up_to`](crate::file::Name::up_to).
pub static FILES: [&[u8]; 12] = both_tables_of!("1v1" "1v2" "2v1" "1v3" "2v2" "3v1");
