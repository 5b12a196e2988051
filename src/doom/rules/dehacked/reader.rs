//! Walks through a patch by lines, by fields, or by counted characters.

#[derive(Clone)]
pub(super) struct Reader<'a> {
    text: &'a str,
    /// Where the last line that was read begins.
    line_start: usize,
    next: usize,
}

/// A line's first word, and the rest.
pub(super) fn first_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_once([' ', '\t']).unwrap_or((line, ""));
    (word, rest.trim_start())
}

/// The two sides of `key = value`.
pub(super) fn field(line: &str) -> Option<(&str, &str)> {
    line.split_once('=').map(|(key, value)| (key.trim_end(), value.trim_start()))
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str) -> Self {
        // Lump editors pad with zeros, and DOS editors end a file with control-Z.
        Self { text: text.trim_end_matches(['\0', '\x1a']), line_start: 0, next: 0 }
    }

    /// WADs, demos and the patches of DeHackEd 1 and 2 all have a zero byte near their start.
    pub fn is_binary(&self) -> bool {
        self.text.bytes().take(32).any(|byte| byte == 0)
    }

    /// The number of the last line that was read, from 1.
    pub fn line_number(&self) -> usize {
        let before = &self.text[..self.line_start];
        1 + before.matches(['\r', '\n']).count() - before.matches("\r\n").count()
    }

    /// The next line as it stands, without its ending.
    pub fn raw_line(&mut self) -> Option<&'a str> {
        let rest = self.text.get(self.next..).filter(|rest| !rest.is_empty())?;
        let length = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
        // A CRLF file that was converted once more has two returns, and they make one ending.
        let ending = ["\r\n", "\r\r\n"].into_iter().find(|end| rest[length..].starts_with(end));
        self.line_start = self.next;
        self.next += length + ending.map_or(1, str::len);
        Some(&rest[..length])
    }

    /// The next line that is neither blank nor a comment, trimmed.
    pub fn line(&mut self) -> Option<&'a str> {
        std::iter::from_fn(|| self.raw_line()).map(str::trim).find(|line| has_content(line))
    }

    /// The same, but `None` at the end of the block.
    pub fn line_in_block(&mut self) -> Option<&'a str> {
        let lines = std::iter::from_fn(|| self.raw_line()).map(str::trim);
        lines.take_while(|line| !line.is_empty()).find(|line| has_content(line))
    }

    /// The block's next `key = value`.
    pub fn field_in_block(&mut self) -> Option<(&'a str, &'a str)> {
        std::iter::from_fn(|| self.line_in_block()).find_map(field)
    }

    /// The next `count` characters, of which a line's ending is one. Fewer at the patch's end.
    pub fn characters(&mut self, count: usize) -> String {
        let rest = self.text.get(self.next..).unwrap_or_default();
        let mut counted = rest.char_indices().filter(|&(_, character)| character != '\r');
        let taken = counted.by_ref().take(count).map(|(_, character)| character).collect();
        self.next += counted.next().map_or(rest.len(), |(at, _)| at);
        taken
    }
}

fn has_content(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#')
}
