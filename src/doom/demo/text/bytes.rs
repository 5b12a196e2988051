//! Any bytes, as `'quoted text'` and hexadecimal side by side, which needs no escapes.

use std::fmt::{self, Write};

use super::{Problem, quote};

/// Starts a line that goes on with the bytes of the one before.
pub(super) const CONTINUATION: &str = "+";

const QUOTE: char = '\'';
const BINARY_BYTES_A_LINE: usize = 40;

fn is_quotable(byte: u8) -> bool {
    matches!(byte, b' '..=b'~') && char::from(byte) != QUOTE
}

/// Ends the present line with the bytes, and goes on over more lines if they are many.
pub(super) fn write(bytes: &[u8], text: &mut String) -> fmt::Result {
    let is_text = bytes.iter().filter(|&&byte| is_quotable(byte)).count() * 3 > bytes.len() * 2;
    if is_text {
        for run in bytes.chunk_by(|&one, &next| is_quotable(one) == is_quotable(next)) {
            if is_quotable(run[0]) {
                write!(text, " {QUOTE}{}{QUOTE}", String::from_utf8_lossy(run))?;
            } else {
                write_hex(run, text)?;
            }
        }
    } else {
        for (index, line) in bytes.chunks(BINARY_BYTES_A_LINE).enumerate() {
            if index > 0 {
                write!(text, "\n{CONTINUATION}")?;
            }
            write_hex(line, text)?;
        }
    }
    writeln!(text)
}

fn write_hex(bytes: &[u8], text: &mut String) -> fmt::Result {
    text.push(' ');
    bytes.iter().try_for_each(|byte| write!(text, "{byte:02x}"))
}

/// Reads the rest of a line, which may end in a comment.
pub(super) fn read(mut line: &str) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    loop {
        let (hex, rest) = line.split_at(line.find([QUOTE, '#']).unwrap_or(line.len()));
        for word in hex.split_whitespace() {
            let problem = || {
                format!("{} is neither 'quoted text' nor pairs of hexadecimal digits", quote(word))
            };
            bytes.extend(read_hex(word).ok_or_else(problem)?);
        }
        let Some(rest) = rest.strip_prefix(QUOTE) else { return Ok(bytes) };
        let (text, after) = rest.split_once(QUOTE).ok_or("a quote is not closed")?;
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err("the quoted text is not UTF-8; save the file as UTF-8".into());
        }
        bytes.extend(text.bytes());
        line = after;
    }
}

fn read_hex(word: &str) -> Option<Vec<u8>> {
    let (pairs, []) = word.as_bytes().as_chunks() else { return None };
    let digit = |byte| char::from(byte).to_digit(16);
    pairs.iter().map(|&[high, low]| Some((digit(high)? << 4 | digit(low)?) as u8)).collect()
}
