use galloper_model::{Period, Point, Side};
use galloper_readers::ArmyList;
use galloper_scenarios::campaign::{Campaign, Surroundings};
use galloper_workshop::{Kind, Part, Pen, Refusal, Work};

use crate::{edit, start};

const WESTON: [i32; 2] = [120, 400];
const EASTON: [i32; 2] = [1080, 400];
const MIDDLE: [i32; 2] = [600, 300];

fn copy(name: &str) -> Work {
    Work::of_campaign(&Campaign::named(name).unwrap()).unwrap()
}

fn chart(work: &Work, pen: Pen, points: &[[i32; 2]], name: &str) -> Result<Work, Refusal> {
    work.charted(pen, &Vec::from_iter(points.iter().copied().map(Point::from)), name)
}

#[test]
fn every_form_of_every_campaign_saves_it_unchanged_and_its_file_opens() {
    for (name, campaign) in Campaign::shipped() {
        let list = if campaign.is_a_chain() { Part::Links } else { Part::Places };
        for part in [Part::About, list, Part::Army(Side::Blue), Part::Army(Side::Red)] {
            let saved = edit(&copy(name), &part, &[], &[]).unwrap();
            assert_eq!(&saved.campaign().unwrap(), campaign, "{name}: {part}");
            assert_eq!(Work::import(saved.text().as_bytes()).unwrap().kind(), Kind::Campaign);
        }
    }
}

#[test]
fn a_map_is_drawn_from_nothing_until_it_can_be_played() {
    let mut work = start("country");
    assert_eq!(work.lacks(), ["no roads lead from Weston to Easton"]);
    for (pen, points, name) in [
        (Pen::Town, &[MIDDLE][..], "Midham"),
        (Pen::Road, &[WESTON, MIDDLE], ""),
        (Pen::Road, &[MIDDLE, EASTON], ""),
        (Pen::Pass, &[EASTON, MIDDLE], ""),
        (Pen::River, &[[400, 0], [380, 400], [400, 800]], "the Wend"),
        (Pen::Ground, &[MIDDLE], ""),
        (Pen::Depot, &[MIDDLE], ""),
        (Pen::RedAim, &[MIDDLE], ""),
        (Pen::Column, &[WESTON, MIDDLE], ""),
        (Pen::Name, &[MIDDLE], "Medway"),
        (Pen::Move, &[MIDDLE, [640, 200]], ""),
    ] {
        work = chart(&work, pen, points, name).unwrap();
    }
    assert!(work.lacks().is_empty());
    let campaign = work.campaign().unwrap();
    let town = &campaign.towns[2];
    assert_eq!((town.at, town.ground, town.held_by), (Point::new(640, 200), Surroundings::Woods, Some(Side::Blue)));
    assert_eq!(
        Vec::from_iter(campaign.roads.iter().map(|it| (&*it.to, it.pass))),
        [("Medway", false), ("Medway", true)]
    );
    assert_eq!((campaign.worth(Side::Red, 2), &*campaign.blue.columns[0].at), (1, "Medway"));

    let erased = chart(&work, Pen::Erase, &[[640, 200]], "").unwrap();
    assert!(erased.campaign().unwrap().roads.is_empty());
    assert!(erased.lacks().contains(&"say which town the main body starts at".into()));
    assert_eq!(erased.undone().unwrap().text(), work.text());
}

#[test]
fn a_stroke_that_means_nothing_is_refused_with_its_cause() {
    for (pen, points, name, cause) in [
        (Pen::Road, &[WESTON, MIDDLE][..], "", "end the stroke on a town"),
        (Pen::Town, &[WESTON], "", "there is a town there already"),
        (Pen::Name, &[WESTON], "easton", "is used twice"),
        (Pen::Erase, &[MIDDLE], "", "nothing there"),
        (Pen::Town, &[], "", "say where"),
    ] {
        assert!(chart(&start("country"), pen, points, name).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn whatever_names_a_town_or_a_link_follows_it_when_a_form_renames_or_removes_it() {
    let map = edit(&copy("the-valley"), &Part::Places, &["remove:towns:0"], &[("towns.3.name", "Kernstown")]).unwrap();
    assert!(map.lacks().is_empty() && !map.text().contains("Kernville") && !map.text().contains("Wharton"));
    assert_eq!(map.campaign().unwrap().blue.columns[0].at, "Kernstown");

    let chain = edit(&copy("the-siege"), &Part::Links, &["remove:links:6"], &[("links.1.title", "The sally")]).unwrap();
    let links = chain.campaign().unwrap().links;
    assert_eq!((links[0].if_blue_wins.as_deref(), links[3].otherwise.as_deref()), (Some("The sally"), None));
}

#[test]
fn a_campaign_takes_another_period_and_an_army_of_the_players_own() {
    let ancient = edit(&copy("the-valley"), &Part::About, &[], &[("period", "ancients")]).unwrap();
    assert_eq!(ancient.campaign().unwrap().period, Period::Ancients);
    let own = ancient.with_period(Period::default().warfare()).unwrap();
    let enlisted = own.with_army(Side::Red, &ArmyList::diced(Period::default(), 16, 1)).unwrap();
    let campaign = edit(&enlisted, &Part::About, &[], &[]).unwrap().campaign().unwrap();
    assert!(enlisted.lacks().is_empty() && campaign.own_period.is_some());
    assert_eq!(campaign.red.columns.iter().map(|column| column.units.len()).sum::<usize>(), 16);
}
