//! The file's building blocks, each checked against the bytes that are left.

use super::{Colour, Read, Refusal};
use encoding_rs::{UTF_16LE, WINDOWS_1252};

pub struct Bytes<'a> {
    rest: &'a [u8],
    /// Of `rest`, in the file.
    place: usize,
    pub is_unicode: bool,
    /// Whether its end is the file's.
    is_whole_file: bool,
    /// What is being read, for a refusal.
    part: &'static str,
}

macro_rules! numbers {
    ($($name:ident),*) => {
        $(pub fn $name(&mut self) -> Read<$name> {
            Ok($name::from_le_bytes(self.array()?))
        })*
    };
}

impl<'a> Bytes<'a> {
    pub fn new(file: &'a [u8], is_unicode: bool) -> Bytes<'a> {
        Bytes { rest: file, place: 0, is_unicode, is_whole_file: true, part: "the header" }
    }

    pub fn enter(&mut self, part: &'static str) {
        self.part = part;
    }

    pub fn place(&self) -> usize {
        self.place
    }

    pub fn rest(&self) -> &'a [u8] {
        self.rest
    }

    pub fn damaged(&self, why: &str) -> Refusal {
        Refusal::new(
            format!("is damaged in {}, at byte {}: {why}", self.part, self.place),
            "If Fusion opens it, save it again from there. Otherwise use a backup, such as the .001 file beside it.",
        )
    }

    fn too_short(&self) -> Refusal {
        if !self.is_whole_file {
            return self.damaged("a part is larger than the one that holds it");
        }
        Refusal::new(
            format!("is cut off or damaged: at byte {}, the rest of {} is missing", self.place, self.part),
            "Copy or download it again, or use a backup, such as the .001 file beside it.",
        )
    }

    pub fn take(&mut self, count: usize) -> Read<&'a [u8]> {
        let (taken, rest) = self.rest.split_at_checked(count).ok_or_else(|| self.too_short())?;
        self.rest = rest;
        self.place += count;
        Ok(taken)
    }

    pub fn skip(&mut self, count: usize) -> Read<()> {
        self.take(count).map(|_| ())
    }

    pub fn array<const N: usize>(&mut self) -> Read<[u8; N]> {
        Ok(self.take(N)?.try_into().expect("it has that length"))
    }

    numbers!(u8, u16, u32, i16, i32, u64, f32);

    pub fn colour(&mut self) -> Read<Colour> {
        Ok(u32::from_be_bytes(self.array()?) >> 8)
    }

    pub fn tag(&mut self, wanted: &[u8; 4]) -> Read<()> {
        if &self.array()? == wanted { Ok(()) } else { Err(self.damaged("its opening tag is missing")) }
    }

    /// The next so many bytes, to be read by themselves.
    pub fn inner(&mut self, count: usize) -> Read<Bytes<'a>> {
        let place = self.place;
        Ok(Bytes { rest: self.take(count)?, place, is_whole_file: false, ..*self })
    }

    /// The rest of a part whose `size` counts the `read` bytes that have been taken of it.
    pub fn rest_of(&mut self, size: usize, read: usize) -> Read<Bytes<'a>> {
        let left = size.checked_sub(read).ok_or_else(|| self.damaged("a part is too small to hold its own size"))?;
        self.inner(left)
    }

    pub fn blob(&mut self) -> Read<Bytes<'a>> {
        let size = self.u32()?;
        self.inner(size as usize)
    }

    /// Every item takes at least a byte, so a wrong count soon runs out of them.
    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Read<T>) -> Read<Vec<T>> {
        let count = self.u32()? as usize;
        if count > self.rest.len() {
            return Err(self.too_short());
        }
        (0..count).map(|_| item(self)).collect()
    }

    pub fn chunks(&mut self) -> Read<Vec<(u8, Bytes<'a>)>> {
        let mut chunks = Vec::new();
        loop {
            match self.u8()? {
                0 => return Ok(chunks),
                id => chunks.push((id, self.blob()?)),
            }
        }
    }

    fn raw_text(&mut self) -> Read<(&'a [u8], bool)> {
        let length = self.u32()?;
        let (count, is_wide) = ((length & 0x7fff_ffff) as usize, length >> 31 == 1);
        Ok((self.take(count << usize::from(is_wide))?, is_wide))
    }

    pub fn text(&mut self) -> Read<String> {
        self.raw_text().map(|(bytes, is_wide)| decoded(bytes, is_wide))
    }

    pub fn skip_texts(&mut self, count: usize) -> Read<()> {
        (0..count).try_for_each(|_| self.raw_text().map(|_| ()))
    }

    pub fn character_size(&self) -> usize {
        1 + usize::from(self.is_unicode)
    }

    /// A field of so many characters. What follows the first zero is leftover memory.
    pub fn field(&mut self, characters: usize) -> Read<String> {
        Ok(self.inner(characters.saturating_mul(self.character_size()))?.ended_text())
    }

    /// The text from here to a zero, or else to the end.
    pub fn ended_text(&self) -> String {
        let size = self.character_size();
        let length = self.rest.chunks_exact(size).take_while(|unit| unit.iter().any(|&byte| byte != 0)).count();
        decoded(&self.rest[..length * size], self.is_unicode)
    }

    /// Gives its length in milliseconds, and the colour that it goes through.
    pub fn transition(&mut self) -> Read<Option<(u32, Colour)>> {
        if self.u8()? == 0 {
            return Ok(None);
        }
        self.skip_texts(2)?;
        self.skip(8)?;
        let (time, _flags, colour) = (self.u32()?, self.u32()?, self.colour()?);
        self.blob()?;
        Ok(Some((time, colour)))
    }
}

/// The file does not say which code page its narrow texts are in.
fn decoded(bytes: &[u8], is_wide: bool) -> String {
    let encoding = if is_wide { UTF_16LE } else { WINDOWS_1252 };
    encoding.decode_without_bom_handling(bytes).0.into_owned()
}
