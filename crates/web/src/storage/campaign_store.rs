//! Keeping a campaign together with its battles, which are games of their own.

use galloper_game::campaign::{CampaignGame, CampaignStep};
use galloper_game::{Imported, Saved, Stored};

use super::store::{Store, StoreError, free_name};

/// What any [`Store`] can do for a campaign.
pub trait CampaignStore: Store {
    /// The game of a campaign's next battle, with its id. If several have been begun, it is the last played.
    fn under_way(
        &self,
        campaign: &CampaignGame,
    ) -> impl Future<Output = Result<Option<(i64, Saved)>, StoreError>> + Send {
        async {
            let Some(title) = campaign.view().battle.map(|battle| battle.scenario.title) else { return Ok(None) };
            for listing in self.list().await?.iter().filter(|listing| listing.caption.title == title) {
                if let Some(game) = self.open(listing).await.ok().filter(|game| campaign.is_its_battle(game)) {
                    return Ok(Some((listing.id, game)));
                }
            }
            Ok(None)
        }
    }

    /// A backup of one game, which needn't open. A campaign's holds the battle that is under way too.
    fn export(&self, id: i64) -> impl Future<Output = Result<String, StoreError>> + Send {
        async move {
            let records = self.records(id).await?;
            let under_way = match CampaignGame::open(&records) {
                Ok(campaign) => self.under_way(&campaign).await?,
                Err(_) => None,
            };
            Ok(Stored::export(&records, under_way.map(|(_, game)| game).as_ref()))
        }
    }

    /// Keeps what a backup held, and gives its id. A campaign's battle comes with it, unless that is here just as it was.
    fn import(&self, name: &str, imported: &Imported) -> impl Future<Output = Result<i64, StoreError>> + Send {
        async move {
            let id = self.keep_any(name, &imported.stored).await?;
            if let (Stored::Campaign(campaign), Some(battle)) = (&imported.stored, &imported.under_way)
                && self.under_way(campaign).await?.is_none_or(|(_, here)| here.records() != battle.records())
            {
                self.keep(&free_name(&self.list().await?, name), battle).await?;
            }
            Ok(id)
        }
    }

    /// As [`take`](Store::take), for a campaign.
    fn take_in_campaign(
        &self,
        id: i64,
        mut campaign: CampaignGame,
        step: CampaignStep,
    ) -> impl Future<Output = Result<Stored, StoreError>> + Send {
        async move {
            let record = campaign.take(step);
            self.append(id, campaign.revision() - 1, &campaign.caption(), &record).await.map(|()| campaign.into())
        }
    }
}

impl<S: Store> CampaignStore for S {}
