//! The chronicle of a campaign.

use galloper_field::Field;
use galloper_game::Dispatch;
use galloper_game::campaign::{Account, CampaignGame, Chart};
use galloper_model::Side;

use super::passages::{BattleReport, Passage};
use crate::drawing::{self, Overlay, Theatre, country};
use crate::shell::words::types;

pub(super) fn write(report: &mut BattleReport, game: &CampaignGame) {
    let (view, chronicle) = (game.view(), game.chronicle());
    let side = view.settings.side;
    let map = |caption: &str, chart: &Chart| Passage::Map {
        caption: caption.into(),
        drawing: country::draw(view.campaign, &country::Overlay::of(chart, Some(side))),
    };
    report.say("", &view.campaign.fill(&view.campaign.briefing));
    for chapter in &chronicle.chapters {
        report.passages.push(Passage::Heading(chapter.title.clone()));
        report.say("", &chapter.news.join(" "));
        match (&chapter.truth, &chapter.believed) {
            (Some(truth), _) => report.passages.push(map("Where both armies really were.", truth)),
            (_, Some(believed)) => report.passages.push(map("The enemy, as far as he was known.", believed)),
            _ => {}
        }
        if !chapter.his_orders.is_empty() {
            report.say("The enemy's orders", &chapter.his_orders.join(" "));
        }
        chapter.battles.iter().for_each(|account| battle(report, account, side));
    }
    if let Some(verdict) = &view.verdict {
        report.is_final = true;
        report.passages.push(Passage::Heading(verdict.label.clone()));
        report.say("", &verdict.text);
    }
    roll(report, &view.campaign.army(side), &game.roll());
    roll(report, &view.campaign.army(side.other()), &chronicle.his_roll);
    report.say("", &chronicle.notes.join(" "));
}

fn battle(report: &mut BattleReport, account: &Account, chair: Side) {
    let Ok(field) = Field::read(&account.scenario) else { return };
    let scenario = field.scenario();
    report.passages.push(Passage::Subheading(scenario.title.clone()));
    report.say("", &scenario.briefing);
    report.list(
        Side::BOTH.map(|side| {
            format!("For {}: {}.", scenario.army(side).name, types(scenario, &scenario.army(side).roster()))
        }),
    );
    let (caption, drawing) = match &account.frame {
        Some(frame) => (format!("The field in turn {}.", frame.turn), Theatre::new(&field, chair).still(frame)),
        None => {
            let overlay = Overlay { markers: &account.markers, ..Overlay::default() };
            ("The field as the battle began.".into(), drawing::draw(scenario, chair, &overlay))
        }
    };
    report.passages.push(Passage::Map { caption, drawing });
    report.list(account.story.iter().cloned());
    let result =
        account.winner.map_or("It was drawn".into(), |side| format!("Victory to {}", scenario.army(side).name));
    report.say(&result, &account.decision);
}

fn roll(report: &mut BattleReport, army: &str, columns: &[Dispatch]) {
    report.passages.extend(columns.first().map(|_| Passage::Heading(format!("The roll of {army}"))));
    for column in columns {
        report.say(&column.title, &column.text);
        report.details(&column.details);
    }
}
