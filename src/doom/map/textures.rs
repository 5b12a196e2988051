//! The TEXTURE1 and TEXTURE2 lumps.

use zerocopy::little_endian::{I16, U16, U32};
use zerocopy::{FromBytes, Immutable, KnownLayout};

use crate::doom::wad::{LumpId, Name, WadError, Wads};

/// The definitions of all wall textures.
#[derive(Debug)]
pub(crate) struct TextureTable {
    pub lumps: Vec<(LumpId, Vec<u8>)>,
}

/// One texture: patches pasted on a rectangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Definition<'a> {
    pub name: Name,
    pub width: i16,
    pub height: i16,
    pub pieces: &'a [Piece],
}

#[derive(Debug, FromBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(crate) struct Piece {
    pub x: I16,
    pub y: I16,
    /// Its place in PNAMES.
    pub patch: U16,
    _unused: [u8; 4],
}

#[derive(FromBytes, Immutable, KnownLayout)]
#[repr(C)]
struct Head {
    name: [u8; 8],
    _masked: U32,
    width: I16,
    height: I16,
    _columns: U32,
    pieces: U16,
}

impl TextureTable {
    pub fn read(wads: &Wads) -> Result<Self, WadError> {
        let ids =
            ["TEXTURE1", "TEXTURE2"].into_iter().filter_map(|name| wads.find(Name::new(name)));
        Ok(Self { lumps: ids.map(|id| Ok((id, wads.read(id)?))).collect::<Result<_, WadError>>()? })
    }

    /// The definitions that are whole, in order. Where a name is repeated the first counts.
    pub fn definitions(&self) -> impl Iterator<Item = Definition<'_>> {
        self.lumps.iter().flat_map(|(_, lump)| {
            let words = super::load::records::<U32>(lump);
            let count = words.first().map_or(0, |count| count.get() as usize);
            words.iter().skip(1).take(count).filter_map(|offset| {
                let (head, rest) =
                    Head::ref_from_prefix(lump.get(offset.get() as usize..)?).ok()?;
                let pieces = super::load::records(rest).get(..head.pieces.get().into())?;
                let name = Name::from_bytes(head.name);
                Some(Definition {
                    name,
                    width: head.width.get(),
                    height: head.height.get(),
                    pieces,
                })
            })
        })
    }
}
