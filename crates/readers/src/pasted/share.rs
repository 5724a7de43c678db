//! Chances and weights in place of rolls: "20%", "12,5 %", "0.25", "1/6", "2 in 6", "x3".

use num_integer::Integer;

use super::draft::Entry;
use crate::Misread;
use crate::misread::quoted;

/// Shares are worked in these parts of 1, in which any chance on the usual dice is whole, as is any decimal.
const ONE: u128 = 2_u128.pow(10) * 3_u128.pow(4) * 5_u128.pow(9) * 7 * 11 * 13;
/// Past this a spreadsheet is showing a fraction that doesn't end.
const DECIMALS: usize = 6;
/// Such a decimal is taken for a fraction with one of these below the line, if one is near enough.
const DENOMINATORS: [u128; 5] = [720, 7, 11, 13, 1296];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Whole,
    Decimal,
    Percent,
    Fraction,
    /// "x3"
    Times,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Share {
    pub form: Form,
    /// The number as written, so 20 for "20%", in parts of [`ONE`].
    size: u128,
    /// How far it may have been rounded.
    slack: u128,
}

impl Share {
    pub(super) fn read(cell: &str) -> Option<Self> {
        let percent = ["%", "percent", "per cent"].iter().find_map(|sign| cell.strip_suffix(sign));
        let times = || cell.strip_prefix(['x', '×']).or_else(|| cell.strip_suffix(['x', '×']));
        if let Some((above, below)) = cell.split_once('/').or_else(|| cell.split_once(" in ")) {
            let (above, below) = (Self::number(above)?.size, Self::number(below)?.size);
            let common = above.gcd(&below).max(1);
            let size = (above / common).checked_mul(ONE)?.checked_div(below / common)?;
            return (above <= below).then_some(Self { form: Form::Fraction, size, slack: 1 });
        }
        match (percent, times()) {
            (Some(number), _) => Some(Self { form: Form::Percent, ..Self::number(number)? }),
            (_, Some(number)) => Some(Self { form: Form::Times, ..Self::number(number)? }),
            _ => Self::number(cell),
        }
    }

    fn number(text: &str) -> Option<Self> {
        let (whole, decimals) = text.trim().split_once(['.', ',']).unwrap_or((text.trim(), ""));
        if whole.len() > 9 || !whole.bytes().chain(decimals.bytes()).all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        let decimals = &decimals[..decimals.len().min(DECIMALS)];
        let step = ONE / 10_u128.pow(decimals.len() as u32);
        let size = format!("{whole}{decimals}").parse::<u128>().ok()? * step;
        let simple = |below: u128| (size * below).div_ceil(ONE) * ONE / below;
        let is_cut_short = |whole: &u128| decimals.len() == DECIMALS && whole - size <= step;
        let size = DENOMINATORS.map(simple).into_iter().find(is_cut_short).unwrap_or(size);
        Some(Self {
            form: if size.is_multiple_of(ONE) { Form::Whole } else { Form::Decimal },
            size,
            slack: step / 2 + step * u128::from(decimals.len() == DECIMALS),
        })
    }
}

/// The weights of rows that give their chances, which must come to a certainty. A remark tells of any rounding.
pub(super) fn chances(entries: &[Entry], remarks: &mut Vec<String>) -> Result<Vec<u32>, Misread> {
    let mut shares = read_all(entries, "a chance, such as 25% or 1/6")?;
    let bare: u128 = shares.iter().filter(|share| share.form != Form::Percent).map(|share| share.size).sum();
    let are_of_one = bare < 2 * ONE && shares.iter().all(|share| share.form != Form::Percent);
    for share in shares.iter_mut().filter(|share| are_of_one || share.form == Form::Fraction) {
        (share.size, share.slack) = (share.size * 100, share.slack * 100);
    }
    let (sum, slack) = shares.iter().fold((0, 0), |(sum, slack), share| (sum + share.size, slack + share.slack));
    let (error, percent) = (sum.abs_diff(100 * ONE), ((sum * 100 + ONE / 2) / ONE) as f64 / 100.0);
    if error > slack.min(2 * ONE) {
        let cause = format!("the chances add up to {percent}%, not 100%. Mend them, or head plain numbers Weight");
        return Err(Misread::at(entries.last().map_or(1, |entry| entry.line), cause));
    }
    remarks
        .extend((error > ONE / 200).then(|| format!("The chances add up to {percent}%, so were taken in proportion.")));
    in_proportion(&shares, entries)
}

pub(super) fn weights(entries: &[Entry]) -> Result<Vec<u32>, Misread> {
    in_proportion(&read_all(entries, "a weight, such as 3")?, entries)
}

fn read_all(entries: &[Entry], what: &str) -> Result<Vec<Share>, Misread> {
    let fault = |entry: &Entry| Misread::at(entry.line, format!("{} is not {what}", quoted(&entry.key)));
    entries.iter().map(|entry| Share::read(&entry.key).ok_or_else(|| fault(entry))).collect()
}

/// Whole numbers stay as they were written, so that the player knows them again.
fn in_proportion(shares: &[Share], entries: &[Entry]) -> Result<Vec<u32>, Misread> {
    let unit = shares.iter().fold(ONE, |unit, share| unit.gcd(&share.size));
    let line = entries.first().map_or(1, |entry| entry.line);
    match shares.iter().map(|share| share.size / unit).sum::<u128>() {
        0 => Err(Misread::at(line, "every weight is 0, so nothing could come up")),
        1..=1_000_000_000 => Ok(shares.iter().map(|share| (share.size / unit) as u32).collect()),
        _ => Err(Misread::at(line, "these weights are past the limit of 1,000,000,000 in all. Use rounder numbers")),
    }
}
