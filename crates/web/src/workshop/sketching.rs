//! The tools for drawing on a map, which a scenario's page and a campaign's share.

use galloper_model::Point;
use galloper_workshop::Refusal;
use maud::{Markup, html};

use super::parts::faults;
use crate::shell::form::{Fields, field};
use crate::shell::links::Base;
use crate::shell::words::{ended, sentence};
use crate::storage::library::Kept;

pub(super) struct Sketching<'a> {
    /// Each group of tools, with how they are used.
    pub tools: &'a [(&'a [&'a str], &'a str)],
    /// The map's width and depth.
    pub size: [i32; 2],
    /// A name that might be typed.
    pub example: &'a str,
    pub chart: Markup,
    /// What the work needs before it can be played.
    pub lacks: &'a [String],
}

impl Sketching<'_> {
    /// `typed` is the form last sent, and `why` is why that was refused.
    pub(super) fn form(self, base: &Base, kept: &Kept, typed: &Fields, why: Option<&Refusal>) -> Markup {
        let Self { tools, size: [width, depth], example, chart, lacks } = self;
        let chosen = Some(field(typed, "tool")).filter(|tool| !tool.is_empty()).unwrap_or(tools[0].0[0]);
        let losses = kept.work.last_losses();
        html! {
            script type="module" src=(base.to("assets/drawing.js")) {}
            form #stroke .drawing-board method="post" action=(base.work(kept.id, "")) {
                div.tools {
                    div.chips role="radiogroup" aria-label="Tool" {
                        @for (tool, advice) in tools.iter().flat_map(|(tools, advice)| tools.iter().map(move |tool| (tool, advice))) {
                            label.chip { input type="radio" name="tool" value=(tool) checked[*tool == chosen] data-advice=(advice); (sentence(tool)) }
                        }
                    }
                    p #advice role="status" {}
                    label.field {
                        span { "Name it, if you like" }
                        input type="text" name="name" value=(field(typed, "name")) placeholder=(example);
                    }
                    details #by-keyboard {
                        summary { "Without a finger" }
                        label.field {
                            span { "Points, across and down, from 0,0 to " (width) "," (depth) }
                            input type="text" name="points" value=(field(typed, "points")) placeholder="0,400 600,350 1200,420";
                        }
                        div.row { button { "Use the tool there" } }
                    }
                }
                div #sketch .swapped {
                    input type="hidden" name="revision" value=(kept.revision);
                    figure.chart { (chart) }
                    (faults("Nothing was changed", why))
                    @if !losses.is_empty() {
                        p.lack role="status" { "The last change also removed " (losses.join("; ")) ". Undo takes it back." }
                    }
                    (not_ready(lacks))
                }
            }
        }
    }
}

pub(super) fn not_ready(lacks: &[String]) -> Markup {
    html! { @for lack in lacks { p.lack { "Not ready to play. " (sentence(&ended(lack, '.'))) } } }
}

/// The points of the stroke that its form has sent.
pub(super) fn points(fields: &Fields) -> Result<Vec<Point>, Refusal> {
    Ok(field(fields, "points").replace(", ", ",").split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
}
