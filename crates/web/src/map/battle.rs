//! One turn of a battle on the map: every block as it stands, over the traces of what happened.

use galloper_game::{Deed, Frame, Standing, Trace};
use galloper_model::{Arm, Side};
use maud::{Markup, html};

use super::shape::whole;
use super::sheet::Sheet;

const STAR: &str = "M0-13l3 8 9-4-5 8 8 4-9 1 2 9-8-6-8 6 2-9-9-1 8-4-5-8 9 4z";
const CROSS: &str = "M-7-7l14 14M-7 7l14-14";
const WAGON: &str = "M-8 4v-4a5 5 0 0 1 5-5h6a5 5 0 0 1 5 5v4z";

/// `cell` is the width that a block has to stand in, in the scenario's units.
pub(super) fn draw(sheet: &Sheet, chair: Side, frame: &Frame, cell: i32) -> Markup {
    let scale = format!("scale({:.2})", sheet.length(cell) / 20.0);
    let (under, over): (Vec<_>, Vec<_>) = frame.traces.iter().partition(|trace| trace.deed != Deed::Melee);
    html! {
        g.battle {
            @for each in under { (trace(sheet, each, &scale)) }
            @for (side, at) in &frame.baggage { path.wagon.(side) d=(WAGON) transform={ (sheet.point(*at).translation()) (scale) } {} }
            @for unit in &frame.units { (block(sheet, chair, unit, &scale)) }
            @for each in over { (trace(sheet, each, &scale)) }
        }
    }
}

/// A block is drawn facing up, with a heavy line for its front.
fn block(sheet: &Sheet, chair: Side, unit: &Standing, scale: &str) -> Markup {
    let degrees = 45 * i32::from(unit.facing) + if chair == Side::Blue { 0 } else { 180 };
    html! {
        g.block.(unit.side).spent[unit.spent] transform={ (sheet.point(unit.at).translation()) "rotate(" (degrees) ")" (scale) } {
            title { (unit.name) @if unit.spent { ", spent" } }
            path.body d=(if unit.side == Side::Blue { "M-9.5-7h19v14h-19z" } else { "M-9.5-7h19v9l-5 5h-9l-5-5z" }) {}
            @match unit.arm {
                Arm::Cavalry => path.device d="M-7 4l14-8" {},
                Arm::Tanks => path.device d="M-3-3h6a3 3 0 0 1 0 6h-6a3 3 0 0 1 0-6z" {},
                Arm::Artillery => path.device.dot d="M0 0v0" {},
                Arm::AntiTank => path.device d="M-6 4l6-8 6 8" {},
                Arm::Skirmishers => path.device d="M-5 0h1M0 0h0M4 0h1" {},
                _ => path.device d="M-6 4l12-8M-6-4l12 8" {},
            }
            path.front d="M-9.5-8h19" {}
        }
    }
}

fn trace(sheet: &Sheet, trace: &Trace, scale: &str) -> Markup {
    let points: Vec<_> = trace.path.iter().map(|point| sheet.point(*point)).collect();
    let line = || format!("M{}", points.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "));
    let (Some(first), Some(last)) = (points.first(), points.last()) else { return html! {} };
    html! {
        @match trace.deed {
            Deed::Retreat => path.track.retreat.(trace.side) d=(line()) {},
            Deed::Fire => path.shot.(trace.side) d=(line()) {},
            Deed::Melee => path.clash d=(STAR) transform={ (((*first + *last) * 0.5).translation()) (scale) "scale(.6)" } {},
            Deed::Loss => path.fallen.(trace.side) d=(CROSS) transform={ (first.translation()) (scale) } {},
            Deed::Shelling | Deed::Smoke => circle.cloud.smoke[trace.deed == Deed::Smoke] cx=(whole(first.x)) cy=(whole(first.y)) r="55" {},
            _ => path.track.(trace.side) d=(line()) {},
        }
    }
}
