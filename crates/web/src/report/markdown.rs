//! A report as Markdown, in a zip file with its maps.

use std::io;

use super::{Block, Report};
use crate::archive;
use crate::assets::MAP_STYLES;

/// What could begin markup anywhere in a line, in Markdown or in the templates of blogs that take it.
const MARKS: &str = "\\`*_[]<>#|&~${}!";

impl Report {
    pub(crate) fn markdown_with_maps(&self) -> io::Result<Vec<u8>> {
        let (mut parts, mut files) = (vec![format!("# {}", line(&self.title))], Vec::new());
        for block in &self.blocks {
            parts.push(match block {
                Block::Heading(words) => format!("## {}", line(words)),
                Block::Subheading(words) => format!("### {}", line(words)),
                Block::Paragraph { lead, text } if lead.is_empty() => line(text),
                Block::Paragraph { lead, text } => format!("**{}** {}", line(lead), line(text)).trim_end().into(),
                Block::Quote(words) => {
                    let lines = words.lines().filter(|it| !it.trim().is_empty()).map(|it| format!("> {}", line(it)));
                    lines.collect::<Vec<_>>().join("\n>\n")
                }
                Block::List(items) => {
                    items.iter().map(|item| format!("- {}", line(item))).collect::<Vec<_>>().join("\n")
                }
                Block::Map { caption, drawing } => {
                    let name = format!("map-{:02}.svg", files.len() + 1);
                    files.push((name.clone(), svg_file(&drawing.0)));
                    format!("![{}]({name})", line(caption))
                }
            });
        }
        archive::pack([("report.md".into(), parts.join("\n\n") + "\n")].into_iter().chain(files))
    }
}

/// Words as one line in which nothing is markup.
fn line(words: &str) -> String {
    let mut line = String::new();
    for letter in words.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
        let begins_a_block = match letter {
            '-' | '+' | '=' => line.is_empty(),
            '.' | ')' => !line.is_empty() && line.chars().all(|it| it.is_ascii_digit()),
            _ => false,
        };
        line.extend((begins_a_block || MARKS.contains(letter)).then_some('\\'));
        line.push(letter);
    }
    line
}

/// A drawing that needs no page round it. XML has no way to write a control character.
fn svg_file(drawing: &str) -> String {
    let drawing =
        drawing.replace(char::is_control, " ").replacen("<svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"", 1);
    drawing.replacen('>', &format!("><style><![CDATA[{MAP_STYLES}]]></style>"), 1)
}
