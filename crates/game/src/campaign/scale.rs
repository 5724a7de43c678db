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

/// From the units of each of blue's forces and red's. A force is those who come to the field together.
pub(super) fn scaled(terms: &Terms, armies: &[Army; 2], forces: [Vec<Vec<usize>>; 2]) -> [Vec<Stand>; 2] {
    let counts = forces.each_ref().map(|forces| forces.iter().map(Vec::len).sum::<usize>());
    let stocks = Side::BOTH.map(|side| stock(terms, side));
    let room =
        stocks.each_ref().map(|it| it.as_ref().map_or(usize::MAX, |it| it.values().sum()).min(terms.settings.units));
    let tighter = usize::from(room[1] * counts[0] < room[0] * counts[1]);
    let (kept, of) = (room[tighter].min(counts[tighter]), counts[tighter]);
    [0, 1].map(|side| {
        let (army, mut forces) = (&armies[side], forces[side].clone());
        // With more forces than figures, the last are reckoned in with the first.
        let extra = forces.split_off(room[side].min(forces.len())).concat();
        forces[0].extend(extra);
        let shares = shared(&forces, ((counts[side] * kept + of / 2) / of).clamp(forces.len(), room[side]), 1);
        let groups = forces.iter().zip(shares).flat_map(|(force, share)| grouped(army, force, share));
        let mut stands: Vec<Stand> = groups.map(|group| stand(army, &group)).collect();
        if let Some(stock) = stocks[side].clone() {
            make_do(terms.campaign.warfare(), stock, &mut stands);
        }
        stands
    })
}

/// Shares some stands among bodies of units by their size. Each has at least the `least`.
fn shared(bodies: &[Vec<usize>], stands: usize, least: usize) -> Vec<usize> {
    let mut shares = vec![least; bodies.len()];
    for _ in least * bodies.len()..stands {
        let claim = |nth: &usize| 1000 * bodies[*nth].len() / (2 * shares[*nth] + 1);
        let next = (0..bodies.len()).rev().filter(|nth| shares[*nth] < bodies[*nth].len()).max_by_key(claim);
        next.into_iter().for_each(|nth| shares[nth] += 1);
    }
    shares
}

/// A force as so many stands, each of one arm. An arm that is too small for a stand goes with the weakest that there is.
fn grouped(army: &Army, force: &[usize], stands: usize) -> Vec<Vec<usize>> {
    let of_arm = |arm: Arm| force.iter().copied().filter(|it| army.regiments[*it].unit.arm == arm).collect();
    let arms: [Vec<usize>; _] = Arm::ALL.map(of_arm);
    let (mut groups, mut left_over) = (Vec::<Vec<usize>>::new(), Vec::new());
    for (units, share) in arms.iter().zip(shared(&arms, stands, 0)) {
        groups.extend((0..share).map(|nth| units[nth * units.len() / share..(nth + 1) * units.len() / share].into()));
        left_over.extend(units.iter().filter(|_| share == 0));
    }
    for unit in left_over {
        groups.iter_mut().min_by_key(|group| group.len()).into_iter().for_each(|group| group.push(unit));
    }
    groups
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

/// It is as good as the middling one of its units, and has all their men.
fn stand(army: &Army, regiments: &[usize]) -> Stand {
    let mut unit = army.regiments[regiments[0]].as_it_fights();
    let qualities: i32 = regiments.iter().map(|nth| i32::from(army.regiments[*nth].as_it_fights().quality)).sum();
    unit.quality = ((2 * qualities + qualities.signum() * regiments.len() as i32) / (2 * regiments.len() as i32)) as i8;
    unit.strength = regiments.iter().fold(0, |sum, nth| army.regiments[*nth].unit.strength.saturating_add(sum));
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
