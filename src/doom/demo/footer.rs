//! What follows the end marker: a small WAD, text, or anything else.

use std::ops::Range;

use super::Launch;
use crate::doom::wad::{ENTRY_BYTES, Entry, HEADER_BYTES, Name, Preamble};

const MAGIC: [u8; 4] = *b"PWAD";
const PORT_NAME: Name = Name::new("PORTNAME");
const COMMAND_LINE: Name = Name::new("CMDLINE");
/// Ours: the data that a demo was sealed with, where another port's command line names other data.
const SEALED_LINE: Name = Name::new("TICLINE");

/// Ports write a handful of lumps. Text that happens to hold "PWAD" claims far more.
const MAX_LUMPS: u32 = 1024;
/// The most of a lump or of plain text that is read as a port's name or arguments.
const MAX_TEXT_BYTES: usize = 16 << 10;

/// The bytes after a demo's end marker. Changing one lump keeps all the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Footer {
    bytes: Vec<u8>,
    wad: Option<Layout>,
}

/// Where the WAD lies in the footer. Its offsets count from `start`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub start: usize,
    pub directory_offset: usize,
    pub entries: Vec<Entry>,
}

impl Footer {
    /// Takes the bytes after the end marker, whatever they are.
    pub fn parse(bytes: &[u8]) -> Self {
        Self {
            bytes: bytes.to_vec(),
            wad: find_magic(bytes).and_then(|at| Layout::parse(bytes, at)),
        }
    }

    /// The bytes in the file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Whether a WAD starts here but cannot be read, so that lumps may have been lost.
    pub fn is_damaged(&self) -> bool {
        self.wad.is_none()
            && find_magic(&self.bytes).is_some_and(|start| {
                let claimed = Preamble::decode(&self.bytes[start..]).map(|preamble| preamble.lumps);
                start == 0 || claimed.is_some_and(|lumps| lumps <= MAX_LUMPS)
            })
    }

    /// Whether so many lumps have been added that it would read back as damaged.
    pub(crate) fn is_overfull(&self) -> bool {
        self.wad.as_ref().is_some_and(|wad| wad.entries.len() > MAX_LUMPS as usize)
    }

    /// The last lump of this name.
    pub fn lump(&self, name: Name) -> Option<&[u8]> {
        let wad = self.wad.as_ref()?;
        let entry = wad.entries.iter().rfind(|entry| entry.name == name)?;
        Some(&self.bytes[wad.start..][span(entry)])
    }

    /// Adds a lump after all others, in place of any of the same name.
    pub fn set_lump(&mut self, name: Name, bytes: &[u8]) {
        self.remove_lump(name);
        self.edit(|data, entries| {
            entries.push(Entry { offset: data.len() as u32, size: bytes.len() as u32, name });
            // The newline lets a footer be read in a text editor.
            data.extend(bytes.iter().chain(b"\n"));
        });
    }

    /// Removes every lump of this name.
    pub fn remove_lump(&mut self, name: Name) {
        if self.lump(name).is_some() {
            self.edit(|data, entries| {
                while let Some(index) = entries.iter().position(|entry| entry.name == name) {
                    cut(entries.remove(index), data, entries);
                }
            });
        }
    }

    /// Rewrites the WAD, or starts one. `change` gets its bytes up to the directory.
    fn edit(&mut self, change: impl FnOnce(&mut Vec<u8>, &mut Vec<Entry>)) {
        let (old, mut data, mut entries) = if let Some(wad) = self.wad.take() {
            let data = self.bytes[wad.start..][..wad.directory_offset].to_vec();
            (wad.start..wad.end(), data, wad.entries)
        } else {
            // Readers stop at the first "PWAD", so ours must come before one that is no good.
            let start = if find_magic(&self.bytes).is_some() { 0 } else { self.bytes.len() };
            (start..start, vec![0; HEADER_BYTES], Vec::new())
        };
        change(&mut data, &mut entries);
        let directory_offset = data.len();
        let lumps = entries.len() as u32;
        let preamble = Preamble { magic: MAGIC, lumps, directory_offset: directory_offset as u32 };
        data[..HEADER_BYTES].copy_from_slice(&preamble.encode());
        data.extend(entries.iter().flat_map(Entry::encode));
        self.wad = Some(Layout { start: old.start, directory_offset, entries });
        self.bytes.splice(old, data);
    }

    /// The name and version of the port that recorded the demo.
    pub fn port(&self) -> Option<String> {
        if let Some(lump) = self.lump(PORT_NAME) {
            return Some(text(lump).trim().to_owned());
        }
        let plain = self.plain_text();
        if let Some(fields) = plain.strip_prefix("*CNDM#") {
            return Some(format!("CNDoom {}", fields.split('#').nth(1)?));
        }
        Some(name_and_arguments(&plain)?.0.to_owned())
    }

    /// Names the recording port.
    pub fn set_port(&mut self, name_and_version: &str) {
        self.set_lump(PORT_NAME, name_and_version.as_bytes());
    }

    /// The files and rules that the demo was recorded with, so far as the footer says.
    pub fn launch(&self) -> Launch {
        match self.lump(SEALED_LINE).or(self.lump(COMMAND_LINE)) {
            Some(lump) => Launch::parse(&text(lump)),
            None => Launch::parse(name_and_arguments(&self.plain_text()).unwrap_or_default().1),
        }
    }

    /// Says which files and rules the demo needs, in the form that other ports read.
    pub fn set_launch(&mut self, launch: &Launch) {
        self.remove_lump(SEALED_LINE);
        self.set_lump(COMMAND_LINE, launch.to_string().as_bytes());
    }

    /// As [`Footer::set_launch`], but another port's command line stays as that port wrote it.
    pub(crate) fn set_sealed_launch(&mut self, launch: &Launch) {
        let is_foreign = |port: &[u8]| !port.starts_with(env!("CARGO_PKG_NAME").as_bytes());
        if self.lump(COMMAND_LINE).is_none() || !self.lump(PORT_NAME).is_some_and(is_foreign) {
            return self.set_launch(launch);
        }
        self.remove_lump(SEALED_LINE);
        if self.launch() != *launch {
            self.set_lump(SEALED_LINE, launch.to_string().as_bytes());
        }
    }

    pub(super) fn layout(&self) -> Option<&Layout> {
        self.wad.as_ref()
    }

    fn plain_text(&self) -> String {
        text(&self.bytes[..self.wad.as_ref().map_or(self.bytes.len(), |wad| wad.start)])
    }
}

impl Layout {
    /// Where the directory ends in the footer.
    pub fn end(&self) -> usize {
        self.start + self.directory_offset + self.entries.len() * ENTRY_BYTES
    }

    /// `None` unless the lumps lie apart, between the WAD's header and its directory.
    fn parse(footer: &[u8], start: usize) -> Option<Self> {
        let wad = &footer[start..];
        let preamble = Preamble::decode(wad).filter(|preamble| preamble.lumps <= MAX_LUMPS)?;
        let directory_offset = preamble.directory_offset as usize;
        let directory =
            wad.get(directory_offset..usize::try_from(preamble.directory_end()).ok()?)?;
        let entries = Entry::decode_all(directory);
        let mut spans: Vec<_> = entries.iter().map(span).filter(|span| !span.is_empty()).collect();
        spans.sort_by_key(|span| span.start);
        let end = spans
            .iter()
            .try_fold(HEADER_BYTES, |end, span| (span.start >= end).then_some(span.end))?;
        (end <= directory_offset).then_some(Self { start, directory_offset, entries })
    }
}

fn find_magic(bytes: &[u8]) -> Option<usize> {
    bytes.windows(MAGIC.len()).position(|window| window == MAGIC)
}

/// An empty lump's offset means nothing.
fn span(entry: &Entry) -> Range<usize> {
    let end = usize::try_from(entry.end()).unwrap_or(usize::MAX);
    if entry.size == 0 { 0..0 } else { entry.offset as usize..end }
}

/// Closes the gap that a lump leaves, with the newline after it unless that is a lump's own.
fn cut(removed: Entry, data: &mut Vec<u8>, others: &mut [Entry]) {
    let mut gap = span(&removed);
    let claimed = others.iter().any(|entry| span(entry).contains(&gap.end));
    if data.get(gap.end) == Some(&b'\n') && !claimed {
        gap.end += 1;
    }
    for entry in others.iter_mut().filter(|entry| entry.offset as usize >= gap.end) {
        entry.offset -= gap.len() as u32;
    }
    data.drain(gap);
}

fn text(bytes: &[u8]) -> String {
    let before_padding = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
    String::from_utf8_lossy(&before_padding[..before_padding.len().min(MAX_TEXT_BYTES)])
        .into_owned()
}

/// The two lines of text that Woof 10 writes instead of a WAD.
fn name_and_arguments(text: &str) -> Option<(&str, &str)> {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    Some((lines.next()?, lines.next().filter(|line| line.starts_with("-iwad "))?))
}
