//! The forms of a campaign. Its towns and links are known by name, so whatever names one follows it when it is renamed.

use galloper_model::{Period, Side};
use galloper_scenarios::campaign::Campaign;
use galloper_scenarios::situations;
use toml::{Table, Value};

use crate::document::{each_mut, parsed, section, word};
use crate::form::plainly;
use crate::part::Layout;
use crate::{Part, Shape, Spec, army, period};

/// The key under which a town or a link carries its old name through a form.
const WAS: &str = "was";

pub(crate) fn layout(campaign: &Campaign, document: &Table, part: &Part) -> Option<Layout> {
    match part {
        Part::About => Some(about(campaign, document)),
        Part::Places if !campaign.is_a_chain() => Some(places(campaign, document)),
        Part::Links if campaign.is_a_chain() => Some(links(campaign, document)),
        Part::Army(side) => Some(belligerent(campaign, document, *side)),
        _ => None,
    }
}

fn about(campaign: &Campaign, document: &Table) -> Layout {
    let (periods, period) = period::choice(campaign.period, campaign.own_period.as_ref());
    let specs = vec![
        Spec::new("title", "Title", Shape::Line).needed(),
        Spec::new("summary", "In one sentence", Shape::Prose),
        Spec::new("briefing", "What both sides know, with {blue} and {red} for the armies' names", Shape::Prose),
        Spec::new("turns", "Turns", Shape::Whole).needed().awake_if(!campaign.is_a_chain()),
        periods,
    ];
    let mut layout = Layout::direct("Title, length and period", specs, document);
    layout.values.insert("period".into(), period.into());
    let (direct, mut campaign) = (layout.apply, campaign.clone());
    layout.apply = Box::new(move |mut values, document| {
        match word(&values, "period").parse::<Period>() {
            Ok(period) if period.warfare() != campaign.warfare() => {
                (campaign.period, campaign.own_period) = (period, None);
                super::enlist_again(&mut campaign);
                *document = parsed(&campaign.text())?;
            }
            _ => drop(values.insert("period".into(), campaign.period.to_string().into())),
        }
        direct(values, document)
    });
    layout
}

fn towns(campaign: &Campaign) -> Shape {
    Shape::optional("", campaign.towns.iter().map(|town| (&town.name, &town.name)))
}

fn armies(campaign: &Campaign) -> [(Side, String); 2] {
    Side::BOTH.map(|side| (side, campaign.army(side)))
}

fn places(campaign: &Campaign, document: &Table) -> Layout {
    let town = vec![
        Spec::new("name", "Name", Shape::Line).needed(),
        Spec::new("ground", "Ground", Shape::choice(plainly(["open", "woods", "hills", "fortress"]))),
        Spec::new("depot", "It is a depot", Shape::Flag),
        Spec::new("held_by", "Held at the start by", Shape::optional("nobody", armies(campaign))),
        Spec::hidden("at"),
        Spec::hidden(WAS),
    ];
    let road = vec![
        Spec::new("from", "From", towns(campaign)).needed(),
        Spec::new("to", "To", towns(campaign)).needed(),
        Spec::new("pass", "By a mountain pass", Shape::Flag),
    ];
    let river = vec![Spec::new("name", "Name", Shape::Line).hint("the Aller").needed(), Spec::hidden("path")];
    let specs = vec![
        Spec::new("towns", "Towns", Shape::List("town", town))
            .hint("A new one is put in the middle of the map. Removing one removes its roads, and any aim at it.")
            .needed(),
        Spec::new("roads", "Roads", Shape::List("road", road)),
        Spec::new("rivers", "Rivers", Shape::List("river", river)).hint("A new one runs down the middle of the map."),
    ];
    let layout = Layout::direct("Towns, roads and rivers", specs, document);
    renaming(layout, ("towns", "name"), |names, document| {
        let [width, depth] = Campaign::SIZE;
        for town in each_mut(document, "towns") {
            town.entry("at").or_insert(vec![width / 2, depth / 2].into());
        }
        for river in each_mut(document, "rivers") {
            river.entry("path").or_insert(vec![vec![width / 2, 0], vec![width / 2, depth]].into());
        }
        retain(document, "roads", |road| names.follow(road, "from") && names.follow(road, "to"));
        for side in Side::BOTH {
            let army = section(document, &side.to_string());
            retain(army, "aims", |aim| names.follow(aim, "town"));
            each_mut(army, "columns").for_each(|column| _ = names.follow(column, "at"));
        }
    })
}

fn links(campaign: &Campaign, document: &Table) -> Layout {
    let next =
        || Shape::optional("the chain ends", campaign.links.iter().skip(1).map(|link| (&link.title, &link.title)));
    let link = vec![
        Spec::new("title", "Title", Shape::Line).needed(),
        Spec::new("story", "How it has come about, with {blue} and {red} for the armies' names", Shape::Prose),
        Spec::new("situation", "Situation", Shape::choice(situations().iter().map(|it| (it.id, &it.title)))).needed(),
        Spec::new("attacker", "Who attacks", Shape::choice(armies(campaign))).needed(),
        Spec::new("points", "Points for winning", Shape::Whole).hint("2"),
        Spec::new("if_blue_wins", "If blue wins", next()),
        Spec::new("otherwise", "If red wins, or it is drawn", next()),
        Spec::hidden(WAS),
    ];
    let specs = vec![
        Spec::new("links", "Battles", Shape::List("battle", link))
            .hint("It begins with the first, and each leads to one further down. Save a new one before you lead to it.")
            .needed(),
    ];
    renaming(Layout::direct("The battles of the chain", specs, document), ("links", "title"), |names, document| {
        for link in each_mut(document, "links") {
            names.follow(link, "if_blue_wins");
            names.follow(link, "otherwise");
        }
    })
}

fn belligerent(campaign: &Campaign, document: &Table, side: Side) -> Layout {
    let has_a_map = !campaign.is_a_chain();
    let aim = vec![
        Spec::new("town", "Town", towns(campaign)).needed(),
        Spec::new("points", "Points", Shape::Whole).hint("2"),
    ];
    let mut column = vec![
        Spec::new("name", "Column", Shape::Line).hint("the left wing").needed(),
        Spec::new("at", "Starts at", towns(campaign)).awake_if(has_a_map),
        Spec::new("commander", "Commander", Shape::Line).hint("any name"),
    ];
    column.extend(
        army::commander().into_iter().chain([army::units("units", "Units", Some(campaign.warfare())).needed()]),
    );
    let specs = vec![
        Spec::new("name", "Name", Shape::Line).hint("the Russians"),
        Spec::new("briefing", "What I am told on taking this side", Shape::Prose),
        Spec::new("aims", "Aims", Shape::List("aim", aim)).awake_if(has_a_map),
        Spec::new("columns", "Columns", Shape::List("column", column)).hint(match has_a_map {
            true => "The army's commander marches with the first.",
            false => "With none, an army is raised as the chain begins, for the period and the collection of the day.",
        }),
    ];
    let values = document.get(&side.to_string()).and_then(Value::as_table).cloned().unwrap_or_default();
    let apply = move |values: Table, document: &mut Table| {
        document.insert(side.to_string(), values.into());
        Ok(())
    };
    Layout { title: format!("The {side} army"), specs, values, apply: Box::new(apply) }
}

/// Each old name of a town or a link that is still there, in lower case, with its new one.
struct Names(Vec<(String, String)>);

impl Names {
    /// Gives the name under a key its new form, or takes it out if what it named has gone. Says whether it is left.
    fn follow(&self, table: &mut Table, key: &str) -> bool {
        let old = word(table, key).trim().to_lowercase();
        match self.0.iter().find(|(was, _)| *was == old) {
            Some((_, new)) => table.insert(key.into(), new.as_str().into()),
            None => table.remove(key),
        };
        table.contains_key(key)
    }
}

/// Lets the items of a `list` be renamed under their `key`. Once the form is applied, `tie_up` mends the rest.
fn renaming(mut layout: Layout, (list, key): (&'static str, &'static str), tie_up: fn(&Names, &mut Table)) -> Layout {
    for item in each_mut(&mut layout.values, list) {
        item.insert(WAS.into(), word(item, key).into());
    }
    let direct = layout.apply;
    layout.apply = Box::new(move |mut values, document| {
        let renamed =
            |item: &mut Table| Some((item.remove(WAS)?.as_str()?.trim().to_lowercase(), word(item, key).into()));
        let names = Names(each_mut(&mut values, list).filter_map(renamed).collect());
        direct(values, document)?;
        tie_up(&names, document);
        Ok(())
    });
    layout
}

fn retain(table: &mut Table, list: &str, mut keep: impl FnMut(&mut Table) -> bool) {
    if let Some(items) = table.get_mut(list).and_then(Value::as_array_mut) {
        items.retain_mut(|item| item.as_table_mut().is_some_and(&mut keep));
    }
}
