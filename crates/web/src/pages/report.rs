//! Offering a battle report.

use galloper_generals::Question;
use maud::{Markup, html};

use super::frame::{At, frame, notice};
use crate::report::Report;

pub(crate) fn offer(at: At<'_>, report: &Report, foreword: &str, fault: Option<&str>) -> Markup {
    let body = html! {
        section.narrow {
            hgroup { h1 { "A battle report" } p { (report.title) } }
            (notice(fault))
            p {
                "It has the account turn by turn, with maps and your notes"
                @if report.is_final { ", and the debrief." } @else { ". The game isn't over, so it holds only what you know." }
            }
            form method="post" action=(at.to("/report")) {
                label.question.long {
                    span { "Your own words, to go at the top" }
                    textarea name="foreword" rows="6" maxlength=(Question::TEXT_LIMIT) { (foreword) }
                }
                div.row {
                    button.main name="as" value="html" { "Save as a web page" }
                    button name="as" value="markdown" { "Save as Markdown, with its maps" }
                    a.button href=(at.to("")) { "Back" }
                }
            }
        }
    };
    frame(at.base, "A battle report", html! {}, body)
}
