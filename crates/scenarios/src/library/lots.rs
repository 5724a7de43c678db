//! Drawing lots for one part of a battle. Each part has its own, so that changing the armies never moves the ground.

use galloper_model::lots;

pub(crate) struct Lots(u64);

impl Lots {
    pub(crate) fn new(seed: u64, situation: &str, part: &str) -> Self {
        Self(situation.bytes().chain(part.bytes()).fold(seed, |seed, byte| lots::mix(seed, byte.into())))
    }

    pub(crate) fn between(&mut self, least: i32, most: i32) -> i32 {
        least + lots::draw(&mut self.0, (most - least + 1) as usize) as i32
    }

    pub(crate) fn one_of<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[lots::draw(&mut self.0, choices.len())]
    }

    pub(crate) fn shuffled<T>(&mut self, mut things: Vec<T>) -> Vec<T> {
        for last in (1..things.len()).rev() {
            things.swap(last, lots::draw(&mut self.0, last + 1));
        }
        things
    }
}
