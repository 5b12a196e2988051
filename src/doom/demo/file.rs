//! A whole demo file.

use super::{DemoError, Footer, Header, Options, ReadError, TICS_PER_SECOND, TicInput};
use crate::doom::wad::Source;

/// The byte that stands in place of a command after the last one.
pub const END_MARKER: u8 = 0x80;

/// The longest demo that is read: 24 hours.
pub const MAX_TICS: usize = 24 * 60 * 60 * TICS_PER_SECOND as usize;

/// Room for the longest demo with four players, and its seal.
const MAX_FILE_BYTES: u64 = 128 << 20;
const MAX_TEXT_BYTES: u64 = 512 << 20;

/// A vanilla demo. Writing one that was read gives back the same bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Demo {
    header: Header,
    /// Whole tics only.
    packed: Vec<u8>,
    /// The bytes of a last tic that was not finished, which are never played.
    unfinished: Vec<u8>,
    has_end_marker: bool,
    footer: Footer,
}

impl Demo {
    /// A demo with no tics and no footer.
    pub fn new(header: Header) -> Self {
        let (packed, unfinished) = (Vec::new(), Vec::new());
        Self { header, packed, unfinished, has_end_marker: true, footer: Footer::default() }
    }

    /// Reads a file on disk or in a zip.
    pub fn read(source: &Source) -> Result<Self, ReadError> {
        Self::parse(&source.read(MAX_FILE_BYTES)?)
            .map_err(|cause| ReadError::Demo(source.path().to_owned(), cause))
    }

    /// Reads a file that holds a demo or, unless its name ends in `.lmp`, a demo's text.
    pub fn read_any_form(source: &Source) -> Result<Self, ReadError> {
        if source.has_extension("lmp") {
            return Self::read(source);
        }
        let (bytes, path) = (source.read(MAX_TEXT_BYTES)?, source.path().to_owned());
        match Self::parse(&bytes) {
            Err(DemoError::NotADemo(_)) => {
                Self::from_text(&bytes).map_err(|cause| ReadError::Text(path, cause))
            }
            demo => demo.map_err(|cause| ReadError::Demo(path, cause)),
        }
    }

    /// Reads the bytes of a file. The end marker may be missing, or fall inside a tic.
    pub fn parse(file: &[u8]) -> Result<Self, DemoError> {
        let header = Header::parse(file)?;
        let body = &file[Header::SIZE..];
        let step = header.command_bytes();
        let marker = body.iter().step_by(step).position(|&byte| byte == END_MARKER);
        let (input, ending) = body.split_at(marker.map_or(body.len(), |commands| commands * step));
        let tics = input.len() / header.tic_bytes();
        if tics > MAX_TICS {
            return Err(DemoError::TooLong);
        }
        let (packed, unfinished) = input.split_at(tics * header.tic_bytes());
        Ok(Self {
            header,
            packed: packed.to_vec(),
            unfinished: unfinished.to_vec(),
            has_end_marker: marker.is_some(),
            footer: Footer::parse(ending.get(1..).unwrap_or_default()),
        })
    }

    /// The bytes of the file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let marker: &[u8] = if self.has_end_marker { &[END_MARKER] } else { &[] };
        let header = self.header.as_bytes();
        [header, &self.packed[..], &self.unfinished, marker, self.footer.as_bytes()].concat()
    }

    /// The header.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The header's options, with `solo_net` from the footer.
    pub fn options(&self) -> Options {
        Options { solo_net: self.footer.launch().solo_net, ..self.header.options() }
    }

    /// How many whole tics of input there are.
    pub fn tics(&self) -> usize {
        self.packed.len().checked_div(self.header.tic_bytes()).unwrap_or(0)
    }

    /// The input that follows the first `index` tics.
    ///
    /// # Panics
    /// Unless `index` is less than [`Demo::tics`].
    #[inline]
    pub fn input(&self, index: usize) -> TicInput {
        self.header.decode_tic(&self.packed[index * self.header.tic_bytes()..])
    }

    /// Every tic's input, in order.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = TicInput> + Clone {
        (0..self.tics()).map(|index| self.input(index))
    }

    /// The bytes of all whole tics.
    pub fn input_bytes(&self) -> &[u8] {
        &self.packed
    }

    /// Appends a tic, and returns the input as the demo holds it, which is what must be played.
    pub fn push(&mut self, input: &TicInput) -> TicInput {
        self.unfinished.clear();
        self.header.encode_tic(input, &mut self.packed)
    }

    /// Keeps only the first `tics` tics.
    pub fn truncate(&mut self, tics: usize) {
        self.unfinished.clear();
        self.packed.truncate(tics.saturating_mul(self.header.tic_bytes()));
    }

    pub(super) fn unfinished(&self) -> &[u8] {
        &self.unfinished
    }

    /// Whether the input ends with [`END_MARKER`]. Without it the file was cut off.
    pub fn has_end_marker(&self) -> bool {
        self.has_end_marker
    }

    /// Whatever follows the end marker.
    pub fn footer(&self) -> &Footer {
        &self.footer
    }

    /// The footer, to change. A demo that was cut off gets an end marker after its last whole tic.
    pub fn footer_mut(&mut self) -> &mut Footer {
        if !self.has_end_marker {
            self.unfinished.clear();
            self.has_end_marker = true;
        }
        &mut self.footer
    }
}
