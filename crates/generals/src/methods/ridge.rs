//! `ridge`: a plan, and reactions to yours. After Robert P. Newman, *The Zouave* IV/4 (1990).
//!
//! The reactions to a gap, a counter-attack and a chance are triggers in the pack, and need nothing from here.

use galloper_model::{Role, Sector, Stance};
use galloper_tables::Facts;

use super::deployment::{Deployment, by_arm, shares, take_screen};
use super::{Habits, Needs, Procedure};
use crate::allot::{apportion, deal};
use crate::council::{Council, Outcome};
use crate::measure::Measure;
use crate::mind::Focus;
use crate::{Decision, Moment};

pub(super) struct Ridge;

impl Procedure for Ridge {
    fn needs(&self) -> Needs {
        const SHARES: &[&str] = &["left", "centre", "right"];
        Needs {
            facts: &["first_to_deploy", "skirmisher_share", "reserve_share", "crest"],
            tables: &[
                "first-to-deploy",
                "skirmishers",
                "defence-deployment",
                "attack-deployment",
                "defence-orders",
                "attack-orders",
                "main-attack",
                "flank-attack",
                "frontal-attack",
                "general-attack",
            ],
            ids: &[("first-to-deploy", &["attacker", "defender"]), ("skirmishers", &["whole-front", "flanks"])],
            numbers: &[("defence-deployment", SHARES), ("attack-deployment", SHARES)],
        }
    }

    fn habits(&self, stance: Stance) -> Habits {
        Habits { may_advance: stance == Stance::Offensive, ..Habits::default() }
    }

    fn decide(&self, moment: &Moment, council: &mut Council<'_>) -> Outcome {
        match moment {
            Moment::Muster => settle_who_deploys_first(council),
            Moment::Orders => {
                if council.force.troops.is_empty() {
                    deploy(council)?;
                }
                give_orders(council)
            }
            Moment::Review => meet_new_attacks(council),
            // An attack that is reported afresh is a new one, even if he never saw the last one end.
            Moment::Report(key) => {
                council.mind.pressed.retain(|sector| Measure::Crest.key(*sector) != *key);
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

fn settle_who_deploys_first(council: &mut Council<'_>) -> Outcome {
    let first = match ["attacker", "defender"].into_iter().find(|side| council.is("first_to_deploy", side)) {
        Some(knows_little) => knows_little.into(),
        None => council.roll_one("first-to-deploy", &Focus::army(), &Facts::default())?.id,
    };
    if (first == "attacker") == (council.situation().stance() == Stance::Offensive) {
        council.decide(Decision::Tell("He deploys first. Set out his side as below, and then your own army.".into()));
        return deploy(council);
    }
    Ok(())
}

fn deploy(council: &mut Council<'_>) -> Outcome {
    let (situation, army, none) = (council.situation(), Focus::army(), Facts::default());
    let attacking = situation.stance() == Stance::Offensive;
    let mut units = by_arm(situation);
    let (skirmishing, reserved) = (council.number("skirmisher_share")?, council.number("reserve_share")?);
    let sizes = apportion(units.len(), &[skirmishing, reserved, 100 - skirmishing - reserved]);
    let skirmishers = take_screen(situation, &mut units, sizes[0]);
    let parts = deal(&units, &sizes[1..]);

    let mut deployment = Deployment::by_sectors(situation);
    let layout = council.roll_one(if attacking { "attack-deployment" } else { "defence-deployment" }, &army, &none)?;
    deployment.share_out(Role::Line, &layout, &parts[1]);
    // The main attack is wherever the line is strongest.
    let shares = shares(&layout);
    let strongest = Sector::ALL.into_iter().filter(|sector| Some(&shares[sector.index()]) == shares.iter().max());
    council.mind.main_attack = if attacking { strongest.collect() } else { Vec::new() };
    deployment.spread(Role::Reserve, if attacking { &council.mind.main_attack } else { &[Sector::Centre] }, &parts[0]);
    let screened: &[Sector] = match council.roll_one("skirmishers", &army, &none)?.id.as_str() {
        "flanks" => &[Sector::Left, Sector::Right],
        // Too few to go round, they start from the middle.
        _ => &[Sector::Centre, Sector::Left, Sector::Right],
    };
    deployment.spread(Role::Screen, screened, &skirmishers);
    deployment.finish(council);
    council.carry_out(&layout, &army)
}

fn give_orders(council: &mut Council<'_>) -> Outcome {
    let none = Facts::default();
    if council.situation().stance() == Stance::Offensive {
        let main_attack = Focus::sectors(council.mind.main_attack.clone());
        council.consult("main-attack", &main_attack, &none)?;
        council.consult("attack-orders", &main_attack, &none)?;
    } else {
        council.consult("defence-orders", &Focus::army(), &none)?;
        council.mind.conduct = council.force.troops.iter().find(|it| it.role == Role::Line).map(|it| it.order.conduct);
    }
    Ok(())
}

/// Rolls once for each new attack that reaches the crest, and not for each turn that it lasts.
fn meet_new_attacks(council: &mut Council<'_>) -> Outcome {
    let situation = council.situation();
    let pressed: Vec<Sector> = Sector::ALL.into_iter().filter(|it| situation.count(Measure::Crest, *it) > 0).collect();
    let before = std::mem::replace(&mut council.mind.pressed, pressed.clone());
    if pressed.iter().all(|sector| before.contains(sector)) {
        return Ok(());
    }
    let table = match pressed.as_slice() {
        [Sector::Centre] => "frontal-attack",
        [_] => "flank-attack",
        _ => "general-attack",
    };
    let mut focus = Focus::sectors(pressed);
    let reaction = council.roll_one(table, &focus, &Facts::default())?;
    if reaction.number("parts") == 1 {
        focus.sectors = vec![council.pick("The part of your attack that he strikes", &focus.sectors)?];
    }
    council.carry_out(&reaction, &focus)
}
