//! What is fixed for a whole campaign.

use galloper_field::Luck;
use galloper_generals::Leader;
use galloper_model::Side;
use galloper_scenarios::campaign::Campaign;
use galloper_scenarios::{Collection, Request};
use galloper_source::unknown;
use serde::{Deserialize, Serialize};

use super::board::MarchOrder;
use super::network::{Network, TownId};
use crate::prompt::Stop;

/// How the player has chosen to play. A chain heeds only the side and the size. The rules are all house rules.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Settings {
    /// The player's.
    pub side: Side,
    /// Who marches against them: one of the thinker's levels, `rush` or `random`.
    pub general: String,
    /// The most units that a side has in one battle. Larger armies are scaled down.
    pub units: usize,
    pub supply: bool,
    pub forced_marches: bool,
    pub reinforcements: bool,
    pub couriers: bool,
    pub rumours: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            side: Side::Blue,
            general: "thinker:quick".into(),
            units: 12,
            supply: true,
            forced_marches: true,
            reinforcements: true,
            couriers: true,
            rumours: true,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Terms {
    pub campaign: Campaign,
    pub network: Network,
    pub settings: Settings,
    pub collection: Option<Collection>,
}

/// What a campaign's dice are for. Their order is part of what a seed means.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Armies,
    Ground,
    Strategy,
    Marches,
    Scouts,
    Rumours,
    Battle,
    Stragglers,
    Commanders,
}

impl Purpose {
    /// They depend on nothing that the player does, so an undo meets the same ones.
    pub(super) fn dice(self, seed: u64, turn: u16) -> Luck {
        Luck::new(seed).of(self as u64).of(turn.into())
    }
}

impl Terms {
    /// From the text of a campaign's file.
    pub(super) fn read(campaign: &str, settings: Settings, collection: Option<Collection>) -> Result<Self, String> {
        let campaign = Campaign::read(campaign).map_err(|faults| faults.to_string())?;
        if !Request::UNITS.contains(&settings.units) {
            return Err("a battle's larger army has from 3 to 60 units".into());
        } else if Leader::built_in(&settings.general).is_none() {
            return Err(unknown("general", &settings.general, Leader::built_in_names().map(|name| -> &str { name })));
        }
        collection.iter().filter_map(|it| it.table).try_for_each(|table| Collection::check_table(table).map(drop))?;
        Ok(Self { network: Network::new(&campaign, settings.supply), campaign, settings, collection })
    }

    /// For a new campaign. A chain's armies are raised here.
    pub(super) fn drawn_up(
        mut campaign: Campaign,
        settings: Settings,
        collection: Option<Collection>,
        seed: u64,
    ) -> Result<Self, Stop> {
        if campaign.is_a_chain() {
            let raised =
                campaign.raise_armies(settings.units, collection.as_ref(), Purpose::Armies.dice(seed, 0).seed());
            raised.map_err(|lack| Stop::Refused(lack.to_string()))?;
        }
        Self::read(&campaign.text(), settings, collection).map_err(Stop::Refused)
    }

    pub(super) fn town(&self, town: TownId) -> &str {
        &self.campaign.towns[town.index()].name
    }

    pub(super) fn column(&self, side: Side, nth: usize) -> &str {
        &self.campaign.side(side).columns[nth].name
    }

    /// "march on Altdorf", for a column that is `at` some town.
    pub(super) fn order(&self, order: MarchOrder, at: TownId) -> String {
        match order {
            MarchOrder::Stand => format!("stand at {}", self.town(at)),
            MarchOrder::Screen => format!("screen at {}", self.town(at)),
            MarchOrder::March(to) => format!("march on {}", self.town(to)),
            MarchOrder::ForcedMarch(to) => format!("force the march on {}", self.town(to)),
        }
    }

    /// How many units a side has as the campaign begins.
    pub(super) fn first_strength(&self, side: Side) -> usize {
        self.campaign.side(side).columns.iter().map(|column| column.units.len()).sum()
    }

    /// A map campaign's last turn.
    pub(super) fn turns(&self) -> u16 {
        self.campaign.turns.unwrap_or(0)
    }
}
