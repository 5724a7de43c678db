//! The names by which a link picks a campaign, or the battle that one has waiting.

use axum::http::StatusCode;
use galloper_scenarios::campaign::Campaign;
use galloper_workshop::Kind;

use super::site::Site;
use super::store::Store;
use crate::shell::trouble::Trouble;

/// What begins the name of a campaign's next battle, among the names of scenarios. The rest is the campaign's id.
const NEXT_BATTLE: &str = "campaign-";

pub(crate) fn battle_name(campaign: i64) -> String {
    format!("{NEXT_BATTLE}{campaign}")
}

/// The reverse.
pub(crate) fn campaign_of(name: &str) -> Option<i64> {
    name.strip_prefix(NEXT_BATTLE)?.parse().ok()
}

impl<S: Store> Site<S> {
    /// A shipped or generated campaign, or one from the workshop that is fit to play.
    pub(crate) async fn campaign(&self, name: &str) -> Result<Campaign, Trouble> {
        if let Some(work) = self.fit_to_play(name, Kind::Campaign).await? {
            return work.campaign().map_err(Trouble::refused);
        }
        if let ["map", period, seed] = name.split(':').collect::<Vec<_>>()[..]
            && let (Some(own), Ok(seed)) = (self.own_period(period).await?, seed.parse())
        {
            return Ok(Campaign::generated_map(Default::default(), Some(own), seed));
        }
        Campaign::named(name).ok_or_else(|| Trouble::not_found("campaign"))
    }

    /// The text of a campaign's next battle and the seed for its game, if this is the name of one.
    pub(crate) async fn next_battle(&self, name: &str) -> Result<Option<(String, u64)>, Trouble> {
        let Some(id) = campaign_of(name) else { return Ok(None) };
        match self.open_campaign(id).await?.battle() {
            Some((text, seed)) => Ok(Some((text.into(), seed))),
            None => Err(Trouble(StatusCode::CONFLICT, "That campaign has no battle waiting to be fought.".into())),
        }
    }

    /// For a new game of the scenario with this name.
    pub(crate) async fn seed_for(&self, name: &str) -> Result<u64, Trouble> {
        Ok(self.next_battle(name).await?.map_or_else(self.seed, |(_, seed)| seed))
    }
}
