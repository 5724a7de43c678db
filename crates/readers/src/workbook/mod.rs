//! Workbooks.

use crate::Misread;

pub(crate) fn text(_: &[u8], _: Option<&str>) -> Result<String, Misread> {
    Err(Misread::new("this is a workbook. Save it as CSV"))
}
