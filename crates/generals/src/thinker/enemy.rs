//! Supposing the enemy: where the troops that he can't see have got to, and what they all mean to do.

use galloper_field::{Battle, Block, Cell, Luck, Piece, Status};
use galloper_model::{
    Aim, Arm, CommandId, Commission, Order, Pace, PlaceId, Role, Stance, Standing, Start, Target, UnitId, Verb,
};

use super::Appreciation;
use super::appreciation::Known;
use super::designs::allot;
use super::drill::Drill;
use super::manner::Manner;

/// Troops within so many foot moves of each other are taken to act together, up to so many units.
const TOGETHER: i32 = 2;
const LARGEST_BODY: usize = 6;
/// An enemy with a mind of his own chooses among so many of the nearest objectives.
const CHOICES: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Intent {
    /// Everything goes for the nearest objective that it doesn't hold.
    Onslaught,
    /// Each body has an objective of its own choosing.
    Various,
    /// Whatever is by one of its own objectives stays there.
    Standing,
    /// Everything is on two objectives, and stays there if they are enough to win.
    Massed,
}

impl Intent {
    pub(super) const ALL: [Self; 4] = [Self::Onslaught, Self::Various, Self::Standing, Self::Massed];
}

/// One way that things may stand.
pub(super) struct Guess<'f> {
    /// Until he has deployed, it has none of his own troops.
    pub battle: Battle<'f>,
    /// How the enemy carries on.
    pub drill: Drill<'f>,
    pub intent: Intent,
    /// Those that the enemy is massing on.
    pub places: Vec<PlaceId>,
}

/// Enemy units that act together.
struct Body {
    command: CommandId,
    units: Vec<Known>,
    order: Order,
}

/// Brings the enemy into a battle that has only his own troops, as the `nth` of his guesses. The first is the obvious one.
pub(super) fn suppose<'f>(
    appreciation: &Appreciation<'_>,
    mut battle: Battle<'f>,
    is_watched: &impl Fn(Cell) -> bool,
    (nth, mut luck): (usize, Luck),
) -> Guess<'f> {
    let field = appreciation.field();
    let side = appreciation.side.other();
    let usual =
        if field.scenario().army(side).stance == Stance::Offensive { Intent::Onslaught } else { Intent::Standing };
    let favoured = field.scenario().army(side).favours;
    let various = if favoured.is_some() { Intent::Massed } else { Intent::Various };
    let intents = [usual, Intent::Massed, various, Intent::Standing, Intent::Massed, Intent::Onslaught];
    let intent = intents[nth % intents.len()];
    let is_favoured = |aim: &Aim| favoured == Some(field.scenario().sector_of(side, aim.at));
    battle.give_commission(side, Commission::draw(field.scenario(), side, luck.seed()));
    let drill = &Drill::new(&battle, side).fighting(manner(appreciation, nth));
    let (present, expected) = on_and_off_the_field(appreciation, battle.commission(side), luck);
    let mut bodies = bodies(appreciation, present);
    let aims = if intent == Intent::Massed {
        massed_on(&bodies, drill, battle.standing(), &is_favoured, &mut luck)
    } else {
        Vec::new()
    };
    let chosen = divided_between(&aims, &bodies, drill);
    for (nth, body) in bodies.iter_mut().enumerate() {
        let Known { unit, cell, .. } = body.units[0];
        let first = (unit, &battle.blocks(side)[unit.index()]);
        let aim = chosen[nth].filter(|_| first.1.arm != Arm::Train);
        let order =
            aim.map_or_else(|| order(intent, first, cell, drill, battle.standing(), &mut luck), |aim| aim.order());
        body.order = drill.refit(order, battle.standing());
        if aim.is_some() {
            deploy_forward(appreciation, body);
        }
        for known in body.units.iter().filter(|known| known.unseen_for.is_none()) {
            match &known.sighting {
                Some(sighting) => battle.add_as_seen(side, body.command, sighting),
                None => battle.add(Piece { side, unit: known.unit }, body.command, known.status, known.cell, |_| true),
            }
        }
    }
    let roster = field.scenario().army(side).roster();
    for body in &bodies {
        let goal = body.order.target.places().next().map(|place| field.footing(field.scenario().place(place).at, side));
        let tenths = if matches!(intent, Intent::Onslaught | Intent::Massed) { 9 } else { 3 + luck.below(7) as i32 };
        for (known, turns) in body.units.iter().filter_map(|known| Some((known, known.unseen_for?))) {
            let marched = i32::from(turns) * field.move_of(roster[known.unit.index()].arm) * tenths / 10;
            let route = goal.filter(|_| marched > 0).map(|goal| field.route(known.cell, goal, Pace::Full));
            let within = route.iter().flatten().take_while(|cell| cell.distance(known.cell) <= marched);
            let reached = within.filter(|cell| !is_watched(**cell)).last().unwrap_or(&known.cell);
            battle
                .add(Piece { side, unit: known.unit }, body.command, known.status, *reached, |cell| !is_watched(cell));
        }
    }
    let mut headquarters = battle.headquarters(side);
    for body in &bodies {
        let party = |_, block: &Block| block.command == body.command && block.is_on_the_field();
        drill.task(body.order, headquarters.own(), headquarters.standing(), party).give(&mut headquarters, party);
    }
    for known in bodies.iter().flat_map(|body| &body.units) {
        battle.restrain(Piece { side, unit: known.unit }, if known.is_hearsay { Role::Ambush } else { Role::Line });
    }
    for (listed, known) in expected {
        let command = CommandId((bodies.len() + listed).min(u8::MAX.into()) as u8);
        battle.expect(Piece { side, unit: known.unit }, command, known.cell);
    }
    let drill = if intent == Intent::Massed { drill.content() } else { *drill };
    Guess { battle, drill, intent, places: aims.iter().map(|aim| aim.place).collect() }
}

/// How the enemy fights in the `nth` guess. Open order can be seen, but a line may mean either to charge or to fire.
fn manner(appreciation: &Appreciation<'_>, nth: usize) -> Manner {
    let seen = || appreciation.enemies.iter().filter_map(|known| known.sighting);
    let is_open = match seen().count() {
        0 => nth % 5 == 4,
        all => 2 * seen().filter(|it| it.is_in_open_order).count() > all,
    };
    match appreciation.is_on_the_map {
        true if is_open => Manner::Skirmish,
        true if nth % 5 == 2 => Manner::Firefight,
        _ => Manner::Assault,
    }
}

/// Any of a body's units that he has never seen are taken to have started as near to its goal as they could.
fn deploy_forward(appreciation: &Appreciation<'_>, body: &mut Body) {
    let field = appreciation.field();
    let side = appreciation.side.other();
    let is_free =
        |known: &Known| field.scenario().army(side).command_of(known.unit).is_some_and(|(_, it)| !it.is_fixed());
    for known in body.units.iter_mut().filter(|known| known.is_hearsay && is_free(known)) {
        known.cell = field.footing(appreciation.start(side, field.point(known.cell), body.order), side);
    }
}

fn is_seen(body: &&Body) -> bool {
    !body.units[0].is_hearsay && body.units[0].status != Status::Destroyed
}

/// Two aims that the enemy may be massing on. They are likelier the nearer they are to the troops that he has seen.
/// Any that are on a wing which the enemy is known to favour come first.
fn massed_on(
    bodies: &[Body],
    drill: &Drill<'_>,
    standing: Standing<'_>,
    is_favoured: &dyn Fn(&Aim) -> bool,
    luck: &mut Luck,
) -> Vec<Aim> {
    let march = |aim: &Aim| -> i32 {
        bodies
            .iter()
            .filter(is_seen)
            .filter_map(|body| Some(drill.way(body.units[0].cell, aim)? * body.units.len() as i32))
            .sum()
    };
    let mut aims: Vec<Aim> = drill.mission.aims(standing).collect();
    aims.sort_by_cached_key(|aim| {
        (!is_favoured(aim), -aim.points, i64::from(1 + march(aim)) * (100 + luck.below(50) as i64))
    });
    aims.truncate(2);
    aims
}

/// Troops that he has seen go for the nearest of some aims. The rest are shared out evenly.
fn divided_between(aims: &[Aim], bodies: &[Body], drill: &Drill<'_>) -> Vec<Option<Aim>> {
    let troops: Vec<_> = bodies.iter().map(|body| (body.units[0].cell, body.units.len())).collect();
    let nearest =
        |body: &Body| aims.iter().copied().min_by_key(|aim| drill.way(body.units[0].cell, aim).unwrap_or(i32::MAX));
    let shares = bodies.iter().zip(allot(drill, &troops, aims));
    shares.map(|(body, share)| if is_seen(&body) { nearest(body) } else { share }).collect()
}

/// The enemy's units, with those that he has never seen where a commission would have them. Those that are still to
/// come are apart, each with the position of its listed command.
fn on_and_off_the_field(
    appreciation: &Appreciation<'_>,
    commission: &Commission,
    luck: Luck,
) -> (Vec<Known>, Vec<(usize, Known)>) {
    let field = appreciation.field();
    let scenario = field.scenario();
    let side = appreciation.side.other();
    let standing = appreciation.own.standing();
    let played = standing.played();
    let mut present = Vec::new();
    let mut expected = Vec::new();
    for &known in &appreciation.enemies {
        let listed = scenario.army(side).command_of(known.unit).filter(|(_, it)| known.is_hearsay && it.is_fixed());
        let Some((nth, command)) = listed else {
            present.push(known);
            continue;
        };
        let set_off = match (&command.arrives, command.starts) {
            (Some(arrival), _) => {
                let mut dice = luck.of(nth as u64);
                let due = arrival.first_turn(scenario, side, standing).unwrap_or(u16::MAX);
                (due..=played).find(|_| arrival.roll.is_none_or(|need| dice.below(6) + 1 >= need.into()))
            }
            (_, Some(Start::Ambush)) => Some(played + 1),
            (_, Some(Start::Unready)) if !standing.is_alarmed(side) => Some(played + 1),
            _ => Some(1),
        };
        let cell = field.footing(commission.start(scenario, side, nth), side);
        match set_off {
            Some(turn) => present.push(Known { cell, unseen_for: Some(played + 1 - turn), ..known }),
            None => expected.push((nth, Known { cell, ..known })),
        }
    }
    (present, expected)
}

/// He can't know the enemy's commands, so he goes by who stands with whom.
fn bodies(appreciation: &Appreciation<'_>, mut enemies: Vec<Known>) -> Vec<Body> {
    let is_escorted =
        |known: &Known| appreciation.own.blocks(appreciation.side.other())[known.unit.index()].arm == Arm::Train;
    let near = TOGETHER * appreciation.field().foot_move();
    let mut bodies = Vec::<Body>::new();

    enemies.sort_by_key(|known| (known.status == Status::Destroyed, known.unseen_for));
    for known in enemies {
        let is_full = bodies.len() > usize::from(u8::MAX);
        let command = CommandId(bodies.len() as u8);
        let joins = |body: &&mut Body| {
            body.units.len() < LARGEST_BODY
                && body.units[0].cell.distance(known.cell) <= near
                && is_escorted(&body.units[0]) == is_escorted(&known)
        };
        match bodies.iter_mut().find(|body| is_full || known.status == Status::Destroyed || joins(body)) {
            Some(body) => body.units.push(known),
            None => bodies.push(Body { command, units: vec![known], order: Order::new(Verb::Hold, Target::Here) }),
        }
    }
    bodies
}

fn order(
    intent: Intent,
    first: (UnitId, &Block),
    from: Cell,
    drill: &Drill<'_>,
    standing: Standing<'_>,
    luck: &mut Luck,
) -> Order {
    let chosen = match intent {
        _ if first.1.arm == Arm::Train => None,
        Intent::Onslaught | Intent::Massed => None,
        Intent::Standing => drill.mission.to_keep(standing).find(|aim| drill.is_by(from, drill.cell_of(aim))),
        Intent::Various => {
            let nearest = drill.by_distance(from, standing);
            let choice = nearest.get(luck.below(CHOICES.min(nearest.len())));
            choice.map(|(_, aim)| *aim)
        }
    };
    chosen.map_or_else(|| drill.onward(first, from, standing, std::iter::empty()), |aim| aim.order())
}
