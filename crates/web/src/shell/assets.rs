//! The styles, scripts and icon, which are built into the program. No file is ever served by a path from a request.

use axum::extract::Path;
use axum::http::header;
use axum::response::IntoResponse;

use super::reply::Reply;
use super::trouble::Trouble;

pub(crate) const STYLES: &str = concat!(
    include_str!("../../assets/page.css"),
    include_str!("../../assets/forms.css"),
    include_str!("../../assets/game.css"),
    include_str!("../../assets/map.css"),
    include_str!("../../assets/battle.css"),
    include_str!("../../assets/theatre.css"),
    include_str!("../../assets/units.css"),
    include_str!("../../assets/workshop.css"),
    include_str!("../../assets/situations.css"),
    include_str!("../../assets/country.css"),
    include_str!("../../assets/campaign.css"),
    include_str!("../../assets/paper.css"),
);

/// All that a map needs when it is a file of its own.
pub(crate) const MAP_STYLES: &str = concat!(
    include_str!("../../assets/map.css"),
    include_str!("../../assets/battle.css"),
    include_str!("../../assets/country.css")
);

/// The modules that show a battle, each after those that it imports.
pub(crate) const WATCHING: [(&str, &str); 4] = [
    ("scene.js", include_str!("../../assets/scene.js")),
    ("projector.js", include_str!("../../assets/projector.js")),
    ("viewport.js", include_str!("../../assets/viewport.js")),
    ("watch.js", include_str!("../../assets/watch.js")),
];

const SCRIPTS: &[(&str, &str)] = &[
    ("awake.js", include_str!("../../assets/awake.js")),
    ("bases.js", include_str!("../../assets/bases.js")),
    ("base.js", include_str!("../../assets/base.js")),
    ("tools.js", include_str!("../../assets/tools.js")),
    ("replay.js", include_str!("../../assets/replay.js")),
    ("draft.js", include_str!("../../assets/draft.js")),
    ("editor.js", include_str!("../../assets/editor.js")),
    ("evening.js", include_str!("../../assets/evening.js")),
    ("drawing.js", include_str!("../../assets/drawing.js")),
    ("paper.js", include_str!("../../assets/paper.js")),
    ("sketch.js", include_str!("../../assets/sketch.js")),
    ("trial.js", include_str!("../../assets/trial.js")),
    ("unsent.js", include_str!("../../assets/unsent.js")),
    ("galloper.js", include_str!("../../assets/galloper.js")),
    ("command.js", include_str!("../../assets/command.js")),
    ("cards.js", include_str!("../../assets/cards.js")),
    ("leaders.js", include_str!("../../assets/leaders.js")),
    ("morph.js", include_str!("../../assets/morph.js")),
    ("turns.js", include_str!("../../assets/turns.js")),
    ("drag.js", include_str!("../../assets/drag.js")),
];

/// The media type and text of the one with a name.
fn find(name: &str) -> Option<(&'static str, &'static str)> {
    match name {
        "galloper.css" => Some(("text/css; charset=utf-8", STYLES)),
        "map.css" => Some(("text/css; charset=utf-8", MAP_STYLES)),
        "icon.svg" => Some(("image/svg+xml", include_str!("../../assets/icon.svg"))),
        _ => SCRIPTS
            .iter()
            .chain(&WATCHING)
            .find(|(known, _)| *known == name)
            .map(|(_, it)| ("text/javascript; charset=utf-8", *it)),
    }
}

pub(crate) async fn serve(Path(name): Path<String>) -> Reply {
    let (kind, text) = find(&name).ok_or_else(|| Trouble::not_found("file"))?;
    Ok(([(header::CONTENT_TYPE, kind)], text).into_response())
}

#[cfg(test)]
mod tests {
    use super::STYLES;

    #[test]
    fn safari_is_told_wherever_text_cannot_be_selected() {
        assert_eq!(STYLES.matches(" user-select:").count(), STYLES.matches(" -webkit-user-select:").count());
    }
}
