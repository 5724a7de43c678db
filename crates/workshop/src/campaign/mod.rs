//! A campaign of the player's own: its forms, and drawing on its map.

mod drawing;
mod forms;

use galloper_model::{Side, Warfare};
use galloper_readers::ArmyList;
use galloper_scenarios::campaign::{Campaign, ListedColumn};

use crate::document::parsed;
use crate::{Kind, Refusal, Work};

pub use drawing::Pen;
pub(crate) use forms::layout;

impl Work {
    /// It may not yet be fit to play: see [`lacks`](Self::lacks).
    pub fn campaign(&self) -> Result<Campaign, Refusal> {
        Ok(Campaign::read_unfinished(self.text())?)
    }

    pub fn of_campaign(campaign: &Campaign) -> Result<Self, Refusal> {
        Ok(Self::checked(Kind::Campaign, campaign.text())?)
    }

    /// A campaign with its own copy of a period.
    pub(crate) fn campaign_in(&self, period: &Warfare) -> Result<Self, Refusal> {
        let mut campaign = self.campaign()?;
        campaign.own_period = Some(period.clone());
        enlist_again(&mut campaign);
        self.with_campaign(&campaign)
    }

    /// A campaign in which a side has one column for each command of an army list. They start where the old ones did.
    pub(crate) fn campaign_with(&self, side: Side, list: &ArmyList) -> Result<Self, Refusal> {
        let mut campaign = self.campaign()?;
        let army = campaign.side_mut(side);
        let mut starts = std::mem::take(&mut army.columns).into_iter().map(|column| column.at).cycle();
        for command in &list.commands {
            let mut column = ListedColumn::default();
            column.name.clone_from(&command.name);
            column.commander = command.commander.clone().unwrap_or_default();
            column.rating = command.rating.unwrap_or_default();
            column.character = command.character.unwrap_or_default();
            column.at = starts.next().unwrap_or_default();
            column.units.clone_from(&command.units);
            army.columns.push(column);
        }
        if !list.name.is_empty() {
            army.name.clone_from(&list.name);
        }
        enlist_again(&mut campaign);
        self.with_campaign(&campaign)
    }

    fn with_campaign(&self, campaign: &Campaign) -> Result<Self, Refusal> {
        self.revised(&parsed(&campaign.text())?)
    }
}

/// Gives each unit of a campaign whose period has changed its type in the new one.
fn enlist_again(campaign: &mut Campaign) {
    let warfare = campaign.warfare().clone();
    let columns = campaign.blue.columns.iter_mut().chain(&mut campaign.red.columns);
    columns.flat_map(|column| &mut column.units).for_each(|unit| warfare.enlist(unit));
}
