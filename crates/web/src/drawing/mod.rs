//! The one map drawing: a staff map in SVG, seen from either side of the table.
//!
//! It has classes and no styles, which are in `map.css`, and no element ids, so a page may hold any number.

mod bases;
mod battle;
pub(crate) mod country;
mod furniture;
mod heat;
mod layout;
mod lettering;
mod orders;
mod pieces;
mod plot;
mod shape;
mod sheet;
mod terrain;
mod ways;

use std::cmp::Reverse;

use galloper_game::Picture;
use galloper_model::{Arm, Command, Commission, Marker, Piece, Scenario, Side, State};
use maud::{Markup, html};

pub(crate) use battle::{Theatre, command_code, known_by, sample};
use layout::Layout;
pub(crate) use orders::Taps;
use pieces::Stars;
use sheet::Sheet;

/// What a game puts on top of the ground.
#[derive(Default)]
pub(crate) struct Overlay<'a> {
    pub markers: &'a [Marker],
    /// Who holds each of the scenario's objectives, in order. If empty, whoever held it at the start.
    pub holders: &'a [Option<Side>],
    /// Shows the thirds of the table, named as the chair faces.
    pub sectors: bool,
    pub taps: Option<Taps<'a>>,
    /// How much fighting there was in each square, in a trial.
    pub heat: &'a [u64],
    /// The units at true size, in a game that is played unit by unit. Only the last is in sight at first.
    pub pictures: &'a [Picture],
}

/// The whole map, with the table edge of `chair` at the bottom.
pub(crate) fn draw(scenario: &Scenario, chair: Side, overlay: &Overlay<'_>) -> Markup {
    let sheet = Sheet::new(scenario, chair);
    // Whatever is laid out first has the first choice of room.
    let mut layout = Layout::new(sheet.page());
    let pieces = pieces::set_out(&sheet, overlay.markers, &mut layout);
    let counters = orders::set_out(&sheet, overlay.markers, &mut layout);
    let scale = match overlay.pictures.last() {
        Some(picture) => bases::measures(&sheet, picture),
        None => furniture::scale_bar(&sheet, scenario.foot_move, &mut layout),
    };
    let stars = Stars::set_out(&sheet, scenario, 1.0, &mut layout);
    let names = lettering::names(&sheet, scenario, &mut layout);
    let paper = furniture::paper(&sheet, overlay.sectors);
    html! {
        svg.map role=(if overlay.taps.is_some() { "group" } else { "img" }) aria-label=(label(scenario, chair)) viewBox=(paper)
            data-to-ground=(to_ground(&sheet, scenario)) {
            path.paper d=(paper.path()) {}
            (terrain::draw(&sheet, scenario))
            (heat::draw(&sheet, scenario, overlay.heat))
            (furniture::border(&sheet))
            @if overlay.sectors { (furniture::sectors(&sheet)) }
            (scale)
            (orders::reaches(&sheet, overlay.markers))
            @for piece in &pieces { (piece.arrow(&layout)) }
            (names)
            (stars.draw(overlay.holders))
            @for piece in &pieces { (piece.draw()) }
            @for (nth, picture) in overlay.pictures.iter().enumerate() { (bases::draw(&sheet, picture, nth + 1 == overlay.pictures.len())) }
            @for counter in &counters { (counter.draw(overlay.taps)) }
        }
    }
}

/// The transform by which a script turns a point of the drawing into the scenario's.
fn to_ground(sheet: &Sheet, scenario: &Scenario) -> String {
    let unit = sheet.east().x / sheet.length(1);
    let [width, depth] = scenario.size;
    format!("matrix({unit},0,0,{unit},{},{})", width / 2, depth / 2)
}

fn label(scenario: &Scenario, chair: Side) -> String {
    format!("Map of {}, seen from the side of {}", scenario.title, scenario.army(chair).name)
}

/// The ground alone, as blue sees it.
pub(crate) fn thumbnail(scenario: &Scenario) -> Markup {
    let sheet = Sheet::new(scenario, Side::Blue);
    html! {
        svg.map.thumbnail aria-hidden="true" viewBox=(sheet.page()) { (terrain::draw(&sheet, scenario)) }
    }
}

/// The ground with the troops who start on it, and no names.
pub(crate) fn vignette(scenario: &Scenario) -> Markup {
    let sheet = Sheet::new(scenario, Side::Blue);
    let mut layout = Layout::new(sheet.page());
    let markers = where_they_start(scenario, |_, _| String::new());
    let pieces = pieces::set_out(&sheet, &markers, &mut layout);
    let stars = Stars::set_out(&sheet, scenario, 1.4, &mut layout);
    html! {
        svg.map.thumbnail aria-hidden="true" viewBox=(sheet.page()) {
            (terrain::draw(&sheet, scenario))
            (stars.draw(&[]))
            @for piece in &pieces { (piece.draw()) }
        }
    }
}

/// A marker for each of a side's commands that starts on the table.
pub(crate) fn own_troops(scenario: &Scenario, side: Side) -> Vec<Marker> {
    let own = where_they_start(scenario, |_, _| String::new()).into_iter().filter(|marker| marker.side == side);
    let commands = own.zip(&scenario.army(side).commands);
    commands.filter(|(_, command)| command.arrives.is_none()).map(|(marker, _)| marker).collect()
}

/// A marker for each listed command, under the sign of its commonest arm. `mark` is given its position in its army.
pub(crate) fn where_they_start(scenario: &Scenario, mark: impl Fn(Side, usize) -> String) -> Vec<Marker> {
    let marker = |side, nth: usize, command: &Command| {
        let count = |arm: &Arm| command.units.iter().filter(|unit| unit.arm == *arm).count();
        let arm = command.units.iter().map(|unit| unit.arm).min_by_key(|arm| (Reverse(count(arm)), *arm));
        let piece = Piece::Troops { letter: mark(side, nth), arm: arm.unwrap_or(Arm::Infantry), state: State::Fresh };
        Marker { side, piece, at: Commission::default().start(scenario, side, nth), heading: None }
    };
    let commands =
        Side::BOTH.into_iter().flat_map(|side| (0..).zip(&scenario.army(side).commands).map(move |it| (side, it)));
    commands.map(|(side, (nth, command))| marker(side, nth, command)).collect()
}

#[cfg(test)]
mod tests {
    use galloper_model::{PlaceKind, Point};

    use super::*;

    pub(super) fn shipped(name: &str) -> Scenario {
        Scenario::read(Scenario::shipped(name).unwrap()).unwrap()
    }

    fn plain(scenario: &Scenario) -> String {
        draw(scenario, Side::Blue, &Overlay::default()).into_string()
    }

    #[test]
    fn every_shipped_map_is_small_and_needs_no_inline_styles_or_ids() {
        for scenario in Scenario::shipped_names().map(shipped) {
            let map = plain(&scenario);
            assert!(map.len() < 40_000, "{} takes {} bytes", scenario.title, map.len());
            assert!(!map.contains("style") && !map.contains(" id="));
            assert!(!thumbnail(&scenario).into_string().contains("<text"));
        }
    }

    #[test]
    fn names_and_letters_stay_text() {
        let mut scenario = shipped("six-sectors");
        scenario.title = "\"><b>".into();
        scenario.places[0].name = "<b>".into();
        let piece = Piece::Troops { letter: "<b>".into(), arm: Arm::Cavalry, state: State::Worn };
        let markers = [Marker { side: Side::Red, piece, at: Point::new(9, 9), heading: None }];
        let map = draw(&scenario, Side::Red, &Overlay { markers: &markers, ..Overlay::default() });
        assert!(!map.into_string().contains("<b>"));
    }

    #[test]
    fn stars_show_the_holders_given_or_else_those_at_the_start() {
        let scenario = shipped("ridge-line");
        assert_eq!(plain(&scenario).matches("objective red").count(), 3);
        let overlay = Overlay { holders: &[Some(Side::Blue), None, Some(Side::Red)], ..Overlay::default() };
        let map = draw(&scenario, Side::Blue, &overlay).into_string();
        for holder in ["blue", "red", "unheld"] {
            assert_eq!(map.matches(&format!("objective {holder}")).count(), 1);
        }
    }

    #[test]
    fn degenerate_places_on_maps_of_any_size_are_still_drawn() {
        use PlaceKind::*;
        let mut scenario = shipped("six-sectors");
        let corner = Point::new(0, 0);
        for size in [[300, 300], [300, 10_000], [10_000, 300]] {
            for kind in
                [Hill, Wood, Village, Farm, Earthwork, Field, Marsh, Lake, River, Road, Bridge, Ford, Crossroads]
            {
                scenario.size = size;
                for (index, place) in scenario.places.iter_mut().enumerate() {
                    (place.kind, place.at, place.path) = (kind, corner, vec![corner; 2]);
                    place.size = [None, Some([1, 1]), Some(size)][index % 3];
                    place.outline = if index % 4 == 0 { vec![corner; 3] } else { Vec::new() };
                }
                let map = plain(&scenario);
                assert!(map.len() < 200_000 && !map.contains("NaN"), "{kind} on {size:?}");
            }
        }
    }
}
