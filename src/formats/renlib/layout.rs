//! The header, and the flags of a node.

pub const SIGNATURE: &[u8] = b"\xFFRenLib\xFF";
pub const HEADER_LENGTH: usize = 20;

pub const HAS_SIBLING: u8 = 0x80;
pub const IS_LEAF: u8 = 0x40;
pub const HAS_OLD_COMMENT: u8 = 0x20;
pub const IS_MARKED: u8 = 0x10;
pub const HAS_COMMENT: u8 = 0x08;
pub const IS_NO_MOVE: u8 = 0x02;
pub const HAS_EXTENSION: u8 = 0x01;
/// A flag in the extension's second byte.
pub const HAS_LABEL: u8 = 0x01;

pub const END_OF_TITLE: char = '\u{8}';
