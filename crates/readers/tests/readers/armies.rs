use galloper_model::Period;
use galloper_readers::ArmyList;

use crate::{muster, run_cases};

#[test]
fn every_form_of_army_is_read_or_refused_as_its_case_says() {
    run_cases(include_str!("armies.txt"), |text| ArmyList::read(text).map(|army| muster(&army)));
}

#[test]
fn the_template_is_an_army() {
    let army = ArmyList::read(&ArmyList::template()).unwrap();
    assert_eq!((army.name.as_str(), army.commands.len(), army.commands[0].units[0].quality), ("My army", 2, 1));
}

#[test]
fn a_name_is_never_written_as_a_formula() {
    let mut army = ArmyList::diced(Period::RifleEra, 1, 1);
    army.commands[0].units[0].name = "=1+1".into();
    assert!(army.to_csv().contains(",'=1+1,"));
    assert_eq!(ArmyList::read(&army.to_csv()), Ok(army));
}

#[test]
fn a_diced_army_has_the_units_asked_for_and_no_empty_command() {
    for units in [1, 2, 5, 17, 256, 1000] {
        let army = ArmyList::diced(Period::TanksAndInfantry, units, 7);
        assert_eq!(army.commands.iter().map(|command| command.units.len()).sum::<usize>(), units);
        assert!(army.commands.iter().all(|command| !command.units.is_empty()));
        assert_eq!(ArmyList::read(&army.to_csv()), Ok(army));
    }
}
