//! Excel's workbooks. Cells are streamed, as one in a far corner would make a sheet's whole grid enormous.

use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::damaged;
use super::sheet::{Sheet, Writer, number};
use crate::Misread;

/// Sheets may share one part of the archive, which would then be unpacked once for each.
const SHEET_LIMIT: usize = 256;

pub(super) fn sheets(bytes: &[u8]) -> Result<Vec<Sheet>, Misread> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let mut listed = workbook.sheets_metadata().to_vec();
    listed.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    match listed.len() {
        0 => return Err(damaged("it has no sheets")),
        1..=SHEET_LIMIT => {}
        _ => return Err(Misread::new("this workbook is past the limit of 256 sheets. Copy the sheet into a new one")),
    }
    let mut writer = Writer::default();
    for sheet in listed {
        let mut cells = workbook.worksheet_cells_reader(&sheet.name).map_err(damaged)?;
        writer.begin(sheet.name.clone(), sheet.visible != SheetVisible::Visible);
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            writer.put((row.into(), column.into()), &words(cell.get_value()), 1)?;
        }
    }
    Ok(writer.sheets)
}

fn words(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(whole) => whole.to_string(),
        DataRef::Float(value) => number(*value),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::SharedString(words) => (*words).into(),
        DataRef::String(words) | DataRef::DurationIso(words) => words.clone(),
        DataRef::DateTimeIso(moment) => moment.chars().take(10).collect(),
        DataRef::DateTime(moment) if !(0.0..3e6).contains(&moment.as_f64()) => number(moment.as_f64()),
        DataRef::DateTime(moment) => match moment.to_ymd_hms_milli() {
            (.., hour, minute, _, _) if moment.as_f64() < 1.0 => format!("{hour}:{minute:02}"),
            (year, month, day, ..) => format!("{year}-{month:02}-{day:02}"),
        },
        DataRef::Error(error) => error.to_string(),
    }
}
