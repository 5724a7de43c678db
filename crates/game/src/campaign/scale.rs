//! Fitting two armies to the player's collection. Both shrink in the same proportion, and a unit on the table then
//! stands for several.

use std::collections::BTreeMap;

use galloper_model::{Arm, Side, Unit, Warfare};
use galloper_scenarios::Collection;

use super::army::Army;
use super::terms::Terms;

/// A unit on the table.
pub(super) struct Stand {
    /// It has the name of the first that it stands for.
    pub unit: Unit,
    /// Their positions in their army.
    pub regiments: Vec<usize>,
}

/// How many units of each troop type the player has for one side.
type Stock = BTreeMap<String, usize>;

/// From the units of each of blue's columns and red's. Each side's first unit is the first of its first stand.
pub(super) fn scaled(terms: &Terms, armies: &[Army; 2], columns: [Vec<Vec<usize>>; 2]) -> [Vec<Stand>; 2] {
    let counts = columns.each_ref().map(|columns| columns.iter().map(Vec::len).sum::<usize>());
    let stocks = Side::BOTH.map(|side| stock(terms, side));
    let room =
        stocks.each_ref().map(|it| it.as_ref().map_or(usize::MAX, |it| it.values().sum()).min(terms.settings.units));
    let tighter = usize::from(room[1] * counts[0] < room[0] * counts[1]);
    let (kept, of) = (room[tighter].min(counts[tighter]), counts[tighter]);
    [0, 1].map(|side| {
        let army = &armies[side];
        let by_arm = |units: &Vec<usize>| -> Vec<usize> {
            Arm::ALL
                .iter()
                .flat_map(|arm| units.iter().copied().filter(move |it| army.regiments[*it].unit.arm == *arm))
                .collect()
        };
        let units: Vec<usize> = columns[side].iter().flat_map(by_arm).collect();
        let stands = ((counts[side] * kept + of / 2) / of).clamp(1, room[side]);
        let group = |nth: usize| stand(army, &units[nth * units.len() / stands..(nth + 1) * units.len() / stands]);
        let mut stands: Vec<Stand> = (0..stands).map(group).collect();
        if let Some(stock) = stocks[side].clone() {
            make_do(terms.campaign.warfare(), stock, &mut stands);
        }
        stands
    })
}

/// With none, the player has plenty.
fn stock(terms: &Terms, side: Side) -> Option<Stock> {
    let warfare = terms.campaign.warfare();
    let owned = terms.collection.as_ref()?.periods.get(&Collection::heading(warfare, terms.campaign.period))?.of(side);
    let mut stock = Stock::new();
    for kind in warfare.troops.iter().filter(|kind| kind.arm != Arm::Train) {
        stock.extend(
            owned
                .get(&kind.id)
                .filter(|count| **count > 0)
                .map(|count| (kind.id.clone(), terms.settings.units.min(*count))),
        );
    }
    Some(stock).filter(|stock| !stock.is_empty())
}

/// It is as good as the middling one of its units.
fn stand(army: &Army, regiments: &[usize]) -> Stand {
    let mut unit = army.regiments[regiments[0]].as_it_fights();
    let qualities: i32 = regiments.iter().map(|nth| i32::from(army.regiments[*nth].as_it_fights().quality)).sum();
    unit.quality = ((2 * qualities + qualities.signum() * regiments.len() as i32) / (2 * regiments.len() as i32)) as i8;
    Stand { unit, regiments: regiments.into() }
}

/// Each stand keeps its type while there are such figures in the box. The rest then take the nearest that are left.
fn make_do(warfare: &Warfare, mut stock: Stock, stands: &mut [Stand]) {
    let mut take = |id: &str| stock.get_mut(id).filter(|left| **left > 0).map(|left| *left -= 1).is_some();
    let wanting: Vec<&mut Stand> = stands.iter_mut().filter(|stand| !take(&warfare.type_of(&stand.unit).id)).collect();
    for Stand { unit, .. } in wanting {
        let likeness = |arm: Arm| u8::from(arm == unit.arm) + u8::from(arm.branch() == unit.arm.branch());
        let mut nearest_first =
            (0..=2).rev().flat_map(|it| warfare.troops.iter().filter(move |kind| likeness(kind.arm) == it));
        if let Some(kind) = nearest_first.find(|kind| take(&kind.id)) {
            unit.kind = Some(kind.id.clone());
            unit.arm = kind.arm;
        }
    }
}
