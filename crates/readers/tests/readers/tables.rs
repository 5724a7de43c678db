use galloper_readers::Pasted;

use crate::{odds, run_cases};

fn read(text: &str) -> Pasted {
    Pasted::read(text, None).unwrap()
}

#[test]
fn every_form_of_table_is_read_or_refused_as_its_case_says() {
    run_cases(include_str!("tables.txt"), |text| Pasted::read(text, None).map(|pasted| odds(&pasted)));
}

#[test]
fn line_ends_and_padding_change_nothing() {
    for text in [
        "d6\r\n1-4 Wait\r\n5-6 Go\r\n",
        "\u{feff}d6\r1-4\u{a0}Wait\r5-6 Go",
        "\n\n  d6  \n  1-4 Wait \n\n  5-6 Go\u{200b}",
    ] {
        assert_eq!(odds(&read(text)), "Wait 2/3 | Go 1/3", "{text:?}");
    }
}

#[test]
fn the_player_is_told_which_dice_were_used_and_why() {
    let says = |pasted: &Pasted, words: &str| assert!(pasted.remarks.join(" ").contains(words), "{:?}", pasted.remarks);
    let rows = "3 or less: Wait\n4-7: Walk\n8+: Run";
    says(&read(rows), "2d6, which is assumed");
    says(&read(&format!("Roll a D10\n{rows}")), "d10, as the table says");
    says(&read("d6\n1-3 Wait\n4-6 Walk\n7+ Run"), "Only with a modifier can d6 reach all of line 4");
    says(&read("1-5 Wait\n6 Roll twice"), "further rolls on line 2 are left to you");

    let chosen = Pasted::read(&format!("d10\n{rows}"), Some("d8")).unwrap();
    says(&chosen, "d8, as you chose");
    assert_eq!(odds(&chosen), "Wait 3/8 | Walk 1/2 | Run 1/8");
    assert!(Pasted::read(rows, Some("dice")).unwrap_err().to_string().starts_with("the dice \"dice\" can't be rolled"));
}

#[test]
fn the_words_round_a_table_become_its_title_and_its_note() {
    let pasted = read("# Couriers\nFor each order sent.\nRoll 1D6:\n1-4 Arrives\n5-6 Lost\n\n* Not at night.");
    let expected = toml::toml! {
        title = "Couriers"
        note = "For each order sent.\nNot at night."
        roll = "d6"
        rows = [{ on = "1-4", text = "Arrives" }, { on = "5-6", text = "Lost" }]
    };
    assert_eq!(pasted.table("unused"), expected);
    assert!(pasted.remarks.last().unwrap().ends_with("lines 2, 7."));
}

#[test]
fn a_matrix_is_one_table_whose_column_is_chosen_by_a_fact() {
    let pasted = read("d6,Day,Night\n1-5,Seen,Missed\n6,Reroll,Seen");
    let expected = toml::toml! {
        title = "Untitled table"
        roll = "d6"
        column = "light"
        rows = [
            { column = "Day", on = "1-5", text = "Seen" },
            { column = "Day", on = "6", text = "Reroll", again = true },
            { column = "Night", on = "1-5", text = "Missed" },
            { column = "Night", on = "6", text = "Seen" },
        ]
    };
    assert_eq!((pasted.table("light"), pasted.columns), (expected, vec!["Day".into(), "Night".into()]));
}

#[test]
fn lines_round_a_table_that_begin_or_end_with_a_signed_number_are_its_modifiers() {
    let rows = "Morale (2d6)\n2-5 Run\n6-8 Waver\n9-12 Stand\n";
    let lists = [
        "+1 if general attached\n-2 if flanked\n-1 per stand lost",
        "\nModifiers:\n• +1 General attached\n• −2 when flanked.\n• –1 for each stand lost",
        "\nGeneral attached: +1\nFlanked (-2)\nEach stand lost -1",
    ];
    for list in lists {
        let table = read(&format!("{rows}{list}"));
        let found: Vec<_> = table.modifiers.iter().map(|it| (it.add, it.why.to_lowercase(), it.is_for_each)).collect();
        let meant = [(1, "general attached", false), (-2, "flanked", false), (-1, "stand lost", true)];
        assert_eq!(found, meant.map(|(add, why, each)| (add, why.to_owned(), each)), "{list}");
        assert!(!table.table("").contains_key("note"), "{list}");
    }
    for note in ["Add +1 if charging and go on", "+1 if charging, -1 if tired", "Roll at +1 for guards"] {
        let table = read(&format!("{rows}\n{note}"));
        assert!(table.modifiers.is_empty() && table.table("").contains_key("note"), "{note}");
    }
}
