//! The words and arrays that a KataGo network file consists of.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::str::FromStr;

use flate2::bufread::MultiGzDecoder;
use tr::tr;

use crate::language::io_cause;

/// The limit on the unpacked size: several times that of KataGo's strongest networks.
const MAX_BYTES: u64 = 2 << 30;
const MAX_WORD_LENGTH: usize = 256;
const GZIP: &[u8] = b"\x1f\x8b";
const BINARY: &[u8] = b"@BIN@";

#[derive(Debug, thiserror::Error)]
pub enum NetworkError {
    #[error("{}", io_cause(.0))]
    Unreadable(io::Error),
    #[error("{}", tr!("it is not a KataGo network"))]
    Foreign,
    #[error("{}", tr!("it ends too soon, as after a broken download"))]
    CutShort,
    #[error("{}", tr!("its compressed data is damaged"))]
    Corrupt,
    #[error("{}", tr!("it is damaged at “{}”", .0))]
    Damaged(String),
    #[error("{}", tr!("it unpacks to more than the limit of 2 GiB"))]
    TooLarge,
    #[error("{}", tr!("it needs more memory than is free"))]
    OutOfMemory,
    #[error("{}", tr!("it has format version {}, and Tengen reads 8 to 17", .0))]
    Version(u32),
    #[error("{}", tr!("it is a human-style network, which needs inputs that Tengen does not give"))]
    HumanStyle,
    #[error("{}", tr!("it is a transformer. To use it, add KataGo itself as an engine"))]
    Transformer,
    #[error("{}", tr!("it has a kind of layer that Tengen cannot run: “{}”", .0))]
    Layer(String),
}

impl From<io::Error> for NetworkError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::UnexpectedEof => Self::CutShort,
            ErrorKind::InvalidInput | ErrorKind::InvalidData => Self::Corrupt,
            _ => Self::Unreadable(error),
        }
    }
}

pub struct Tokens<'a> {
    input: io::Take<Box<dyn BufRead + 'a>>,
    /// The name of the item being read, to say where a fault lies.
    item: String,
}

impl<'a> Tokens<'a> {
    /// The input may be compressed or not.
    pub fn new(input: impl Read + 'a) -> Result<Self, NetworkError> {
        let mut input = BufReader::new(input);
        let input: Box<dyn BufRead> = match input.fill_buf()?.starts_with(GZIP) {
            true => Box::new(BufReader::new(MultiGzDecoder::new(input))),
            false => Box::new(input),
        };
        Ok(Self { input: input.take(MAX_BYTES), item: String::new() })
    }

    pub fn damage(&self) -> NetworkError {
        NetworkError::Damaged(self.item.clone())
    }

    pub fn unknown_layer(&self) -> NetworkError {
        NetworkError::Layer(self.item.clone())
    }

    /// Reads the name that an item begins with.
    pub fn begin(&mut self) -> Result<&str, NetworkError> {
        self.item = self.word()?;
        Ok(&self.item)
    }

    pub fn word(&mut self) -> Result<String, NetworkError> {
        self.skip_space()?;
        let mut word = String::new();
        while let Some(byte) = self.peek()?.filter(|byte| !byte.is_ascii_whitespace()) {
            if !byte.is_ascii_graphic() || word.len() == MAX_WORD_LENGTH {
                return Err(self.damage());
            }
            word.push(byte.into());
            self.input.consume(1);
        }
        if word.is_empty() { Err(self.end()) } else { Ok(word) }
    }

    pub fn number<T: FromStr>(&mut self) -> Result<T, NetworkError> {
        self.word()?.parse().map_err(|_| self.damage())
    }

    pub fn array(&mut self, length: usize) -> Result<Vec<f32>, NetworkError> {
        self.skip_space()?;
        let values: Vec<f32> = if self.peek()? == Some(BINARY[0]) {
            let (wanted, mut bytes) = (BINARY.len() + 4 * length, Vec::new());
            if self.input.by_ref().take(wanted as u64).read_to_end(&mut bytes)? < wanted {
                return Err(self.end());
            }
            let floats = bytes.strip_prefix(BINARY).ok_or_else(|| self.damage())?;
            floats.as_chunks().0.iter().copied().map(f32::from_le_bytes).collect()
        } else {
            (0..length).map(|_| self.number()).collect::<Result<_, _>>()?
        };
        if values.iter().all(|value| value.is_finite()) { Ok(values) } else { Err(self.damage()) }
    }

    /// Reads to the end, where a compressed file has its checksum.
    pub fn finish(&mut self) -> Result<(), NetworkError> {
        io::copy(&mut self.input, &mut io::sink())?;
        Ok(())
    }

    fn end(&self) -> NetworkError {
        if self.input.limit() == 0 { NetworkError::TooLarge } else { NetworkError::CutShort }
    }

    fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.input.fill_buf()?.first().copied())
    }

    fn skip_space(&mut self) -> io::Result<()> {
        while self.peek()?.is_some_and(|byte| byte.is_ascii_whitespace()) {
            self.input.consume(1);
        }
        Ok(())
    }
}
