//! One line, reduced to plain characters and parted from its comment.

use std::borrow::Cow;

/// Full-width forms, Chinese punctuation, odd spaces and table-drawing characters become ASCII.
pub(super) fn plain(line: &str) -> Cow<'_, str> {
    if line.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\t')) {
        return Cow::Borrowed(line);
    }
    Cow::Owned(line.chars().filter_map(plain_char).collect())
}

fn plain_char(character: char) -> Option<char> {
    Some(match character {
        // Byte-order marks, zero-width and direction marks, and the end-of-file mark of DOS.
        '\u{FEFF}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}' | '\u{AD}' | '\u{1A}' => {
            return None;
        }
        '！'..='～' => char::from_u32(u32::from(character) - 0xFEE0)?,
        '。' | '·' | '•' | '・' | '□' | '〇' => '.',
        '、' => ',',
        '【' | '〔' | '〖' | '《' | '「' | '『' => '[',
        '】' | '〕' | '〗' | '》' | '」' | '』' => ']',
        '“' | '”' | '‘' | '’' | '`' => '"',
        '×' => 'x',
        '│' | '┃' | '║' | '┆' | '┊' | '¦' => '|',
        '\u{2010}'..='\u{2015}' | '−' | '\u{2500}'..='\u{257F}' => '-',
        '\t' => '\t',
        _ if character.is_whitespace() => ' ',
        _ => character,
    })
}

/// What comes before a `#` or `//`, and what after.
pub(super) fn split_comment(line: &str) -> (&str, &str) {
    let bytes = line.as_bytes();
    let is_start = |&at: &usize| bytes[at] == b'#' || bytes[at] == b'/' && bytes.get(at + 1) == Some(&b'/');
    line.split_at((0..bytes.len()).find(is_start).unwrap_or(line.len()))
}

/// Whether the line only draws a table's border, or is a spreadsheet's empty row.
pub(super) fn is_ruling(line: &str) -> bool {
    let drawn = line.bytes().filter(|byte| b"-=+_*~`".contains(byte)).count();
    drawn != 1 && line.bytes().all(|byte| b"-=+_*~`|:,;\" \t".contains(&byte))
}

/// The line without a prompt such as `>>>`, or a list's number such as `1.`, `2)`, `(3)` or `[4]`.
pub(super) fn without_marker(line: &str) -> &str {
    let trimmed = line.trim_start_matches(' ');
    if let Some(rest) = trimmed.strip_prefix(">>>").or_else(|| trimmed.strip_prefix("... ")) {
        return rest;
    }
    let opened = trimmed.strip_prefix(['(', '[']);
    let numbered = opened.unwrap_or(trimmed);
    let after_digits = numbered.trim_start_matches(|character: char| character.is_ascii_digit());
    let rest = match (opened, after_digits.as_bytes()) {
        (_, [b')', ..]) | (Some(_), [b']', b' ', ..]) => &after_digits[1..],
        // With a second full stop after a digit, these are numbers such as `1. 2. 3.`.
        (None, [b'.', b' ' | b'\t', ..])
            if !after_digits.trim_end().ends_with('.') || !after_digits[2..].trim().contains(' ') =>
        {
            &after_digits[1..]
        }
        (None, [b'.', b' ' | b'\t', ..]) if after_digits.trim_end().ends_with(" .") => &after_digits[1..],
        _ => return line,
    };
    if after_digits.len() < numbered.len() && rest.chars().any(char::is_alphanumeric) { rest } else { line }
}

/// The start of some text, fit to quote in a message.
pub(super) fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let text = text.trim();
    let shown: String = text.chars().take(SHOWN).map(|each| if each.is_control() { '?' } else { each }).collect();
    format!("\"{shown}{}\"", if text.chars().nth(SHOWN).is_some() { "..." } else { "" })
}
