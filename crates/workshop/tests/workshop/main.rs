//! The workshop, used through the same forms and strokes that a page has.

mod book;
mod campaigns;
mod drawing;
mod editing;
mod examples;
mod forms;
mod keeping;
mod limits;
mod periods;

use galloper_workshop::{Part, Refusal, Work};

fn start(from: &str) -> Work {
    Work::start(from, 7).unwrap()
}

/// Taps some of a form's buttons, types in some of its fields, and saves it.
fn edit(work: &Work, part: &Part, taps: &[&str], typed: &[(&str, &str)]) -> Result<Work, Refusal> {
    let mut form = work.form(part, None).unwrap();
    taps.iter().for_each(|tap| form.rearrange(tap));
    form.fields.extend(typed.iter().map(|(name, text)| (name.to_string(), text.to_string())));
    work.filled(part, &form.fields)
}
