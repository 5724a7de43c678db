//! "Is my scenario fair?": choosing a trial, and what it has found.

use galloper_game::{Findings, Results};
use galloper_generals::{Effort, Leader};
use galloper_model::{Scenario, Side};
use galloper_workshop::Kind;
use maud::{Markup, html};

use super::form::chips;
use super::frame::{frame, sentence};
use super::map_game::start::{generals, usual_lead};
use crate::library::Shelf;
use crate::map::{self, Overlay};
use crate::site::Base;

/// A side that wins less than this share of the battles has little chance.
const LITTLE: f64 = 0.2;
/// With less than this it is at a disadvantage.
const FAIR: f64 = 0.4;

/// A trial, as far as it has got.
pub(crate) struct Sitting<'a> {
    pub scenario: &'a Scenario,
    pub leaders: [&'a Leader; 2],
    pub findings: &'a Findings,
    /// How many there are to be in all.
    pub battles: u64,
    pub seed: u64,
    /// The query that carries it on.
    pub onward: String,
}

/// About as many battles as he fights in half a second. One who takes longer over a single battle is for the terminal.
pub(crate) fn at_a_time(leader: &Leader) -> Option<u64> {
    match leader {
        Leader::Thinker(thinker) => (thinker.effort() == Effort::Quick).then_some(2),
        Leader::Pack(_) => Some(100),
        _ => Some(2000),
    }
}

pub(crate) fn choose(base: &Base, name: &str, scenario: &Scenario, shelf: &Shelf) -> Markup {
    let (mut generals, title) = (generals(), format!("A trial of {}", scenario.title));
    generals.retain(|(_, leader)| at_a_time(leader).is_some());
    let generals = generals.iter().map(|(name, leader)| (name.to_string(), leader.title().to_owned()));
    let generals: Vec<_> = generals.chain(shelf.choices(Kind::General)).collect();
    let body = html! {
        hgroup { h1 { (title) } p { "Is it fair? Galloper fights it many times by its own combat rules, before you spend an evening on it." } }
        form method="get" action=(base.to(format_args!("trial/{name}"))) {
            div.spread {
                figure.chart { (map::draw(scenario, Side::Blue, &Overlay::default())) }
                div.bare {
                    @for side in Side::BOTH {
                        @let (army, choices) = (&scenario.army(side).name, generals.iter().cloned());
                        h3.(side) { "Who leads " (army) "?" }
                        (chips(&side.to_string(), &format!("Who leads {army}"), usual_lead(scenario, Side::Red), choices))
                    }
                    h3 { "How many battles?" }
                    (chips("battles", "How many battles", "1000", [("20", "20"), ("100", "100"), ("1000", "1,000"), ("10000", "10,000")]))
                    p.faint { "Give both sides the same general. The Quick Thinker is the best judge but slow, so ask less of him. You can stop at any time." }
                }
            }
            div.bar { button.main { "Run the trial" } }
        }
    };
    frame(base, &title, html! {}, body)
}

pub(crate) fn findings(base: &Base, name: &str, sitting: &Sitting<'_>) -> Markup {
    let Sitting { scenario, leaders, findings, battles, seed, onward } = sitting;
    let (title, done) = (format!("A trial of {}", scenario.title), findings.results.battles);
    let are_unlike = leaders[0].title() != leaders[1].title();
    let body = html! {
        script type="module" src=(base.to("assets/trial.js")) {}
        hgroup {
            h1 { (title) }
            p { (leaders[0].title()) " leads " (scenario.blue.name) ", and " (leaders[1].title()) " leads " (scenario.red.name) "." }
        }
        div.spread #findings data-onward=[(done < *battles).then_some(onward)] {
            div {
                label.progress { progress max=(battles) value=(done) {} (done) " of " (battles) " battles" }
                @if done > 0 {
                    h2 { (judgement(scenario, &findings.results)) @if are_unlike { ", with these generals" } }
                    @if are_unlike { p { "That may say more of them than of the scenario. To judge it, give both sides the same general." } }
                    (results(scenario, &findings.results)) (objectives(scenario, findings)) }
                p.faint { "The seed is " (seed) "." }
            }
            figure.chart.ground {
                (map::draw(scenario, Side::Blue, &Overlay { heat: &findings.fighting, ..Overlay::default() }))
                figcaption { "The deeper the red, the more melees and hits by fire there were." }
            }
        }
        div.bar {
            a.button #another .main[done == *battles] href=(base.to(format_args!("trial/{name}"))) { "Another trial" }
            @if done < *battles { a.button.main #onward href=(onward) { "Fight more" } }
        }
    };
    frame(base, &title, html! { a href=(base.to(format_args!("map/{name}"))) { "Play it" } }, body)
}

fn percent(share: f64) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn results(scenario: &Scenario, results: &Results) -> Markup {
    let each = |count: u64| count as f64 / results.battles as f64;
    html! {
        table.figures {
            tr { td {} th { "Wins" } th { "95% interval" } th { "Mean units lost" } }
            @for side in Side::BOTH {
                @let [least, most] = results.interval(side);
                tr {
                    th { (sentence(&scenario.army(side).name)) }
                    td { (percent(each(results.wins[side as usize]))) }
                    td { (format!("{:.0} to {}", 100.0 * least, percent(most))) }
                    td { (format!("{:.1}", each(results.losses[side as usize]))) }
                }
            }
            tr { th { "Draws" } td { (percent(each(results.draws()))) } td {} td {} }
        }
    }
}

/// It goes by the battles that were decided, and says only what their interval bears out.
fn judgement(scenario: &Scenario, results: &Results) -> String {
    let (mut decided, weaker) = (*results, if results.wins[0] < results.wins[1] { Side::Blue } else { Side::Red });
    decided.battles -= results.draws();
    let ([least, most], stronger) = (decided.interval(weaker), &scenario.army(weaker.other()).name);
    match () {
        () if results.draws() > decided.battles => "Most battles are drawn".into(),
        () if most < LITTLE => format!("One-sided, in favour of {stronger}"),
        () if most < FAIR || (most < 0.5 && least < FAIR) => format!("It favours {stronger}"),
        () if least >= FAIR => "A fair fight".into(),
        () => "Too few battles to tell".into(),
    }
}

fn objectives(scenario: &Scenario, findings: &Findings) -> Markup {
    let share = |count: u64| percent(count as f64 / findings.results.battles as f64);
    html! {
        table.figures {
            tr { th { "Objective" } th { "Taken" } @for side in Side::BOTH { th { "Ends with " (scenario.army(side).name) } } }
            @for ((place, _), fortunes) in scenario.prizes().zip(&findings.objectives) {
                tr { th { (sentence(&scenario.place(place).name)) } td { (share(fortunes.fell)) } @for held in fortunes.held { td { (share(held)) } } }
            }
        }
    }
}
