//! What a fuzzer checks of each reader: that it never panics, and that what it accepts can be used.
//!
//! **Internal.** `fuzz/run` runs the fuzzer.

mod files;
mod memory;
mod puzzles;
mod sharing;
mod slices;
mod text;

/// A reader of users' input.
pub struct Reader {
    /// Its name for `fuzz/run`.
    pub name: &'static str,
    /// Reads an input, uses it, and says whether it was accepted.
    pub check: fn(&[u8]) -> bool,
    /// Good inputs to start from.
    pub seeds: &'static [&'static [u8]],
}

macro_rules! fixture {
    ($name:literal) => {
        include_bytes!(concat!("../../crates/cli/tests/fixtures/", $name))
    };
}

const NETWORK: &[u8] = fixture!("network-1.safetensors");
const HUMAN: &[u8] = fixture!("human-1.safetensors");

/// Every reader.
pub const READERS: &[Reader] = &[
    Reader {
        name: "fen",
        check: text::fen,
        seeds: &[b"B:W18,K30:B1,12", b"[FEN \"White:Red 1-12:wK21-32:H0:F1.\"]"],
    },
    Reader {
        name: "moves",
        check: text::moves,
        seeds: &[b"\n1. 11-15, c3d4", b"W:WK10:B6,7,14,15,22,23\n10x19x26x17x10x1"],
    },
    Reader {
        name: "pdn",
        check: text::pdn,
        seeds: &[
            fixture!("reviewed-1.pdn"),
            include_bytes!("../../crates/pdn/tests/data/club.pdn"),
            b"11-15 23-19(A) 8-11---B 22-17 (Both 9-14 and 7-11 are seen.)\n\nA - 22-18 (C)\nB. So.\n",
            b"[Event \"\xc8\xe2\xe0\xed\xee\xe2\"][P1 \"a\"][Event \"b\"][Variant \"English\"] c3-d4 f6e5",
            b"11-15? ({Kingmoot, better line of 1 ply} 9-13) {mine (Kingmoot, mistake ?: Bad.)}",
            b"11-15   8-11\n23-19  22-17 *\n[FEN \"B:W10,19,32:B6\"] 1. 6x15 2. 15x24",
            b"Game 1 (11-15 23-19)\n11-15, 23-19, A-8-11. Drawn.\n\nA-9-14 is sound.\n\n\
              Game 2: 9-13 22-18, and White wins.\n9-14 22-17 5-9 17-13 W. W.",
            b"1. 9-14 22-18\n2. *5-9 24-20 (25-22 5-8)\n\nSome prefer\n25-22 here.\n\n3) 11-16 * 20x11",
            b"No. 1. Red to play and win\nB:W30:BK13,25\nSolution: 25-29*\n\nW:Wc3:Bb6\nTo move and draw",
        ],
    },
    Reader {
        name: "hub",
        check: text::hub,
        seeds: &[
            b"hub\nset-param name=hash value=1\ninit\nping\npos start moves=\"11-15 22-18\"\n\
              level time=60 inc=1 moves=40\ngo think\nstop\nnew-game\nquit\n",
            b"set-param name=layout value=standard\nset-param name=level value=3\n\
              pos pos=BbeeeeeBeeeeeeeeeeeeeweeeeeeeeWee\nlevel nodes=9 depth=2 move-time=1\n\
              go ponder analyze\nponder-hit\nlevel infinite\n",
        ],
    },
    Reader {
        name: "analysis",
        check: files::analysis,
        seeds: &[
            fixture!("analysis-1-proof.json"),
            fixture!("analysis-1-judgement.json"),
            fixture!("analysis-1-tables.json"),
            fixture!("analysis-1-classic.json"),
        ],
    },
    Reader { name: "network", check: files::network, seeds: &[NETWORK.split_at(1024).0] },
    Reader { name: "human", check: files::human, seeds: &[HUMAN.split_at(1024).0] },
Reader { name: "mlp", check: files::mlp, seeds: &[fixture!("mlp-1.safetensors")] },
    Reader { name: "games", check: files::games, seeds: &[fixture!("games-1.bin")] },
    Reader {
        name: "tables",
        check: files::table,
        seeds: &[fixture!("tables-1/2v1-values.kmt"), fixture!("tables-1/2v1-distances.kmt")],
    },
    Reader {
        name: "slices",
        check: slices::slice,
        seeds: &[fixture!("slices-1/2v1/2k0m00-1k0m00.kms")],
    },
    Reader { name: "puzzles", check: puzzles::puzzles, seeds: &[fixture!("puzzles-1.tsv")] },
    Reader { name: "problems", check: puzzles::problems, seeds: &[b"# A list\nW:W19,27:B5,K12 # One\n", b"[FEN \"B:W30:BK13\"] 1-0"] },
    Reader { name: "trust", check: files::trust, seeds: &[fixture!("trust-1.json")] },
    Reader { name: "progress", check: files::progress, seeds: &[fixture!("progress-1.json"), fixture!("progress-2.json")] },
    Reader { name: "link", check: sharing::links, seeds: &[fixture!("links-1.txt")] },
    Reader { name: "work", check: sharing::work, seeds: &[fixture!("work-1.json"), fixture!("work-2.json")] },
    Reader { name: "book", check: files::book, seeds: &[fixture!("book-1.kmb")] },
    Reader { name: "match", check: files::saved_match, seeds: &[fixture!("match-1.json")] },
];

#[cfg(test)]
mod tests {
    use super::READERS;

    /// A fuzzer whose seeds are refused would test little but the refusal.
    #[test]
    fn each_reader_accepts_its_seeds_and_refuses_junk() {
        for reader in READERS {
            assert!(reader.seeds.iter().all(|seed| (reader.check)(seed)), "{}", reader.name);
            assert!(!(reader.check)(b"?\n99-99"), "{}", reader.name);
        }
    }
}
