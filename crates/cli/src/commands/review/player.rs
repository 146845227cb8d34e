//! Whom `--player` names.

use std::collections::BTreeSet;

use anyhow::{bail, ensure};
use kingmoot::Color;
use kingmoot::pdn::Record;
use kingmoot_rules::{list, quote};
use unicode_normalization::UnicodeNormalization;

type Words = BTreeSet<String>;

/// One person, by each way in which a file spells the name.
pub struct Player {
    pub name: String,
    spellings: BTreeSet<String>,
}

impl Player {
    /// A spelling matches if it holds every word of the name, in any case and order. If that is
    /// true of several people, only the very name will do.
    pub fn find(name: &str, games: impl Iterator<Item = Record>) -> anyhow::Result<Self> {
        let (wanted, mut spellings, mut have_met) = (words(name), BTreeSet::new(), false);
        for record in games {
            let matches =
                |spelling: &&str| !wanted.is_empty() && wanted.is_subset(&words(spelling));
            let both: Vec<_> = names(&record).map(|(_, name)| name).filter(matches).collect();
            have_met |= matches!(both[..], [red, white] if words(red) != words(white));
            spellings.extend(both.into_iter().map(String::from));
        }
        let asked = quote(name);
        ensure!(
            !spellings.is_empty(),
            "no game has a player called {asked} in its Black or White tag"
        );

        // `M Tinsley` may be `Marion F. Tinsley`, but `J Smith` is not `Mary Smith`.
        let initials = |spelling: &String| -> BTreeSet<char> {
            words(spelling).difference(&wanted).filter_map(|word| word.chars().next()).collect()
        };
        let all: BTreeSet<_> =
            spellings.iter().map(initials).filter(|set| !set.is_empty()).collect();
        if have_met || all.iter().any(|one| all.iter().any(|other| one.is_disjoint(other))) {
            let everyone = list(spellings.iter().map(|spelling| quote(spelling)), "and");
            spellings.retain(|spelling| words(spelling) == wanted);
            if spellings.is_empty() {
                bail!("{asked} matches more than one player, so give more of the name: {everyone}");
            }
        }
        Ok(Self { name: name.into(), spellings })
    }

    /// The player's sides in a game, with the name as it is spelt there.
    pub fn sides<'a>(&self, record: &'a Record) -> Vec<(Color, &'a str)> {
        names(record).filter(|(_, name)| self.spellings.contains(*name)).collect()
    }
}

fn names(record: &Record) -> impl Iterator<Item = (Color, &str)> {
    let tag = |name| record.tags.get(name);
    [(Color::Red, tag("Black").or(tag("Red"))), (Color::White, tag("White"))]
        .into_iter()
        .filter_map(|(side, name)| Some((side, name?.trim())))
}

fn words(name: &str) -> Words {
    let name: String = name.nfkc().collect();
    let words = name.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
}
