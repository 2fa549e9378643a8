//! Splits a line that may hold any bytes into characters and words.

use std::ops::Range;

/// Each character with its byte offset. A byte that is not UTF-8 is U+FFFD.
pub(super) fn chars(line: &[u8]) -> impl Iterator<Item = (usize, char)> {
    let mut offset = 0;
    std::iter::from_fn(move || {
        let start = offset;
        let c = match *line.get(start)? {
            byte @ ..0x80 => Some(char::from(byte)),
            _ => {
                line[start..line.len().min(start + 4)].utf8_chunks().next()?.valid().chars().next()
            }
        };
        offset += c.map_or(1, char::len_utf8);
        Some((start, c.unwrap_or(char::REPLACEMENT_CHARACTER)))
    })
}

/// Spaces of any kind, which part words.
pub(super) fn is_space(c: char) -> bool {
    c == '\t' || (c.is_whitespace() && !c.is_control())
}

/// Characters of no width. Nobody sees them, so they part nothing.
pub(super) fn is_invisible(c: char) -> bool {
    matches!(c, '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

/// The characters that a person sees, with their offsets.
pub(super) fn visible(line: &[u8]) -> impl Iterator<Item = (usize, char)> {
    chars(line).filter(|&(_, c)| !is_space(c) && !is_invisible(c))
}

/// The byte range of each word.
pub(super) fn words(line: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut rest = chars(line);
    std::iter::from_fn(move || {
        let (start, _) = rest.find(|&(_, c)| !is_space(c) && !is_invisible(c))?;
        Some(start..rest.find(|&(_, c)| is_space(c)).map_or(line.len(), |(end, _)| end))
    })
}

/// The value of a word of decimal digits, saturating.
pub(super) fn value(word: &[u8]) -> Option<u64> {
    visible(word).try_fold(0u64, |value, (_, c)| {
        Some(value.saturating_mul(10).saturating_add(c.to_digit(10)?.into()))
    })
}

/// The first blank of each kind that a judge's file would not have, with its offset.
pub(super) fn odd_blanks(line: &[u8]) -> impl Iterator<Item = (usize, &'static str)> {
    let indent = line.iter().take_while(|&&byte| byte == b' ').count();
    let text = &line[indent..];
    let length = text.iter().rposition(|&byte| byte != b' ').map_or(0, |last| last + 1);
    let find = |test: fn(char) -> bool| chars(line).find(|&(_, c)| test(c)).map(|(at, _)| at);
    let repeated = text[..length].windows(2).position(|pair| pair == b"  ");
    [
        ((indent > 0).then_some(0), "an indented line"),
        (repeated.map(|at| indent + at + 1), "more than one space in a row"),
        (find(|c| c == '\t'), "a tab"),
        (find(|c| is_space(c) && !c.is_ascii()), "a space that is not ASCII"),
        (find(is_invisible), "a zero-width character"),
        ((length < text.len()).then_some(indent + length), "a trailing space"),
    ]
    .into_iter()
    .filter_map(|(offset, what)| Some((offset?, what)))
}
