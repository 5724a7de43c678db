//! The styles, script and icon, which are built into the program. No file is ever served by a path from a request.

/// Each one's name, media type and text.
pub(crate) const ASSETS: [(&str, &str, &str); 3] = [
    (
        "galloper.css",
        "text/css; charset=utf-8",
        concat!(
            include_str!("../assets/page.css"),
            include_str!("../assets/forms.css"),
            include_str!("../assets/game.css"),
            include_str!("../assets/map.css"),
        ),
    ),
    ("galloper.js", "text/javascript; charset=utf-8", include_str!("../assets/galloper.js")),
    ("icon.svg", "image/svg+xml", include_str!("../assets/icon.svg")),
];
