//! The story of a campaign. Until it is over, it is only the player's diary. Then his is opened beside it.

use super::account::Account;
use super::diary::{Chart, Page};
use super::game::CampaignGame;
use super::record::Kind;
use crate::journal::Packed;
use crate::wording::{Dispatch, counted};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chronicle<'a> {
    pub chapters: Vec<Chapter<'a>>,
    /// His army as it ended, once the campaign is over.
    pub his_roll: Vec<Dispatch>,
    /// What the player took back, and at last the seed.
    pub notes: Vec<String>,
}

/// One turn.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chapter<'a> {
    /// 0 for the eve of the campaign.
    pub turn: u16,
    pub title: String,
    pub news: &'a [String],
    pub battles: Vec<&'a Account>,
    /// The map as the player believed it to be when the turn ended. A chain has none.
    pub believed: Option<Chart>,
    /// The rest is empty until the campaign is over.
    pub truth: Option<Chart>,
    /// With his reasons.
    pub his_orders: &'a [String],
}

impl CampaignGame {
    pub fn chronicle(&self) -> Chronicle<'_> {
        let (common, army) = self.known();
        let side = self.terms.settings.side;
        let is_over = common.ending.is_some();
        let his: &[Page] = if is_over { &self.war().army(side.other()).diary } else { &[] };
        let (standing, taken_back) = self.history();
        let accounts: Vec<&Account> =
            standing.iter().filter_map(|(_, entry)| entry.account.as_ref().map(Packed::get)).collect();
        let has_a_map = !self.terms.campaign.is_a_chain();
        let mut chapters = Vec::new();
        for (nth, page) in army.diary.iter().enumerate().filter(|(_, page)| has_a_map || page.turn > 0) {
            chapters.push(Chapter {
                turn: page.turn,
                title: self.chapter_title(page.turn),
                news: &page.news,
                battles: accounts.iter().copied().filter(|account| account.turn == page.turn).collect(),
                believed: has_a_map.then(|| page.as_believed(side)),
                truth: his.get(nth).filter(|_| has_a_map).map(|his| page.in_truth(side, his)),
                his_orders: his.get(nth).map_or(&[], |his| &his.orders),
            });
        }
        let undone = [(Kind::March, "turn"), (Kind::Battle, "result")].into_iter().filter_map(|(kind, noun)| {
            let count = taken_back.iter().filter(|entry| entry.kind == kind).count();
            (count > 0).then(|| format!("You took back {}.", counted(count, noun)))
        });
        let seed = is_over.then(|| format!("The seed of this campaign was {}.", self.seed()));
        Chronicle {
            chapters,
            his_roll: if is_over { self.roll_of(side.other()) } else { Vec::new() },
            notes: undone.chain(seed).collect(),
        }
    }

    fn chapter_title(&self, turn: u16) -> String {
        let Some(before) = turn.checked_sub(1) else { return "The eve of the campaign".into() };
        let link = self.known().0.links.get(usize::from(before));
        link.map_or(format!("Turn {turn}"), |(link, _)| self.terms.campaign.links[*link].title.clone())
    }
}
