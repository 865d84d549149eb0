//! The file's building blocks.

pub struct Out {
    pub bytes: Vec<u8>,
    pub is_unicode: bool,
}

impl Out {
    pub fn new(is_unicode: bool) -> Out {
        Out { bytes: Vec::new(), is_unicode }
    }

    /// The bytes of something whose size must come first.
    pub fn part(&self, write: impl FnOnce(&mut Out)) -> Vec<u8> {
        let mut part = Out::new(self.is_unicode);
        write(&mut part);
        part.bytes
    }

    pub fn raw(&mut self, bytes: &[u8]) -> &mut Out {
        self.bytes.extend(bytes);
        self
    }

    pub fn zeros(&mut self, count: usize) -> &mut Out {
        self.raw(&vec![0; count])
    }

    pub fn numbers(&mut self, numbers: &[i32]) -> &mut Out {
        self.bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        self
    }

    pub fn shorts(&mut self, numbers: &[i16]) -> &mut Out {
        self.bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        self
    }

    /// Puts the present place into the offset that was left empty there.
    pub fn point_here(&mut self, offset: usize) {
        let here = self.bytes.len() as u32;
        self.bytes[offset..][..4].copy_from_slice(&here.to_le_bytes());
    }

    fn characters(&mut self, text: &str) -> &mut Out {
        for unit in text.encode_utf16() {
            self.bytes.extend(&unit.to_le_bytes()[..1 + usize::from(self.is_unicode)]);
        }
        self
    }

    pub fn text(&mut self, text: &str) -> &mut Out {
        self.numbers(&[text.encode_utf16().count() as i32 | i32::from(self.is_unicode) << 31]).characters(text)
    }

    pub fn empty_texts(&mut self, count: usize) -> &mut Out {
        self.zeros(4 * count)
    }

    pub fn ended(&mut self, text: &str) -> &mut Out {
        self.characters(text).characters("\0")
    }

    /// What follows the text's end is leftover memory.
    pub fn field(&mut self, text: &str, length: usize) -> &mut Out {
        self.ended(text).characters(&"?".repeat(length - 1 - text.encode_utf16().count()))
    }

    pub fn blob(&mut self, write: impl FnOnce(&mut Out)) -> &mut Out {
        let part = self.part(write);
        self.numbers(&[part.len() as i32]).raw(&part)
    }

    /// After a size of two bytes, which counts itself and `before` more.
    pub fn sized(&mut self, before: usize, write: impl FnOnce(&mut Out)) -> &mut Out {
        let part = self.part(write);
        self.shorts(&[(part.len() + 2 + before) as i16]).raw(&part)
    }

    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T, IntoIter: ExactSizeIterator>,
        mut write: impl FnMut(&mut Out, T),
    ) -> &mut Out {
        let items = items.into_iter();
        self.numbers(&[items.len() as i32]);
        items.for_each(|item| write(self, item));
        self
    }

    pub fn values(&mut self, values: &[(String, i32)]) -> &mut Out {
        self.list(values, |out, (name, start)| _ = out.text(name).numbers(&[0, *start]))
    }
}
