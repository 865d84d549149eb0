//! Numbers and texts as a few canonical bytes, for a search to store and compare.
//!
//! A number takes seven bits a byte, and a run of zeros is a zero and its length.

use fastloop_program::{Point, Type, Value};

pub(crate) struct Writer<'a> {
    out: &'a mut Vec<u8>,
    zeros: u8,
}

impl<'a> Writer<'a> {
    pub fn new(out: &'a mut Vec<u8>) -> Self {
        Writer { out, zeros: 0 }
    }

    pub fn finish(mut self) {
        self.flush();
    }

    #[inline]
    fn flush(&mut self) {
        if self.zeros > 0 {
            self.out.extend_from_slice(&[0, self.zeros]);
            self.zeros = 0;
        }
    }

    #[inline]
    pub fn number(&mut self, mut number: u64) {
        if number != 0 || self.zeros == u8::MAX {
            self.flush();
        }
        self.zeros += u8::from(number == 0);
        while number != 0 {
            let more = if number > 0x7f { 0x80 } else { 0 };
            self.out.push(number as u8 & 0x7f | more);
            number >>= 7;
        }
    }

    /// The same as so many of the number 0.
    #[inline]
    pub fn zeros(&mut self, count: usize) {
        let mut all = usize::from(self.zeros) + count;
        while all > usize::from(u8::MAX) {
            self.out.extend_from_slice(&[0, u8::MAX]);
            all -= usize::from(u8::MAX);
        }
        self.zeros = all as u8;
    }

    #[inline]
    pub fn flag(&mut self, flag: bool) {
        self.number(flag.into());
    }

    /// The sign goes in the lowest bit, so that a small negative number is short.
    #[inline]
    pub fn whole(&mut self, whole: i32) {
        self.number(((whole << 1 ^ whole >> 31) as u32).into());
    }

    pub fn point(&mut self, point: Point) {
        self.whole(point.x);
        self.whole(point.y);
    }

    /// Nothing tells -0 from 0. The bytes are swapped because a round number's low ones are zero.
    pub fn decimal(&mut self, decimal: f64) {
        self.number((decimal + 0.0).to_bits().swap_bytes());
    }

    pub fn text(&mut self, text: &str) {
        self.number(text.len() as u64);
        self.out.extend_from_slice(text.as_bytes());
    }

    pub fn value(&mut self, value: &Value) {
        match value {
            Value::Whole(whole) => self.whole(*whole),
            Value::Decimal(decimal) => self.decimal(*decimal),
            Value::Text(text) => self.text(text),
        }
    }
}

/// It reads only what a [`Writer`] wrote.
pub(crate) struct Reader<'a> {
    bytes: &'a [u8],
    zeros: u8,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Reader { bytes, zeros: 0 }
    }

    #[inline]
    fn byte(&mut self) -> u8 {
        *self.bytes.split_off_first().expect("a part decodes just what it encodes")
    }

    #[inline]
    pub fn number(&mut self) -> u64 {
        if self.zeros > 0 {
            self.zeros -= 1;
            return 0;
        }
        let mut byte = self.byte();
        if byte == 0 {
            self.zeros = self.byte() - 1;
        }
        let mut number = u64::from(byte & 0x7f);
        let mut shift = 0;
        while byte > 0x7f {
            byte = self.byte();
            shift += 7;
            number |= u64::from(byte & 0x7f) << shift;
        }
        number
    }

    /// Reads the zeros that come next, up to so many, and gives how many they were.
    #[inline]
    pub fn zeros(&mut self, most: usize) -> usize {
        let mut count = 0;
        while count < most {
            if self.zeros == 0 {
                let [0, run, rest @ ..] = self.bytes else { break };
                self.zeros = *run;
                self.bytes = rest;
            }
            let taken = usize::from(self.zeros).min(most - count);
            self.zeros -= taken as u8;
            count += taken;
        }
        count
    }

    #[inline]
    pub fn flag(&mut self) -> bool {
        self.number() != 0
    }

    #[inline]
    pub fn whole(&mut self) -> i32 {
        let number = self.number() as u32;
        (number >> 1) as i32 ^ -((number & 1) as i32)
    }

    pub fn point(&mut self) -> Point {
        Point::new(self.whole(), self.whole())
    }

    pub fn decimal(&mut self) -> f64 {
        f64::from_bits(self.number().swap_bytes())
    }

    pub fn text(&mut self) -> &'a str {
        let length = self.number() as usize;
        let bytes = self.bytes.split_off(..length).expect("a text is as long as its length says");
        str::from_utf8(bytes).expect("a text was written whole")
    }

    pub fn value(&mut self, kind: Type) -> Value {
        match kind {
            Type::Whole => Value::Whole(self.whole()),
            Type::Decimal => Value::Decimal(self.decimal()),
            Type::Text => Value::Text(self.text().to_owned()),
        }
    }
}
