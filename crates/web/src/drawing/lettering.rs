//! The names of places, lettered upright and clear of the pieces.

use galloper_model::{Place, PlaceKind, Scenario, capitalised};
use maud::{Markup, html};

use super::layout::Layout;
use super::plot::Plot;
use super::shape::{Xy, whole, xy};
use super::sheet::Sheet;

/// The room that an average letter takes, at the size that `map.css` gives names.
const LETTER: Xy = xy(13.5, 28.0);
/// How much larger `map.css` makes them on a phone.
const ENLARGED: f32 = 1.3;
/// A name of more letters than this goes on two lines.
const LINE_LENGTH: usize = 15;
/// A name of more letters than this is cut short.
const NAME_LENGTH: usize = 44;
/// How far from the middle of a place its name keeps, to leave room for a piece standing there.
const STAND_OFF: Xy = xy(62.0, 30.0);
/// A name also keeps off trees and houses, unless that would take it further than this.
const FURTHEST_OFF: f32 = 64.0;

pub(super) fn names(sheet: &Sheet, scenario: &Scenario, layout: &mut Layout) -> Markup {
    let mut named: Vec<&Place> = scenario.places.iter().filter(|place| !place.name.trim().is_empty()).collect();
    named.sort_by_key(|place| !place.is_landmark());
    html! { @for place in named { (name(&Plot::new(sheet, scenario, place), &lines(&place.name), layout)) } }
}

fn name(plot: &Plot, lines: &[String], layout: &mut Layout) -> Markup {
    let size = LETTER.stretched(extent(lines));
    let page = layout.page();
    let middle = layout.claim(size, choices(plot, size).map(|choice| page.confine(choice, size * ENLARGED)));
    let hand = match plot.kind {
        PlaceKind::Village | PlaceKind::Farm => "settlement",
        PlaceKind::River | PlaceKind::Lake | PlaceKind::Marsh => "water",
        _ => "country",
    };
    lettered(lines, hand, middle)
}

/// How many letters across, and how many lines down.
pub(super) fn extent(lines: &[String]) -> Xy {
    xy(lines.iter().map(|line| line.chars().count()).max().unwrap_or(0) as f32, lines.len() as f32)
}

/// `hand` is the class of its style.
pub(super) fn lettered(lines: &[String], hand: &str, middle: Xy) -> Markup {
    // In ems, so that the lines spread with the lettering.
    let drops: &[&str] = if lines.len() == 1 { &[".3em"] } else { &["-.2em", "1em"] };
    html! {
        text.name.(hand) y=(whole(middle.y)) {
            @for (line, drop) in lines.iter().zip(drops) { tspan x=(whole(middle.x)) dy=(drop) { (line) } }
        }
    }
}

/// Where a name may go, best first. Water is lettered across its middle, and all else below.
fn choices(plot: &Plot, size: Xy) -> impl Iterator<Item = Xy> {
    let busy = plot.kind.gives_cover() || plot.kind == PlaceKind::Marsh;
    let clear = if busy { (plot.size.y / 2.0).clamp(STAND_OFF.y, FURTHEST_OFF) } else { STAND_OFF.y };
    let aside = STAND_OFF.x + size.x / 2.0;
    let below = clear + size.y / 2.0;
    let on_it = (plot.kind == PlaceKind::Lake || plot.kind.is_line()).then(Xy::default);
    let round_it = [
        xy(0.0, below),
        xy(-size.x / 3.0, below),
        xy(size.x / 3.0, below),
        xy(0.0, -below),
        xy(0.0, below + LETTER.y),
        xy(aside, 0.0),
        xy(-aside, 0.0),
        xy(aside, below),
        xy(-aside, below),
        xy(aside, -below),
        xy(-aside, -below),
        xy(0.0, below + 2.0 * LETTER.y),
        xy(0.0, -below - 2.0 * LETTER.y),
    ];
    on_it.into_iter().chain(round_it).map(|step| plot.middle + step)
}

/// A name as a map gives it: with a capital and no article, on one line or two.
pub(super) fn lines(name: &str) -> Vec<String> {
    let words: Vec<&str> = name.split_whitespace().collect();
    let name = match words.as_slice() {
        ["the" | "The", rest @ ..] if !rest.is_empty() => rest.join(" "),
        _ => words.join(" "),
    };
    let mut letters: Vec<char> = capitalised(&name).chars().collect();
    if letters.len() > NAME_LENGTH {
        letters.splice(NAME_LENGTH - 1.., ['…']);
    }
    let spaces = (0..letters.len()).filter(|index| letters[*index] == ' ' && letters.len() > LINE_LENGTH);
    match spaces.min_by_key(|index| (2 * index + 1).abs_diff(letters.len())) {
        Some(space) => vec![letters[..space].iter().collect(), letters[space + 1..].iter().collect()],
        None => vec![letters.iter().collect()],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gains_a_capital_and_loses_its_article() {
        assert_eq!(lines("the south ridge"), ["South ridge"]);
        assert_eq!(lines("the étang"), ["Étang"]);
        assert_eq!(lines("Theydon"), ["Theydon"]);
    }

    #[test]
    fn a_long_name_is_broken_near_its_middle_and_an_endless_one_is_cut() {
        assert_eq!(lines("the hill between the woods"), ["Hill between", "the woods"]);
        assert_eq!(lines(&"é".repeat(500))[0].chars().count(), NAME_LENGTH);
    }
}
