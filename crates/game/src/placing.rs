//! Telling the player to put his blinds and troops on the table.

use std::collections::BTreeMap;

use galloper_model::{CommandId, Point, Role, Target, Troop, UnitId};

use crate::sighting::Telling;
use crate::state::Whereabouts;
use crate::umpire::Umpire;
use crate::words::{counted, listed};
use crate::{Detail, Dispatch, Tone};

impl Umpire<'_> {
    /// Tells the player how to set out his side of the table.
    pub(crate) fn set_out(&mut self) {
        let terms = self.terms;
        let blinds = self.known.hides.iter().filter_map(|it| Some((it.hide.number()?, it.at)));
        let blinds: Vec<_> =
            blinds.map(|(number, at)| Detail::new(&format!("Blind {number}"), terms.spot(at))).collect();
        if !blinds.is_empty() {
            let text = "Put down six numbered cards, each about a command wide. Any of them may hide troops, or none.";
            self.tell(Dispatch::new(Tone::Place, "His blinds", text).with(blinds));
        }
        for command in self.known.command_ids() {
            let seen =
                self.units_where(|troop, whereabouts| troop.command == command && whereabouts == Whereabouts::Seen);
            self.put_down(command, &seen, None);
        }
        self.set_out_his_staff();
        let unseen: Vec<String> =
            (self.known.hides.iter().filter(|it| it.hide.number().is_none())).map(|it| it.hide.name(terms)).collect();
        if !unseen.is_empty() {
            let text = format!("He may have troops in {}. The turn board has a button for each.", listed(unseen));
            self.tell(Dispatch::new(Tone::News, "Out of sight", text));
        }
        self.on_undo("Take his side off the table.".into());
    }

    /// Has the player put down some hidden units, command by command, in the place that `whence` describes.
    pub(crate) fn bring_into_view(&mut self, units: &[UnitId], whence: &str, telling: Telling) {
        for (_, posting) in self.postings().filter(|(troop, _)| units.contains(&troop.unit)) {
            posting.whereabouts = Whereabouts::Seen;
        }
        for command in self.known.command_ids() {
            let own = self.units_where(|troop, _| troop.command == command && units.contains(&troop.unit));
            if !own.is_empty() {
                self.put_down(command, &own, Some(whence));
                self.on_undo(format!("Take {} off the table.", self.terms.unit_names(&own)));
                self.observe(command, telling);
            }
        }
    }

    /// With no `whence`, each group of units is given its own spot.
    fn put_down(&mut self, command: CommandId, units: &[UnitId], whence: Option<&str>) {
        self.observe(command, Telling::Silent);
        let mut groups = BTreeMap::<(bool, Option<Point>), Vec<Troop>>::new();
        for troop in self.sealed.force.troops.iter().filter(|troop| units.contains(&troop.unit)) {
            groups.entry((troop.role == Role::Screen, whence.is_none().then_some(troop.at))).or_default().push(*troop);
        }
        for ((screen, _), troops) in groups {
            let place = whence.map_or_else(|| self.terms.spot(troops[0].at), String::from);
            let manner = if screen { " Spread them out in front, as a screen." } else { "" };
            let text = format!("Put down {} {place}.{manner}", counted(troops.len(), "unit"));
            let roll = self.terms.muster_roll(&troops.iter().map(|troop| troop.unit).collect::<Vec<_>>());
            let unmoved = troops.iter().all(|troop| troop.order.target == Target::Here);
            let dug = self.sealed.diggings.as_ref().filter(|_| unmoved).map(|works| Detail::new("Dug in", works));
            let mark = self.known.body(troops[0].unit).map_or("", |body| &body.mark);
            self.reveal(Dispatch::new(Tone::Place, self.known.name(command), text).marked(mark).with(roll).with(dug));
        }
    }
}
