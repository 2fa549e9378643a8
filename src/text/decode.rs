//! Turns UTF-16 into UTF-8 as it is read, and drops a byte order mark.

use std::collections::VecDeque;
use std::io::{self, BufReader, Read};

/// Reads the byte order mark, if any. Returns the text as UTF-8, and a name for what was found.
pub(super) fn decode<'a>(
    mut source: impl Read + 'a,
) -> io::Result<(Box<dyn Read + 'a>, Option<&'static str>)> {
    let mut start = Vec::with_capacity(3);
    source.by_ref().take(3).read_to_end(&mut start)?;
    let unit = match start[..] {
        [0xEF, 0xBB, 0xBF] => return Ok((Box::new(source), Some("a UTF-8 byte order mark"))),
        [0xFF, 0xFE, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] => u16::from_be_bytes,
        // A terminal would wait for a second Ctrl-D if it were read again after its end.
        [] | [_] | [_, _] => return Ok((Box::new(io::Cursor::new(start)), None)),
        _ => return Ok((Box::new(io::Cursor::new(start).chain(source)), None)),
    };
    let mut bytes = BufReader::new(io::Cursor::new(start.split_off(2)).chain(source)).bytes();
    let units = std::iter::from_fn(move || {
        let first = bytes.next()?;
        Some(match bytes.next() {
            Some(second) => first.and_then(|first| Ok(unit([first, second?]))),
            None => Ok(char::REPLACEMENT_CHARACTER as u16),
        })
    });
    Ok((Box::new(Utf16 { units, ready: VecDeque::new() }), Some("UTF-16 text")))
}

struct Utf16<I> {
    units: I,
    ready: VecDeque<u8>,
}

impl<I: Iterator<Item = io::Result<u16>>> Read for Utf16<I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        for unit in self.units.by_ref().take(buffer.len().saturating_sub(self.ready.len())) {
            // Surrogate pairs are left unjoined: no character beyond U+FFFF means anything here.
            let c = char::from_u32(unit?.into()).unwrap_or(char::REPLACEMENT_CHARACTER);
            self.ready.extend(c.encode_utf8(&mut [0; 4]).bytes());
        }
        self.ready.read(buffer)
    }
}
