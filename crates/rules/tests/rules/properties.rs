//! What holds in every position.

use kingmoot_rules::{Bitboard, Color, Move, Piece, Position, Role, Setup, Square};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn positions() -> impl Strategy<Value = Position> {
    let pieces = prop::collection::vec((1..=32u8, any::<bool>(), any::<bool>()), 1..30);
    (pieces, any::<bool>()).prop_filter_map("too many pieces", |(pieces, red_moves)| {
        let color = |red| if red { Color::Red } else { Color::White };
        let mut setup = Setup::new(color(red_moves));
        for (number, red, king) in pieces {
            let role = if king { Role::King } else { Role::Man };
            // A square drawn twice keeps its first piece.
            let _ = setup.place(Square::new(number).unwrap(), Piece { color: color(red), role });
        }
        setup.crown_arrivals();
        setup.position().ok()
    })
}

fn flip(mv: Move) -> Move {
    Move::from_path(&mv.path().map(Square::flipped).collect::<Vec<_>>()).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn fen_round_trips(position in positions()) {
        prop_assert_eq!(position.to_string().parse(), Ok(position));
    }

    #[test]
    fn colours_are_symmetric(position in positions()) {
        let mut flipped: Vec<Move> = position.legal_moves().into_iter().map(flip).collect();
        flipped.sort();
        prop_assert_eq!(flipped, position.flipped().legal_moves());
        for mv in position.legal_moves() {
            prop_assert_eq!(position.after(mv).flipped(), position.flipped().after(flip(mv)));
        }
    }

    #[test]
    fn moves_round_trip_and_leave_valid_positions(position in positions()) {
        let moves = position.legal_moves();
        prop_assert_eq!(moves.len(), position.move_count() as usize);
        prop_assert_eq!(moves.is_empty(), !position.can_move());
        for mv in moves {
            prop_assert_eq!(position.parse_move(&mv.to_string()), Ok(mv));
            let after = position.after(mv);
            prop_assert_eq!(after.to_string().parse(), Ok(after));
            prop_assert_ne!(after.key(), position.key());
        }
    }

    #[test]
    fn packed_sets_round_trip(packed: u32) {
        prop_assert_eq!(Bitboard::from_packed(packed).packed(), packed);
        prop_assert_eq!(Bitboard::from_packed(packed).flipped().packed(), packed.reverse_bits());
    }

    #[test]
    fn any_text_is_read_faithfully_or_refused(text in "[BWKRbk0-9:,x. é–\\-]{0,24}|\\PC{0,12}") {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }
        if let Ok(mv) = Position::START.parse_move(&text) {
            prop_assert!(Position::START.is_legal(mv));
        }
    }
}
