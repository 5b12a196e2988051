//! Turns any serde value into the few events that the hash and the diff need.

use serde::{
    Serialize, Serializer,
    de::value::Error,
    ser::{self, SerializeMap},
};

/// A value with no parts.
#[derive(Clone, Copy)]
pub(super) enum Leaf<'a> {
    Unit,
    Bool(bool),
    Signed(i64),
    Unsigned(u64),
    WideSigned(i128),
    WideUnsigned(u128),
    Single(f32),
    Double(f64),
    Char(char),
    Text(&'a str),
}

/// A value with parts.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Group {
    /// A struct, tuple or array: the type fixes the number of parts.
    Record,
    /// One case of an enum or an `Option`.
    Variant { index: u32, name: &'static str },
    /// A list of any length.
    Sequence,
    /// Entries in no particular order.
    Map,
    /// A key and its value.
    Entry,
}

pub(super) trait Visitor {
    fn leaf(&mut self, leaf: Leaf);
    fn open(&mut self, group: Group);
    /// Names the next part of the open group.
    fn field(&mut self, _name: &'static str) {}
    fn close(&mut self, group: Group, parts: usize);
}

/// Shows `value` to `visitor`, depth first.
///
/// Every shape of data can be walked, so only a `Serialize` that itself gives up can panic here.
pub(super) fn walk(value: &(impl Serialize + ?Sized), visitor: &mut impl Visitor) {
    if let Err(cause) = value.serialize(Walker(visitor)) {
        panic!("the value's Serialize implementation failed: {cause}");
    }
}

struct Walker<'a, V>(&'a mut V);

struct Parts<'a, V> {
    visitor: &'a mut V,
    group: Group,
    count: usize,
}

type Name = &'static str;
type Walked<T = ()> = Result<T, Error>;

impl<'a, V: Visitor> Walker<'a, V> {
    fn leaf(self, leaf: Leaf) -> Walked {
        self.0.leaf(leaf);
        Ok(())
    }

    fn open(self, group: Group) -> Walked<Parts<'a, V>> {
        self.0.open(group);
        Ok(Parts { visitor: self.0, group, count: 0 })
    }
}

impl<V: Visitor> Parts<'_, V> {
    fn part(&mut self, value: &(impl Serialize + ?Sized)) -> Walked {
        self.count += 1;
        value.serialize(Walker(self.visitor))
    }

    fn close(self) -> Walked {
        self.visitor.close(self.group, self.count);
        Ok(())
    }
}

macro_rules! leaves {
    ($($method:ident($type:ty) => $leaf:ident,)*) => {$(
        fn $method(self, value: $type) -> Walked {
            self.leaf(Leaf::$leaf(value.into()))
        }
    )*};
}

impl<'a, V: Visitor> Serializer for Walker<'a, V> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Parts<'a, V>;
    type SerializeTuple = Parts<'a, V>;
    type SerializeTupleStruct = Parts<'a, V>;
    type SerializeTupleVariant = Parts<'a, V>;
    type SerializeMap = Parts<'a, V>;
    type SerializeStruct = Parts<'a, V>;
    type SerializeStructVariant = Parts<'a, V>;

    leaves! {
        serialize_bool(bool) => Bool,
        serialize_i8(i8) => Signed,
        serialize_i16(i16) => Signed,
        serialize_i32(i32) => Signed,
        serialize_i64(i64) => Signed,
        serialize_i128(i128) => WideSigned,
        serialize_u8(u8) => Unsigned,
        serialize_u16(u16) => Unsigned,
        serialize_u32(u32) => Unsigned,
        serialize_u64(u64) => Unsigned,
        serialize_u128(u128) => WideUnsigned,
        serialize_f32(f32) => Single,
        serialize_f64(f64) => Double,
        serialize_char(char) => Char,
        serialize_str(&str) => Text,
    }

    fn serialize_bytes(self, bytes: &[u8]) -> Walked {
        self.collect_seq(bytes)
    }

    fn serialize_none(self) -> Walked {
        self.serialize_unit_variant("Option", 0, "None")
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Walked {
        self.serialize_newtype_variant("Option", 1, "Some", value)
    }

    fn serialize_unit(self) -> Walked {
        self.leaf(Leaf::Unit)
    }

    fn serialize_unit_struct(self, _: Name) -> Walked {
        self.leaf(Leaf::Unit)
    }

    fn serialize_unit_variant(self, _: Name, index: u32, name: Name) -> Walked {
        self.open(Group::Variant { index, name })?.close()
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: Name, value: &T) -> Walked {
        value.serialize(self)
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: Name,
        index: u32,
        name: Name,
        value: &T,
    ) -> Walked {
        let mut parts = self.open(Group::Variant { index, name })?;
        parts.part(value)?;
        parts.close()
    }

    fn serialize_seq(self, _: Option<usize>) -> Walked<Parts<'a, V>> {
        self.open(Group::Sequence)
    }

    fn serialize_tuple(self, _: usize) -> Walked<Parts<'a, V>> {
        self.open(Group::Record)
    }

    fn serialize_tuple_struct(self, _: Name, _: usize) -> Walked<Parts<'a, V>> {
        self.open(Group::Record)
    }

    fn serialize_tuple_variant(
        self,
        _: Name,
        index: u32,
        name: Name,
        _: usize,
    ) -> Walked<Parts<'a, V>> {
        self.open(Group::Variant { index, name })
    }

    fn serialize_map(self, _: Option<usize>) -> Walked<Parts<'a, V>> {
        self.open(Group::Map)
    }

    fn serialize_struct(self, _: Name, _: usize) -> Walked<Parts<'a, V>> {
        self.open(Group::Record)
    }

    fn serialize_struct_variant(
        self,
        _: Name,
        index: u32,
        name: Name,
        _: usize,
    ) -> Walked<Parts<'a, V>> {
        self.open(Group::Variant { index, name })
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

macro_rules! groups {
    ($($trait:ident::$method:ident($($name:ident)?),)*) => {$(
        impl<V: Visitor> ser::$trait for Parts<'_, V> {
            type Ok = ();
            type Error = Error;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: Name,)? value: &T) -> Walked {
                $(self.visitor.field($name);)?
                self.part(value)
            }

            fn end(self) -> Walked {
                self.close()
            }
        }
    )*};
}

groups! {
    SerializeSeq::serialize_element(),
    SerializeTuple::serialize_element(),
    SerializeTupleStruct::serialize_field(),
    SerializeTupleVariant::serialize_field(),
    SerializeStruct::serialize_field(name),
    SerializeStructVariant::serialize_field(name),
}

impl<V: Visitor> SerializeMap for Parts<'_, V> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Walked {
        self.visitor.open(Group::Entry);
        self.part(key)
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Walked {
        value.serialize(Walker(self.visitor))?;
        self.visitor.close(Group::Entry, 2);
        Ok(())
    }

    fn end(self) -> Walked {
        self.close()
    }
}
