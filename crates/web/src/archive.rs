//! Several files as one zip file.

use std::io::{self, Cursor, Read, Write};

use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

pub(crate) fn is_one(file: &[u8]) -> bool {
    file.starts_with(b"PK")
}

/// Each is a name and its text.
pub(crate) fn pack(files: impl IntoIterator<Item = (String, String)>) -> io::Result<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(text.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}

/// The name and bytes of each file, in the order of their names. Together they may come to `limit` bytes.
pub(crate) fn unpack(file: &[u8], limit: usize) -> io::Result<Vec<(String, Vec<u8>)>> {
    let (mut archive, mut files, mut room) = (ZipArchive::new(Cursor::new(file))?, Vec::new(), limit as u64);
    let too_large = || io::Error::other(format!("once unpacked, it is past the limit of {} MB", limit / 1_000_000));
    if archive.decompressed_size().is_some_and(|size| size > room.into()) {
        return Err(too_large());
    }
    for nth in 0..archive.len() {
        let (file, mut bytes) = (archive.by_index(nth)?, Vec::new());
        let name = file.name()?.into_owned();
        // The sizes that a zip file states may be untrue.
        room = room.checked_sub(file.take(room + 1).read_to_end(&mut bytes)? as u64).ok_or_else(too_large)?;
        files.push((name, bytes));
    }
    files.sort_unstable();
    Ok(files)
}
