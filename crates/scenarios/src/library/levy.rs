//! Raising both armies: which troops each has, and how good they are.

use std::collections::BTreeMap;

use galloper_model::{Side, TroopType, Unit, Warfare};

use super::lots::Lots;
use super::situation::{Role, Troops};

/// A step in quality is reckoned to add this much to a unit's worth, in per cent.
const QUALITY_STEP: i64 = 20;
/// Troops who are slower than this are left behind by an army that has far to go. Foot march 7.
const KEEPS_UP: u8 = 6;
/// Troops are fast if they go half as far again as the period's usual ones.
const FAST: u32 = 150;
const MOST_WAGONS: usize = 8;

/// One unit that has been raised.
#[derive(Clone, Copy)]
pub(super) struct Recruit<'a> {
    pub kind: &'a TroopType,
    pub quality: i8,
    /// A unit that a campaign has brought keeps its name and its strength. Any other is numbered.
    pub veteran: Option<&'a Unit>,
}

/// All that one army could call on.
pub(super) struct Levy<'a> {
    /// In the order that they would be called, so that a larger army begins as a smaller one.
    pub types: Vec<&'a TroopType>,
    /// How many wagons it escorts, or people.
    pub escorted: usize,
    strength: i64,
}

impl<'a> Levy<'a> {
    /// For a battle whose larger army has so many `units`. `owned` is how many the player has of each type, unless
    /// they have everything.
    pub(super) fn new(
        warfare: &'a Warfare,
        role: &Role,
        units: usize,
        owned: Option<&BTreeMap<String, usize>>,
        mut lots: Lots,
    ) -> Self {
        let stock = |id: &str| owned.map_or(usize::MAX, |owned| owned.get(id).copied().unwrap_or(0));
        let usual_move = warfare.troops.iter().max_by_key(|kind| kind.usual).map_or(0, |kind| u32::from(kind.moves));
        let weight = |kind: &TroopType| {
            let usual = if owned.is_some() { stock(&kind.id).min(u8::MAX.into()) as u32 } else { kind.usual.into() };
            let whim = lots.between(50, 150) as u32;
            match kind.moves {
                moves if role.mobile && moves < KEEPS_UP => usual,
                moves if role.swift && 100 * u32::from(moves) >= FAST * usual_move => 3 * usual * whim,
                _ => usual * whim,
            }
        };
        let weights: Vec<u32> = warfare.troops.iter().map(weight).collect();
        let mut counts = vec![0; weights.len()];
        let next = |_| {
            // Each unit goes to the type that is furthest short of its share, by Sainte-Laguë's rule.
            let left =
                (0..weights.len()).filter(|nth| weights[*nth] > 0 && counts[*nth] < stock(&warfare.troops[*nth].id));
            let nth = left.rev().max_by_key(|nth| 1000 * weights[*nth] as usize / (2 * counts[*nth] + 1))?;
            counts[nth] += 1;
            Some(&warfare.troops[nth])
        };
        let wagons = (units / 3).clamp(1, MOST_WAGONS).min(stock("convoy"));
        let escorted = if role.has(Troops::Convoy) { wagons } else { role.has(Troops::Person).into() };
        Self {
            types: (0..units.saturating_sub(escorted)).filter_map(next).collect(),
            escorted,
            strength: role.strength,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.types.is_empty()
    }

    /// What its first so many units cost, in hundredths.
    fn cost(&self, units: usize) -> i64 {
        self.types[..units].iter().map(|kind| 100 * i64::from(kind.cost)).sum()
    }

    /// The units that come nearest to a cost. Veterans or raw troops make up the difference.
    fn worth(&self, cost: i64) -> Vec<Recruit<'a>> {
        let units = (1..=self.types.len()).min_by_key(|units| (self.cost(*units) - cost).abs()).unwrap_or(0);
        let mut recruits: Vec<Recruit<'a>> =
            self.types[..units].iter().map(|kind| Recruit { kind, quality: 0, veteran: None }).collect();
        let mut short = cost - self.cost(units);
        let step = short.signum();
        for nth in (0..units).cycle().take(2 * units) {
            let gain = QUALITY_STEP * i64::from(recruits[nth].kind.cost);
            if 2 * short * step > gain {
                recruits[nth].quality += step as i8;
                short -= step * gain;
            }
        }
        recruits
    }
}

/// Blue's units and red's. One army has all that it can call on, and the other is in proportion. Each point of `tilt`
/// makes blue one per cent the stronger.
pub(super) fn raise<'a>(levies: &[Levy<'a>; 2], tilt: i32) -> [Vec<Recruit<'a>>; 2] {
    let mut strengths = levies.each_ref().map(|levy| 10_000 * levy.strength);
    let favoured = if tilt > 0 { Side::Blue } else { Side::Red };
    (0..tilt.abs()).for_each(|_| strengths[favoured as usize] += strengths[favoured as usize] / 100);
    let full = levies.each_ref().map(|levy| levy.cost(levy.types.len()));
    let larger = usize::from(full[1] * strengths[0] < full[0] * strengths[1]);
    [0, 1].map(|side| levies[side].worth(full[larger] * strengths[side] / strengths[larger]))
}
