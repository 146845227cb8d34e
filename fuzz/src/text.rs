//! The readers of text.

use std::io::{self, Write};
use std::sync::mpsc::{self, Sender};

use kingmoot::pdn::{self, Record};
use kingmoot::{Move, Position};

pub fn fen(input: &[u8]) -> bool {
    let Ok(position) = shown(String::from_utf8_lossy(input).parse::<Position>()) else {
        return false;
    };
    assert_eq!(position.to_string().parse(), Ok(position));
    for mv in position.legal_moves() {
        assert_eq!(position.parse_move(&mv.to_string()), Ok(mv));
        assert_eq!(position.after(mv).to_string().parse(), Ok(position.after(mv)));
    }
    true
}

/// The first line may be the position.
pub fn moves(input: &[u8]) -> bool {
    let input = String::from_utf8_lossy(input);
    let (fen, text) = input.split_once('\n').unwrap_or(("", &input));
    let position: Position = fen.parse().unwrap_or_default();
    if let Ok(mv) = shown(text.parse::<Move>()) {
        assert_eq!(mv.to_string().parse(), Ok(mv));
    }
    if let Ok(mv) = shown(position.parse_move(text)) {
        assert!(position.is_legal(mv));
    }
    let Ok(game) = shown(pdn::read_moves(position, text)) else { return false };
    assert!(game.positions().iter().zip(game.moves()).all(|(before, &mv)| before.is_legal(mv)));
    true
}

/// A game that has been written reads back with the same moves, and is written the same again.
pub fn pdn(input: &[u8]) -> bool {
    let (mut reader, mut some_are_good) = (pdn::Reader::new(input), false);
    while let Some(game) = reader.next() {
        reader.warnings().iter().for_each(|warning| drop(warning.to_string()));
        let Ok(record) = shown(game) else {
            _ = pdn::Writer::new(io::sink()).pass_through(&mut reader);
            continue;
        };
        let written = record.to_string();
        let again: Record = written.parse().unwrap_or_else(|error| panic!("{error}: {written}"));
        assert_eq!(again.game(), record.game());
        assert_eq!(again.to_string(), written);
        some_are_good = true;
    }
    some_are_good
}

/// Whatever the host says, each line of the answer is one of the protocol's.
pub fn hub(input: &[u8]) -> bool {
    struct Output(Sender<Vec<u8>>);

    impl Write for Output {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.send(bytes.into()).map_err(io::Error::other).map(|()| bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    const ANSWERS: [&str; 8] = ["id", "param", "wait", "ready", "pong", "info", "done", "error"];
    let (sender, receiver) = mpsc::channel();
    kingmoot_protocols::hub::serve(input, Output(sender));
    let output = String::from_utf8(receiver.iter().flatten().collect()).expect("it is text");
    for line in output.lines() {
        assert!(ANSWERS.contains(&line.split(' ').next().unwrap_or("")), "{line}");
    }
    output.contains("done move=") && !output.contains("error")
}

/// Wording an error must not panic either.
pub fn shown<T, E: ToString>(result: Result<T, E>) -> Result<T, String> {
    result.map_err(|error| error.to_string())
}
