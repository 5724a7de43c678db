//! Adding, removing and moving the items of a form's lists.

use super::{Form, Spec};

impl Form {
    /// Carries out `add:LIST`, `add:LIST:KEY` for a mixed list, `remove:LIST:N` or `up:LIST:N`, or a command to
    /// a [grid](Self::grid).
    ///
    /// Any other command changes nothing.
    pub fn rearrange(&mut self, command: &str) {
        self.spread_the_headings();
        let mut words = command.splitn(3, ':');
        let [verb, list, item] = [(); 3].map(|()| words.next().unwrap_or_default());
        match (verb, item.parse::<usize>()) {
            ("grid", which) => self.rearrange_the_grid(list, which.ok()),
            ("add", _) => {
                let count = Self::items(&self.fields, list).count();
                self.fields.insert(format!("{list}.{count}.{}", Spec::ITEM), item.into());
            }
            ("remove", Ok(gone)) => self.renumber(list, |nth| (nth != gone).then(|| nth - usize::from(nth > gone))),
            ("up", Ok(lower @ 1..)) if lower < Self::items(&self.fields, list).count() => {
                self.renumber(list, |nth| Some(nth + usize::from(nth == lower - 1) - usize::from(nth == lower)));
            }
            _ => {}
        }
    }

    pub(super) fn renumber(&mut self, list: &str, new: impl Fn(usize) -> Option<usize>) {
        for (name, text) in std::mem::take(&mut self.fields) {
            let inside = name.strip_prefix(list).and_then(|rest| rest.strip_prefix('.')?.split_once('.'));
            let renamed = match inside.and_then(|(nth, rest)| Some((nth.parse().ok()?, rest))) {
                Some((nth, rest)) => new(nth).map(|nth| format!("{list}.{nth}.{rest}")),
                None => Some(name),
            };
            self.fields.extend(renamed.map(|name| (name, text)));
        }
    }
}
