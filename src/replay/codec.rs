//! States and inputs as bytes: bincode 2, little-endian, with variable-length integers.

use bincode::{
    config,
    enc::write::SizeWriter,
    error::{DecodeError, EncodeError},
};
use serde::{Serialize, de::DeserializeOwned};

/// Keeps a damaged length from asking for all the memory there is.
const LARGEST_VALUE_BYTES: usize = 1 << 30;

pub(super) fn append(value: &impl Serialize, bytes: &mut Vec<u8>) -> Result<(), EncodeError> {
    bincode::serde::encode_into_std_write(value, bytes, config::standard()).map(drop)
}

/// Reads one value from the front of `bytes`, and moves past it.
pub(super) fn take<T: DeserializeOwned>(bytes: &mut &[u8]) -> Result<T, DecodeError> {
    let limited = config::standard().with_limit::<LARGEST_VALUE_BYTES>();
    let (value, length) = bincode::serde::decode_from_slice(bytes, limited)?;
    *bytes = &bytes[length..];
    Ok(value)
}

/// The size of as much of `value` as can be serialised, with every integer at its full width.
pub(super) fn fixed_width_size(value: &impl Serialize) -> usize {
    let mut size = SizeWriter::default();
    bincode::serde::encode_into_writer(value, &mut size, config::legacy()).ok();
    size.bytes_written
}
