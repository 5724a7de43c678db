//! The form for a scenario's title and length, and for the real table that its map stands for.

use galloper_generals::Pack;
use galloper_model::{Measure, Point, Scenario, Tabletop};
use toml::{Table, Value, toml};

use crate::document::{document_of, word};
use crate::form::plainly;
use crate::part::Layout;
use crate::period::{self, OWN};
use crate::{Refusal, Shape, Spec};

/// The longer side of a map, in its own units, unless the shorter would then be less than the least that is allowed.
const LONG_SIDE: f64 = 1200.0;
const LEAST_SIDE: f64 = 300.0;

pub(super) fn layout(scenario: &Scenario, document: &Table) -> Layout {
    let table = vec![
        Spec::new("width", "Width", Shape::Short).needed(),
        Spec::new("depth", "Depth", Shape::Short).needed(),
        Spec::new("measure", "In", Shape::choice([("feet", "feet"), ("cm", "centimetres")])).needed(),
        Spec::new("move", "A foot move, in inches or centimetres", Shape::Short).needed(),
    ];
    let (periods, period) = period::choice(scenario.period, scenario.own_period.as_ref());
    let specs = vec![
        Spec::new("title", "Title", Shape::Line).needed(),
        Spec::new("summary", "In one sentence", Shape::Prose),
        Spec::new("briefing", "What both sides know", Shape::Prose),
        Spec::new("turns", "Turns", Shape::Whole).needed(),
        periods,
        Spec::new("general", "Written for the general", Shape::optional("any", plainly(Pack::opponents()))),
        Spec::new("historical", "Both deployments are known, so no blinds", Shape::Flag),
        Spec::new("tabletop", "Your table", Shape::Group(table)).hint("The map stretches to fit it."),
    ];
    let (mut layout, before) = (Layout::direct("Title, length and table", specs, document), measures(scenario));
    layout.values.insert("tabletop".into(), before.clone().into());
    layout.values.insert("period".into(), period.into());
    let (direct, mut scenario) = (layout.apply, scenario.clone());
    layout.apply = Box::new(move |mut values, document| {
        if let Some(Value::Table(typed)) = values.remove("tabletop").filter(|typed| typed.as_table() != Some(&before)) {
            fit(&mut scenario, &typed)?;
            *document = document_of(&scenario)?;
        }
        if word(&values, "period") == OWN {
            values.remove("period");
        } else {
            document.remove("own_period");
        }
        direct(values, document)
    });
    layout
}

/// The table as its form shows it.
fn measures(scenario: &Scenario) -> Table {
    let table = Tabletop::of(scenario);
    let (measure, unit) = if table.measure == Measure::Inches { ("feet", 12.0) } else { ("cm", 1.0) };
    let rounded = |length: f64, places: f64| ((length * places).round() / places).to_string();
    let [width, depth] = table.size.map(|length| rounded(f64::from(length) / unit, 100.0));
    let foot_move =
        rounded(f64::from(scenario.foot_move) * f64::from(table.size[0]) / f64::from(scenario.size[0]), 10.0);
    toml! { width = width  depth = depth  measure = measure  "move" = foot_move }
}

/// Stretches the map, and all that is on it, to a table of another shape.
fn fit(scenario: &mut Scenario, typed: &Table) -> Result<(), Refusal> {
    let number = |key: &str| {
        let number = word(typed, key).replace(',', ".").parse().ok().filter(|it: &f64| it.is_finite() && *it > 0.0);
        number.ok_or_else(|| format!("the table's {key} must be a number, such as 4 or 4.5, with no unit"))
    };
    let (measure, unit, most) = match word(typed, "measure") {
        "feet" => (Measure::Inches, 12.0, 12.0..=480.0),
        _ => (Measure::Centimetres, 1.0, 30.0..=1200.0),
    };
    let [width, depth] = [number("width")?, number("depth")?].map(|length| (length * unit).round());
    if !most.contains(&width) || !most.contains(&depth) {
        return Err("each side of a table is from 1 to 40 feet, or from 30 to 1,200 centimetres".into());
    }
    let scale = (LONG_SIDE / width.max(depth)).max(LEAST_SIDE / width.min(depth));
    let (old, new) = (scenario.size, [width, depth].map(|length| (length * scale).round() as i32));
    let stretch = |lengths: [i32; 2]| [0, 1].map(|axis| lengths[axis] * new[axis] / old[axis]);
    let commands = scenario.blue.commands.iter_mut().chain(&mut scenario.red.commands).map(|command| &mut command.at);
    let mut points: Vec<&mut Point> = commands.collect();
    for place in &mut scenario.places {
        place.size = place.size.map(|size| stretch(size).map(|length| length.max(1)));
        points.extend(place.outline.iter_mut().chain(&mut place.path).chain([&mut place.at]));
    }
    points.into_iter().for_each(|point| *point = stretch((*point).into()).into());
    (scenario.size, scenario.foot_move) = (new, (number("move")? * scale).round() as i32);
    scenario.table = Some(Tabletop { size: [width as u16, depth as u16], measure });
    Ok(())
}
