//! The general's couriers. His queues are always sealed, and so is who supports whom until troops in view act on it.

use galloper_field::{Fate, Message, Presence, Range, Staff};
use galloper_model::{CommandId, Directive, Force, Point, Sector, State};
use serde::{Deserialize, Serialize};

use super::packet::Packet;
use super::{Muster, ride};
use crate::terms::Terms;
use crate::umpire::{Outcome, Umpire};
use crate::{Detail, Dispatch, Tone};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct GeneralsPost {
    pub staff: Staff<Packet>,
    /// What he has decided, and will send when his chit is drawn. Oldest first, and one for a command at most.
    outbox: Vec<(CommandId, Packet)>,
}

/// What the player knows of his staff.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Glimpse {
    /// As reported. Any other command is near.
    ranges: Vec<(CommandId, Range)>,
    pub leader_is_lost: bool,
    /// The commands that have been seen to support another. One that is hidden keeps a chit, which does nothing.
    pub following: Vec<CommandId>,
}

impl GeneralsPost {
    pub(super) fn new(staff: Staff<Packet>) -> Self {
        Self { staff, outbox: Vec::new() }
    }

    pub(crate) fn fits(&self, commands: usize, places: usize) -> bool {
        let fits = |packet: &Packet| {
            let named = |it: &Directive| {
                [it.command].into_iter().chain(it.joins).chain(packet.supports).all(|id| id.index() < commands)
            };
            packet.directives.iter().all(|it| named(it) && it.order.target.fits(commands, places))
        };
        // It is formed at the muster, which may be before he deploys.
        commands == 0 && self.outbox.is_empty()
            || self.staff.commands().count() == commands
                && self.staff.fits(fits)
                && self.outbox.iter().all(|(to, it)| to.index() < commands && fits(it))
    }

    /// The commands that haven't been activated this turn, and could be as this chit is drawn.
    pub(crate) fn yet_to_be_activated(&self, drawn: CommandId) -> Vec<CommandId> {
        self.staff.commands().filter(|it| self.staff.is_due(drawn) && !self.staff.post(*it).has_rolled()).collect()
    }

    /// His army as he means it to be: under the orders last sent and, if they are `decided` enough, those still to be.
    pub(crate) fn intended(&self, force: &Force, decided: bool) -> Force {
        let mut intended = force.clone();
        let sent = self.staff.commands().map(|command| self.staff.post(command)).flat_map(|post| {
            let support = post.obeying().filter(|packet| packet.supports.is_some());
            support.into_iter().chain(post.awaiting()).chain(post.queue().iter().map(|sent| &sent.order))
        });
        for packet in sent.chain(self.outbox.iter().filter(|_| decided).map(|(_, packet)| packet)) {
            packet.opened(force).iter().for_each(|directive| intended.obey(directive));
        }
        intended
    }
}

impl Glimpse {
    pub(super) fn range(&self, command: CommandId) -> Range {
        self.ranges.iter().find(|(whose, _)| *whose == command).map(|(_, range)| *range).unwrap_or_default()
    }

    pub(super) fn amend(&mut self, report: Muster) {
        match report {
            Muster::Range(_, command, range) => {
                self.ranges.retain(|(whose, _)| *whose != command);
                self.ranges.push((command, range));
            }
            Muster::LeaderLost(_, lost) => self.leader_is_lost = lost,
            _ => {}
        }
    }
}

impl Terms {
    /// House rule: it stands unpacked at the middle of his table edge.
    pub(crate) fn his_baggage(&self) -> Option<Point> {
        let (scenario, his) = (&self.scenario, self.his());
        (self.settings.baggage && self.has_couriers(his) && !self.player_leads(his))
            .then(|| scenario.ahead(his, scenario.edge(his, Sector::Centre), 0))
    }
}

impl Umpire<'_> {
    /// Has the player put down his army commander, and says how his couriers show on the table.
    pub(crate) fn set_out_his_staff(&mut self) {
        let (terms, scenario, his) = (self.terms, &self.terms.scenario, self.terms.his());
        if terms.has_couriers(his) {
            let text = format!("Put him {}.", terms.spot(scenario.ahead(his, scenario.post(his, Sector::Centre), -2)));
            let details = [
                Some(Detail::new(
                    "Markers",
                    "Every number on the map is an objective marker. Any of them may be his, or a decoy.",
                )),
                Some(Detail::new(
                    "Range",
                    "Keep each command's range from him up to date on the turn board. Hidden ones count as near.",
                )),
                Some(Detail::new(
                    "Attacks",
                    "Units of two of his commands attack the same defender only if one supports the other.",
                )),
                terms
                    .his_baggage()
                    .map(|_| Detail::new("Baggage", "Put it, unpacked, at the middle of his table edge.")),
            ];
            self.tell(Dispatch::new(Tone::Place, &terms.leader(his), text).with(details.into_iter().flatten()));
        }
    }

    /// Gives effect to one of the general's orders: at once, or else by way of his couriers.
    pub(crate) fn issue(&mut self, directive: Directive) {
        let (force, by_courier) = (&self.sealed.force, self.terms.has_couriers(self.terms.his()));
        let arriving =
            directive.units.iter().filter_map(|unit| force.troop(*unit)).any(|troop| troop.role.is_waiting());
        let (to, supports) = (directive.command, directive.order.supports().filter(|_| by_courier));
        let Some(post) = self.sealed.post.as_mut().filter(|_| !arriving && !directive.at_once) else {
            return self.obey(&directive);
        };
        if self.known.turn == 0 {
            // An opening order that would close a loop of support is still marched on, but links nothing.
            _ = post.staff.give(to, Packet { directives: vec![directive.clone()], supports });
            return self.obey(&directive);
        }
        let place = post.outbox.iter().position(|(whose, _)| *whose == to).unwrap_or(post.outbox.len());
        if place == post.outbox.len() {
            post.outbox.push((to, Packet { directives: Vec::new(), supports }));
        }
        let packet = &mut post.outbox[place].1;
        packet.directives.iter_mut().for_each(|older| older.units.retain(|unit| !directive.units.contains(unit)));
        packet.directives.retain(|older| !older.units.is_empty());
        packet.directives.push(directive);
        packet.supports = packet.directives.iter().find_map(|it| it.order.supports()).filter(|_| by_courier);
    }

    /// An order that needs no courier, and ends any support: the player's overruling, or a commander's own idea.
    pub(crate) fn obey_out_of_hand(&mut self, directive: &Directive) {
        self.obey(directive);
        if let Some(post) = &mut self.sealed.post {
            _ = post.staff.give(directive.command, Packet { directives: Vec::new(), supports: None });
            self.return_chits(&[directive.command]);
        }
    }

    pub(crate) fn begin_his_turn(&mut self) {
        self.sealed.post.iter_mut().for_each(|post| post.staff.begin_turn());
    }

    /// Tells his staff what has been reported of ranges and losses.
    pub(crate) fn brief_his_staff(&mut self) {
        let Some(post) = &mut self.sealed.post else { return };
        let (force, mut freed, mut changed) = (&self.sealed.force, Vec::new(), Vec::new());
        post.staff.lose_leader(self.known.glimpse.leader_is_lost);
        for command in post.staff.commands() {
            post.staff.set_range(command, self.known.glimpse.range(command));
            let destroyed = self.known.commands[command.index()].gone && force.state(command) == State::Gone;
            if destroyed != (post.staff.post(command).presence() == Presence::Destroyed) {
                freed.extend(
                    post.staff.set_presence(command, if destroyed { Presence::Destroyed } else { Presence::Present }),
                );
                changed.push(command);
            }
        }
        freed.iter().for_each(|supporter| self.halt(*supporter));
        self.return_chits(&[freed, changed].concat());
    }

    /// His chit is drawn, and he sends what he can. The player is told the same whatever that is.
    pub(crate) fn send_his_orders(&mut self) {
        let Some(post) = self.sealed.post.as_mut().filter(|_| self.terms.has_couriers(self.terms.his())) else {
            return;
        };
        post.staff.draw_leader();
        let mut sent = Vec::new();
        while post.staff.allowance() > 0 && !post.outbox.is_empty() {
            let (to, packet) = post.outbox.remove(0);
            sent.extend(post.staff.send(to, packet.clone()).map(|()| packet.directives));
        }
        post.staff.close_the_desk();
        let sent: Vec<String> =
            sent.iter().flatten().map(|it| format!("Sent by courier. {}", self.in_plain_words(it))).collect();
        self.minutes.secrets.extend(sent);
        let text = "He may have sent orders. Move him towards the fighting, if there is any, but keep him behind his own troops.";
        self.tell(Dispatch::new(Tone::Routine, &self.terms.leader(self.terms.his()), text));
    }

    /// Draws one of his commands' chits, rolls for its couriers, and gives the commands that act.
    pub(crate) fn receive_his_orders(&mut self, command: CommandId) -> Outcome<Vec<CommandId>> {
        let (terms, his, force) = (self.terms, self.terms.his(), &self.sealed.force);
        let Some(post) = &mut self.sealed.post else { return Ok(vec![command]) };
        if !terms.has_couriers(his) {
            post.outbox.drain(..).for_each(|(to, packet)| post.staff.post_directly(to, packet));
        }
        let (name, before) = (|command: CommandId| force.commands[command.index()].clone(), post.staff.clone());
        let mut clerk = terms.couriers.clerk(&mut self.hand, false, &mut self.minutes.working);
        let activation = post.staff.draw(command, |ride| {
            let mut wrong = ride::bystanders(&before, ride.to, ride.order).into_iter();
            let astray = || wrong.find_map(|wrong| Some((wrong, ride.order.misdelivered(wrong, force)?)));
            terms.ride(his, (&name(ride.to), ""), &ride, &mut clerk, astray)
        })?;
        let fates = activation
            .receipts
            .iter()
            .map(|(to, _, fate)| format!("An order to {} {}.", name(*to), ride::in_words(*fate, name)));
        self.minutes.secrets.extend(fates);
        for (to, sent, fate) in &activation.receipts {
            match fate {
                Fate::Obeyed => sent.order.opened(&self.sealed.force).iter().for_each(|directive| self.obey(directive)),
                Fate::Releases => self.halt(*to),
                _ => {}
            }
        }
        activation.acting.iter().for_each(|actor| self.follow(*actor));
        Ok(activation.acting)
    }
}
