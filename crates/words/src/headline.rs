//! The first sentence of the short answer: how the side to move stands, and which moves keep that.

use kingmoot_debate::contrast::{self, Contrast};
use kingmoot_debate::{Kind, Outlook, Probe, Status, Witness};
use kingmoot_rules::{Move, Position};

use crate::english::number;
use crate::passage::Passage;
use crate::phrase;
use crate::phrase::Phrase;
use crate::relation::keeps;

/// Moves are named if there are no more than this.
const MOST_LISTED: usize = 3;

/// The chosen move among its rivals.
pub struct Field<'a> {
    pub position: &'a Position,
    pub chosen: &'a Probe,
    pub rivals: &'a [Probe],
    /// Whether it is an ending that the search cannot judge, and no table at hand has.
    pub is_unsettled: bool,
}

/// How much choice there is.
enum Choice<'a> {
    AllLose,
    OthersLose,
    Hopeless,
    Only,
    Uncounted,
    ClearlyBest,
    All,
    /// All but a few, each with the fault of giving a piece away.
    AllButGifts(Vec<(&'a Probe, &'a Witness)>),
    Few,
    Many,
}

impl<'a> Field<'a> {
    pub fn contrast(&self, rival: &'a Probe) -> Contrast<'a> {
        Contrast { position: self.position, probe: rival, other: self.chosen }
    }

    /// Whether a rival is playable, and keeps the chosen move's outlook.
    pub fn is_as_sound(&self, rival: &Probe) -> bool {
        rival.status == Status::Contender && rival.outlook == self.chosen.outlook
    }

    /// It always names the chosen move.
    pub fn add_headline(&self, passage: &mut Passage, outlook: Outlook) {
        let mv = self.chosen.mv;
        if self.rivals.is_empty() {
            passage.add(phrase![
                mv,
                " is the only legal move, and ",
                self.standing(outlook, "the game"),
                "."
            ]);
            return passage.subject = Some(mv);
        }
        let others = self.rivals.iter().filter(|rival| self.is_as_sound(rival));
        let sound: Vec<Move> =
            [self.chosen].into_iter().chain(others).map(|probe| probe.mv).collect();
        let choice = self.choice(outlook, sound.len());
        passage.add(phrase![
            self.standing(outlook, "The game"),
            self.say(&choice, outlook, &sound),
            "."
        ]);
        // "It" would be unclear after a list of moves, or after the moves that lose.
        passage.subject = Some(mv).filter(|_| !matches!(choice, Choice::Few | Choice::OthersLose));
        if let Choice::AllButGifts(gifts) = choice {
            gifts.into_iter().for_each(|(rival, fault)| passage.rest_on(rival, fault));
        }
        self.only().into_iter().for_each(|only| passage.rest_on(self.chosen, only));
    }

    fn only(&self) -> Option<&Witness> {
        self.chosen.witness(Kind::OnlyMove).filter(|_| !self.is_unsettled)
    }

    fn standing(&self, outlook: Outlook, the_game: &str) -> String {
        let (chosen, side) = (self.chosen, self.position.turn());
        let all_known = self.rivals.iter().all(|rival| rival.outcome().is_some());
        let draws = chosen.outcome().or(chosen.witness(Kind::AllowsDraw)).is_some();
        let is = if self.is_unsettled { "looks" } else { "is" };
        match outlook {
            Outlook::Level if draws && all_known => format!("{the_game} is a draw"),
            Outlook::Level => format!("{the_game} {is} level"),
            _ if chosen.loss().is_some() && all_known => format!("{side} is lost"),
            _ => format!("{side} {is} {outlook}"),
        }
    }

    fn choice(&self, outlook: Outlook, sound: usize) -> Choice<'a> {
        let is_counted =
            !self.is_unsettled && self.rivals.iter().all(|rival| rival.outlook.is_some());
        let all_lose = self.rivals.iter().all(|rival| rival.loss().is_some());
        match sound {
            _ if all_lose && self.chosen.loss().is_some() => Choice::AllLose,
            _ if all_lose => Choice::OthersLose,
            _ if outlook == Outlook::Losing && is_counted => Choice::Hopeless,
            _ if self.only().is_some() => Choice::Only,
            _ if !is_counted => Choice::Uncounted,
            1 => Choice::ClearlyBest,
            _ if sound > self.rivals.len() => Choice::All,
            _ if let Some(gifts) = self.gifts().filter(|_| sound > 2) => Choice::AllButGifts(gifts),
            ..=MOST_LISTED => Choice::Few,
            _ => Choice::Many,
        }
    }

    /// The bad moves with their faults, if there are few and each just gives a piece away.
    fn gifts(&self) -> Option<Vec<(&'a Probe, &'a Witness)>> {
        let gift = |rival| {
            let fault = contrast::gift(self.position, rival).and(self.contrast(rival).fault())?;
            matches!(fault.kind(), Kind::LosesPieces | Kind::DropsPieces).then_some((rival, fault))
        };
        let bad = self.rivals.iter().filter(|rival| !self.is_as_sound(rival));
        bad.map(gift).collect::<Option<Vec<_>>>().filter(|gifts| gifts.len() <= MOST_LISTED)
    }

    fn say(&self, choice: &Choice, outlook: Outlook, sound: &[Move]) -> Phrase {
        let (mv, some, all) =
            (self.chosen.mv, number(sound.len() as u32), number(self.rivals.len() as u32 + 1));
        let are_sound = match outlook {
            Outlook::Level => "are playable",
            Outlook::Better | Outlook::Winning => "keep it",
            _ => "limit the damage",
        };
        let pick = phrase![". The engine's choice is ", mv];
        match choice {
            Choice::AllLose => phrase![": every move loses, and ", mv, " resists best"],
            Choice::OthersLose => phrase![", and every move but ", mv, " loses"],
            Choice::Hopeless => phrase![" whatever it plays, and ", mv, " resists best"],
            Choice::Only if outlook > Outlook::Level => phrase![", but only with ", mv],
            Choice::Only if outlook == Outlook::Level => phrase![", but only ", mv, " holds it"],
            Choice::Only => phrase![", and only ", mv, " ", keeps(Some(outlook))],
            Choice::Uncounted => phrase![", and the engine's choice is ", mv],
            Choice::ClearlyBest => phrase![", and ", mv, " is clearly best"],
            Choice::All if sound.len() == 2 => phrase![", and both moves ", are_sound, pick],
            Choice::All => phrase![format!(", and all {all} moves {are_sound}"), pick],
            Choice::AllButGifts(gifts) => {
                let moves = Phrase::list(gifts.iter().map(|(rival, _)| rival.mv), "and");
                let give = if gifts.len() == 1 { "gives" } else { "give" };
                phrase![
                    format!(", and {some} moves {are_sound}: all but "),
                    moves,
                    format!(", which {give} a piece away"),
                    pick
                ]
            }
            Choice::Few => phrase![
                format!(", and {some} of the {all} moves {are_sound}: "),
                Phrase::list(sound.iter().copied(), "and")
            ],
            Choice::Many => phrase![format!(", and {some} of the {all} moves {are_sound}"), pick],
        }
    }
}
