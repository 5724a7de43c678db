//! Goes down the rows of a list, and puts each unit in its command.

use galloper_model::{Arm, Army, Rating, Unit};

use super::headings::{Column, Roster};
use super::spreadsheet::unguarded;
use super::{ArmyList, ListedCommand, arms, figures};
use crate::grid::{Row, Separator};
use crate::misread::quoted;
use crate::text::{among, is_blank, is_total, keyword};
use crate::{Misread, markdown};

/// The name of the command, in a list that names none.
const UNNAMED: &str = "Main body";

/// The list so far. Its methods fail with the cause alone, to which the row's line is added.
struct Muster<'a> {
    roster: &'a Roster,
    commands: Vec<ListedCommand>,
    /// The command that a row belongs to if it names none.
    current: Option<usize>,
    /// A name alone on its row, which becomes a command if units follow it.
    heading: Option<(usize, ListedCommand)>,
    has_strengths: bool,
}

pub(super) fn read(roster: &Roster) -> Result<ArmyList, Misread> {
    let has_strengths = roster.rows.iter().any(|row| !is_blank(roster.cell(row, Column::Strength)));
    let mut muster = Muster { roster, commands: Vec::new(), current: None, heading: None, has_strengths };
    for row in &roster.rows {
        muster.take(row).map_err(|cause| Misread::at(row.line, cause))?;
    }
    match muster.heading {
        Some((line, command))
            if arms::arm(&command.name).is_some() && !roster.columns.contains_key(&Column::Command) =>
        {
            Err(Misread::at(line, format!("{} has no arm or strength. Fill them in", quoted(&command.name))))
        }
        _ if muster.units().next().is_none() => {
            Err(Misread::at(roster.headings.line.max(1), "there are no units below the headings. Give each a row"))
        }
        _ => Ok(ArmyList { name: roster.title.clone(), commands: muster.commands }),
    }
}

impl Muster<'_> {
    fn units(&self) -> impl Iterator<Item = &Unit> {
        self.commands.iter().flat_map(|command| &command.units)
    }

    fn take(&mut self, row: &Row) -> Result<(), String> {
        let roster = self.roster;
        let cell = |column| Some(roster.cell(row, column)).filter(|cell| !is_blank(cell) && !is_ditto(cell));
        if self.is_no_part_of_the_army(row) {
            return Ok(());
        }
        let has_figures = cell(Column::Arm).or(cell(Column::Strength)).or(cell(Column::Count)).is_some();
        // With no column for commands, they are named among the units, on rows of their own.
        let units_have_figures = self.has_strengths || roster.columns.contains_key(&Column::Arm);
        let is_among_units = !roster.columns.contains_key(&Column::Command) && units_have_figures && !has_figures;
        let is_unit = cell(Column::Arm).is_some() || (cell(Column::Unit).is_some() && !is_among_units);
        if roster.headings.cells.is_empty() && row.words().ends_with(')') && !row.filled().any(is_bare_arm) {
            self.heading = Some((row.line, titled(&row.filled().collect::<Vec<_>>().join(", "))?));
            return Ok(());
        }
        let name = cell(Column::Command).or(cell(Column::Unit).filter(|_| is_among_units));
        let said = ListedCommand {
            name: name.map(unguarded).unwrap_or_default().into(),
            commander: cell(Column::Commander).map(|name| unguarded(name).into()),
            rating: cell(Column::Rating).map(rating).transpose()?,
            character: cell(Column::Character).map(character).transpose()?,
            units: Vec::new(),
        };
        if is_unit {
            self.open_heading(&said)?;
            let place = self.join(said)?;
            let units = self.units_on(row)?;
            self.commands[place].units.extend(units);
        } else if let (None, Some(figure)) = (name, cell(Column::Strength)) {
            return Err(format!("the strength {} has no unit. Give its name and arm", quoted(figure)));
        } else if name.is_some() && has_commander(&said) {
            self.heading = None;
            self.open(said)?;
        } else if let Some(name) = name {
            self.heading = Some((row.line, if name == said.name { titled(name)? } else { said }));
        } else if has_commander(&said) {
            self.open_heading(&said)?;
            self.join(said)?;
        }
        Ok(())
    }

    /// Totals, the headings over again, and a row of measures below them.
    fn is_no_part_of_the_army(&self, row: &Row) -> bool {
        let roster = self.roster;
        let (arm, strength) = (roster.cell(row, Column::Arm), roster.cell(row, Column::Strength));
        let is_label = |cell: &str| is_total(cell) && unguarded(cell) == cell;
        let repeats = |place: &usize| row.get(*place).eq_ignore_ascii_case(roster.headings.get(*place));
        let is_measure = |cell: &str| cell.starts_with(['(', '[']) && cell.ends_with([')', ']']);
        let is_sum = || {
            let sum = |units: &mut dyn Iterator<Item = &Unit>| units.map(|unit| u64::from(unit.strength)).sum::<u64>();
            let of_command = self.current.map_or(0, |place| sum(&mut self.commands[place].units.iter()));
            let figure = figures::strength(strength, roster.separator);
            figure.is_ok_and(|figure| [of_command, sum(&mut self.units())].contains(&figure.into()))
        };
        let is_unnamed = roster.cell(row, Column::Unit).is_empty();
        let named = [Column::Command, Column::Commander, Column::Unit, Column::Arm].map(|it| roster.cell(row, it));
        (named.into_iter().chain([row.get(0)]).any(is_label)
            && (is_unnamed || is_label(arm) || arms::arm(arm).is_none()))
            || roster.columns.values().all(repeats)
            || row.filled().all(is_measure)
            || (!row.is_wide() && is_sum())
    }

    /// Makes a command of the name above a row, unless the row names another.
    fn open_heading(&mut self, said: &ListedCommand) -> Result<(), String> {
        match self.heading.take() {
            Some((_, command)) if said.name.is_empty() || said.name == command.name => self.open(command).map(drop),
            _ => Ok(()),
        }
    }

    fn open(&mut self, command: ListedCommand) -> Result<usize, String> {
        if self.commands.len() == Army::COMMAND_LIMIT {
            return Err(format!("this is past the limit of {} commands in an army. Join some", Army::COMMAND_LIMIT));
        }
        self.commands.push(command);
        Ok(*self.current.insert(self.commands.len() - 1))
    }

    /// The place of the command that a row belongs to, which learns what the row says of its commander.
    fn join(&mut self, mut said: ListedCommand) -> Result<usize, String> {
        // In a list with no names for its commands, each commander has one of his own.
        if said.name.is_empty() && !self.roster.columns.contains_key(&Column::Command) {
            let is_new = |name: &String| {
                self.current.is_none_or(|it| self.commands[it].commander.as_ref().is_some_and(|it| it != name))
            };
            said.name = said.commander.clone().filter(is_new).unwrap_or_default();
        }
        let known = match said.name.as_str() {
            "" => self.current,
            name => self.commands.iter().rposition(|command| command.name.eq_ignore_ascii_case(name)),
        };
        let Some(place) = known else {
            let name = if said.name.is_empty() { UNNAMED.into() } else { said.name };
            return self.open(ListedCommand { name, ..said });
        };
        let command = &mut self.commands[place];
        let name = quoted(&command.name);
        let clash = |what: &str, first: String, second: String| {
            format!("{name} has two {what}, {first} and {second}. Give it one, or give each command a name of its own")
        };
        agree(&mut command.commander, said.commander).map_err(|[a, b]| clash("commanders", quoted(&a), quoted(&b)))?;
        agree(&mut command.rating, said.rating)
            .map_err(|[a, b]| clash("ratings", a.get().to_string(), b.get().to_string()))?;
        agree(&mut command.character, said.character)
            .map_err(|[a, b]| clash("characters", a.to_string(), b.to_string()))?;
        Ok(*self.current.insert(place))
    }

    /// The unit on a row, as many times as the row says.
    fn units_on(&self, row: &Row) -> Result<Vec<Unit>, String> {
        let cell = |column| self.roster.cell(row, column);
        let written = Some(cell(Column::Unit)).filter(|name| !name.is_empty()).unwrap_or(cell(Column::Arm));
        let (count, name) = match (cell(Column::Count), unguarded(written)) {
            ("", name) if name == written => figures::multiple(name).unwrap_or((1, name)),
            ("", name) => (1, name),
            (count, name) => (figures::whole(count.trim_matches(['x', '×', ' '])).unwrap_or(0), name),
        };
        if count < 1 {
            let count = quoted(Some(cell(Column::Count)).filter(|it| !it.is_empty()).unwrap_or(written));
            return Err(format!("{count} is not a number of units. Give a whole number, 1 or more"));
        }
        if count > (Army::UNIT_LIMIT - self.units().count()) as i64 {
            return Err("this is past the limit of 1,000 units in an army. Join some".into());
        }
        let mut unit = Unit::new(name, self.arm(cell(Column::Arm), name)?, self.strength(row, name)?);
        if !is_blank(cell(Column::Quality)) {
            unit.quality = arms::quality(cell(Column::Quality)).ok_or_else(|| {
                format!(
                    "{} is not a quality. Use elite, veteran, regular, militia or levy",
                    quoted(cell(Column::Quality))
                )
            })?;
        }
        unit.role = arms::ROLES.iter().find(|(_, word)| cell(Column::Role).eq_ignore_ascii_case(word)).map(|it| it.0);
        if count > 1 && name.len() > 1000 {
            return Err(format!("{} is too long for the name of several units. Shorten it", quoted(name)));
        }
        let numbered = |number| {
            let mut unit = unit.clone();
            unit.name = if count == 1 { name.into() } else { format!("{name} {number}") };
            unit
        };
        Ok((1..=count).map(numbered).collect())
    }

    fn arm(&self, cell: &str, name: &str) -> Result<Arm, String> {
        const CHOICE: &str = "infantry, skirmishers, cavalry, tanks, artillery or anti-tank";
        let above = self.current.and_then(|place| self.commands[place].units.last()).or(self.units().last());
        match above {
            Some(above) if is_ditto(cell) => Ok(above.arm),
            _ if is_blank(cell) => {
                arms::arm(name).ok_or_else(|| format!("{} has no arm. Under Arm, give {CHOICE}", quoted(name)))
            }
            _ => arms::arm(cell)
                .ok_or_else(|| format!("{} is not an arm that Galloper knows. Use {CHOICE}", quoted(cell))),
        }
    }

    fn strength(&self, row: &Row, name: &str) -> Result<u32, String> {
        let roster = self.roster;
        let Some(&place) = roster.columns.get(&Column::Strength).filter(|_| self.has_strengths) else { return Ok(1) };
        let (cell, next) = (row.get(place), row.get(place + 1));
        if cell.is_empty() {
            return Err(format!("{} has no strength. Give a whole number, such as 600", quoted(name)));
        }
        let is_digits = |cell: &str| cell.bytes().all(|byte| byte.is_ascii_digit());
        let has_spilt = row.cells.len() > roster.headings.cells.len()
            || among("note, notes, comment, comments, remarks", &keyword(roster.headings.get(place + 1)));
        let may_be_thousands = cell.len() <= 2 && next.len() == 3 && is_digits(cell) && is_digits(next);
        if roster.separator == Separator::Comma && has_spilt && may_be_thousands {
            return Err(format!("\"{cell},{next}\" could be one figure or two. Write it without the comma"));
        }
        figures::strength(cell, roster.separator)
    }
}

/// Fills in what was not known, or gives both values if they differ.
fn agree<T: PartialEq + Clone>(known: &mut Option<T>, said: Option<T>) -> Result<(), [T; 2]> {
    match said {
        Some(said) if *known.get_or_insert_with(|| said.clone()) != said => {
            Err([known.clone().unwrap_or(said.clone()), said])
        }
        _ => Ok(()),
    }
}

fn has_commander(command: &ListedCommand) -> bool {
    command.commander.is_some() || command.rating.is_some() || command.character.is_some()
}

fn is_bare_arm(cell: &str) -> bool {
    arms::bare_arm(cell).is_some()
}

pub(super) fn is_ditto(cell: &str) -> bool {
    ["\"", "”", "〃", "ditto", "do."].iter().any(|mark| cell.eq_ignore_ascii_case(mark))
}

/// A command named on a row of its own: "Left wing:" or "Left wing (Hill, 4, cautious)".
fn titled(title: &str) -> Result<ListedCommand, String> {
    let title = markdown::heading(title).unwrap_or(title).trim_end_matches(':');
    let mut command = ListedCommand { name: title.into(), ..ListedCommand::default() };
    if let Some((name, inside)) = title.strip_suffix(')').and_then(|title| title.rsplit_once(" ("))
        && let Some((commander, rest)) = inside.split_once(',')
    {
        (command.name, command.commander) = (name.into(), Some(commander.trim().into()));
        for part in rest.split(',').map(str::trim) {
            match arms::character(part) {
                Some(character) => command.character = Some(character),
                None => command.rating = Some(rating(part.trim_start_matches("rating").trim())?),
            }
        }
    }
    Ok(command)
}

fn rating(cell: &str) -> Result<Rating, String> {
    let rating = figures::whole(cell).and_then(|rating| Rating::try_from(rating).ok());
    rating.ok_or_else(|| format!("{} is not a rating. Give a number from 1 to 6, or leave it empty", quoted(cell)))
}

fn character(cell: &str) -> Result<galloper_model::Character, String> {
    arms::character(cell).ok_or_else(|| {
        format!("{} is not a character. Use rash, bold, steady, cautious or timid, or leave it empty", quoted(cell))
    })
}
