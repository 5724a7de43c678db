//! A filmstrip: the map at each turn of a battle, as one page that needs nothing else.

use galloper_field::Field;
use galloper_game::Film;
use galloper_model::Side;
use maud::{DOCTYPE, PreEscaped, html};

use crate::map::{self, Overlay};

const STYLES: &str = concat!(
    include_str!("../assets/page.css"),
    include_str!("../assets/map.css"),
    include_str!("../assets/battle.css")
);

/// The page, under a `heading` that says who led and who won.
pub fn filmstrip(field: &Field, film: &Film, heading: &str) -> String {
    let scenario = field.scenario();
    let page = html! {
        (DOCTYPE)
        html lang="en-GB" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (scenario.title) }
                style { (PreEscaped(STYLES)) }
            }
            body {
                main.filmstrip {
                    hgroup {
                        h1 { (scenario.title) }
                        p { (heading) }
                        p { "Pale blocks are spent. Solid tracks are marches and dashed ones retreats, dotted lines are fire, a star is a melee and a cross is a unit lost." }
                    }
                    div.frames {
                        @for frame in &film.frames {
                            figure.chart {
                                (map::draw(scenario, Side::Blue, &Overlay { holders: &frame.holders, battle: Some((frame, field.cell_size())), ..Overlay::default() }))
                                figcaption { strong { @if frame.turn == 0 { "Deployment. " } @else { "Turn " (frame.turn) ". " } } (frame.account.join(" ")) }
                            }
                        }
                    }
                }
            }
        }
    };
    page.into_string()
}
