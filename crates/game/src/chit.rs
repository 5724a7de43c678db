//! The cup at the table: which chits a turn has, how many one tap draws, and what each does.

use galloper_field::{Chit, Cup};
use galloper_generals::Moment;
use galloper_model::CommandId;
use galloper_tables::{Dice, Die, Purpose};

use crate::settings::TurnOrder;
use crate::sighting::Telling;
use crate::state::Known;
use crate::terms::Terms;
use crate::umpire::{Outcome, Umpire};
use crate::words::letter;
use crate::{Dispatch, Tone};

impl Terms {
    /// Every chit of a turn. It is the same whatever is sealed.
    pub(crate) fn full_cup(&self, known: &Known) -> Cup {
        let his = self.his();
        let has_work = self.settings.command_points || (self.has_couriers(his) && !self.player_leads(his));
        let leader = (has_work && !known.glimpse.leader_is_lost).then_some(Chit::Leader(his));
        let commands = known.command_ids().filter(|command| !known.glimpse.following.contains(command));
        let own = known.armies.iter().flat_map(|army| army.chits(self));
        Cup::new(own.chain(leader).chain(commands.map(|command| Chit::Command(his, command))))
    }
}

impl Umpire<'_> {
    /// A tap draws one chit that gives the player something to do, and any others that cost them no work.
    pub(crate) fn draw_chits(&mut self, mut called: Option<Chit>) -> Outcome {
        let (mut moving, mut enough) = (Vec::new(), false);
        while let Some(chit) = self.draw(called.take())? {
            enough |= self.takes_a_tap(chit);
            let (Chit::Leader(side) | Chit::Command(side, _)) = chit;
            if self.terms.player_leads(side) {
                self.move_his_commands(&mut moving);
            }
            match (chit, self.terms.player_leads(side)) {
                (Chit::Leader(_), true) => {
                    self.draw_own_leader(side);
                    break;
                }
                (Chit::Command(_, command), true) => self.draw_own_command(side, command)?,
                (Chit::Leader(_), false) => self.draw_his_leader()?,
                (Chit::Command(_, command), false) => moving.extend(self.draw_his_command(command)?),
            }
            if enough && self.known.cup.chits().iter().any(|chit| self.takes_a_tap(*chit)) {
                break;
            }
        }
        self.move_his_commands(&mut moving);
        Ok(())
    }

    /// Keeps the cup true to whatever has changed in mid-turn on the player's order sheets.
    pub(crate) fn mind_own_chits(&mut self) {
        for army in &self.known.armies {
            for command in army.staff.commands() {
                if army.staff.is_due(command) {
                    self.known.cup.put(Chit::Command(army.side, command));
                } else {
                    self.known.cup.take(Chit::Command(army.side, command));
                }
            }
        }
    }

    fn takes_a_tap(&self, chit: Chit) -> bool {
        match (chit, self.terms.settings.turn_order) {
            (_, TurnOrder::RealChits) => true,
            (Chit::Leader(side), _) => self.terms.player_leads(side),
            (_, TurnOrder::Sides) => false,
            (Chit::Command(side, command), _) => {
                self.terms.player_leads(side) || !self.known.commands[command.index()].gone
            }
        }
    }

    /// A side at a time, the general's comes first, and each army's commander before its commands.
    fn draw(&mut self, called: Option<Chit>) -> Outcome<Option<Chit>> {
        let (terms, mut chits) = (self.terms, self.known.cup.chits().to_vec());
        let place = |chit: &Chit| match *chit {
            Chit::Leader(side) => (terms.player_leads(side), side == terms.his(), false),
            Chit::Command(side, _) => (terms.player_leads(side), side == terms.his(), true),
        };
        if let Some(first) = chits.iter().map(place).min().filter(|_| terms.settings.turn_order == TurnOrder::Sides) {
            chits.retain(|chit| place(chit) == first);
        }
        let chit = match called {
            Some(chit) => chit,
            None if chits.is_empty() => return Ok(None),
            None => {
                let purpose = Purpose { what: "cup", ..Purpose::default() };
                chits[self.hand.seeded.roll(Die::Plain(chits.len() as u32), &purpose)? as usize - 1]
            }
        };
        self.known.cup.take(chit);
        Ok(Some(chit))
    }

    fn draw_his_leader(&mut self) -> Outcome {
        self.send_his_orders();
        if self.terms.settings.command_points {
            self.consult(&Moment::Leader)?;
        }
        Ok(())
    }

    /// Gives the commands that are to move: this one and any that support it, or none if it waits for another.
    fn draw_his_command(&mut self, command: CommandId) -> Outcome<Vec<CommandId>> {
        // Each command has one activation a turn, whether on its own chit or with the command that it supports.
        let yet_to_come = self.sealed.post.as_ref().map(|post| post.yet_to_be_activated(command));
        if yet_to_come.as_ref().is_none_or(|commands| commands.contains(&command)) {
            self.consult(&Moment::Activation(command))?;
        }
        let acting = self.receive_his_orders(command)?;
        for supporter in yet_to_come.iter().flatten().filter(|it| **it != command && acting.contains(it)) {
            self.consult(&Moment::Activation(*supporter))?;
        }
        let unseen = self.known.in_view().all(|seen| seen != command);
        let words = match () {
            () if unseen && self.takes_a_tap(Chit::Command(self.terms.his(), command)) => Some("Nothing is seen."),
            () if !unseen && acting.is_empty() && self.show_support(command) => {
                Some("It doesn't move on its own chit.")
            }
            () => None,
        };
        let title = self.known.name(command).to_owned();
        self.minutes
            .told
            .extend(words.map(|words| Dispatch::new(Tone::Routine, &title, words).marked(&letter(command))));
        Ok(acting)
    }

    fn move_his_commands(&mut self, commands: &mut Vec<CommandId>) {
        self.settle(false);
        commands.sort();
        for command in commands.drain(..) {
            self.show_support(command);
            self.observe(command, Telling::Move);
        }
    }
}
