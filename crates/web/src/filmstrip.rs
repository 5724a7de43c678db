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

/// The page, with a `heading` that says who leads, and the `result` at its foot.
pub fn filmstrip(field: &Field, film: &Film, heading: &str, result: &str) -> String {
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
                        p { "A block's heavy edge is its front, and a pale one is spent. Infantry bear a cross, horse a slash, guns a spot and tanks an oval. "
                            "Faint tracks are marches, dashed ones retreats, and dotted lines fire in the firer's colour. A yellow burst is a melee, "
                            "a bare cross is a unit lost, and a small hump is baggage. Framed stars are objectives." }
                    }
                    div.frames {
                        @for frame in &film.frames {
                            figure.chart id={ "turn-" (frame.turn) } {
                                figcaption {
                                    strong { @if frame.turn == 0 { "Deployment. " } @else { "Turn " (frame.turn) ". " } }
                                    (frame.account.join(" ")) " "
                                    a href={ "#turn-" (frame.turn + 1) } { "Next" }
                                }
                                (map::draw(scenario, Side::Blue, &Overlay { holders: &frame.holders, battle: Some((frame, field.cell_size())), ..Overlay::default() }))
                                ul.given { @for (side, order) in &frame.orders { li.(side) { (order) } } }
                            }
                        }
                    }
                    p id={ "turn-" (film.frames.len()) } { strong { (result) } }
                }
            }
        }
    };
    page.into_string()
}
