//! What a condition or an action is given.

use super::Read;
use super::bytes::Bytes;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Parameter {
    /// Fusion's number for what it means.
    pub code: u16,
    pub data: Data,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Data {
    Number(i32),
    Text(String),
    Object(u16),
    Expression(Expression),
    Position(Position),
    /// The speed is a launch's.
    Create {
        position: Position,
        object: u16,
        speed: i16,
    },
    /// Left, top, right and bottom.
    Zone([i16; 4]),
    Group {
        id: u16,
        name: String,
        is_inactive: bool,
    },
    /// Scratch space, which means nothing.
    Empty,
    Unknown,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Expression {
    /// Where it is compared: 0 to 5 for `=`, `<>`, `<=`, `<`, `>=` and `>`.
    pub comparison: i16,
    /// In the order in which they are written.
    pub tokens: Vec<Token>,
}

#[derive(Debug, PartialEq, Eq, Hash)]
pub enum Token {
    Whole(i32),
    /// Its bits.
    Decimal(u64),
    Text(String),
    /// Fusion's number for it, which is higher for those that bind more tightly.
    Operator(i16),
    Open,
    Close,
    Comma,
    /// One that takes arguments includes its opening bracket. `index` is that of a value.
    Call {
        kind: i16,
        number: i16,
        object: u16,
        index: u16,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The object that it is measured from.
    pub from: Option<u16>,
    pub offset: (i16, i16),
    flags: u16,
    pub directions: u32,
    pub layer: i16,
}

impl Position {
    /// Whether the offset turns with the direction of the object that it is measured from.
    pub fn turns(&self) -> bool {
        self.flags & 1 != 0
    }

    pub fn is_from_action_point(&self) -> bool {
        self.flags & 2 != 0
    }

    pub fn takes_direction(&self) -> bool {
        self.flags & 4 != 0
    }

    pub fn keeps_default_direction(&self) -> bool {
        self.flags & 8 != 0
    }
}

pub fn read(bytes: &mut Bytes<'_>) -> Read<Parameter> {
    let (size, code) = (bytes.u16()?, bytes.u16()?);
    // Some are shorter in some builds. That costs the one step, and not the project.
    let data = data(code, &mut bytes.rest_of(size.into(), 4)?).unwrap_or(Data::Unknown);
    Ok(Parameter { code, data })
}

fn data(code: u16, bytes: &mut Bytes<'_>) -> Read<Data> {
    Ok(match code {
        1 => Data::Object(bytes.skip(2).and_then(|()| bytes.u16())?),
        2 | 5 | 13 | 29 | 34 | 48 | 56 | 67 => Data::Number(bytes.i32()?),
        3 | 4 | 10..=12 | 14 | 17 | 26 | 31 | 32 | 43 | 44 | 47 | 49..=51 | 57 | 58 | 60 | 61 => {
            Data::Number(bytes.i16()?.into())
        }
        6 | 7 | 35 | 36 => Data::Text(bytes.skip(4).map(|()| bytes.ended_text())?),
        9 | 18 | 21 => {
            let (position, _stand_in, object) = (position(bytes)?, bytes.u16()?, bytes.u16()?);
            let speed = if code == 18 { bytes.skip(4).and_then(|()| bytes.i16())? } else { 0 };
            Data::Create { position, object, speed }
        }
        15 | 22 | 23 | 27 | 28 | 45 | 46 | 52..=54 | 59 | 62 => Data::Expression(expression(bytes)?),
        16 => Data::Position(position(bytes)?),
        19 => Data::Zone([bytes.i16()?, bytes.i16()?, bytes.i16()?, bytes.i16()?]),
        24 => Data::Number(bytes.colour()? as i32),
        25 | 70 => Data::Empty,
        37 => Data::Number(bytes.skip(28 + 32 * bytes.character_size()).and_then(|()| bytes.u16())?.into()),
        38 => Data::Group { is_inactive: bytes.u16()? & 1 != 0, id: bytes.u16()?, name: bytes.field(80)? },
        39 => Data::Number(bytes.skip(4).and_then(|()| bytes.u16())?.into()),
        40 | 41 | 63 | 64 => Data::Text(bytes.ended_text()),
        _ => Data::Unknown,
    })
}

fn position(bytes: &mut Bytes<'_>) -> Read<Position> {
    let (from, flags, offset) = (bytes.u16()?, bytes.u16()?, (bytes.i16()?, bytes.i16()?));
    bytes.skip(4)?;
    let directions = bytes.u32()?;
    bytes.skip(4)?;
    Ok(Position { from: (from != u16::MAX).then_some(from), offset, flags, directions, layer: bytes.i16()? })
}

fn expression(bytes: &mut Bytes<'_>) -> Read<Expression> {
    let mut expression = Expression { comparison: bytes.i16()?, tokens: Vec::new() };
    loop {
        let (kind, number) = (bytes.i16()?, bytes.i16()?);
        if (kind, number) == (0, 0) {
            return Ok(expression);
        }
        let size = bytes.u16()?;
        expression.tokens.push(token(kind, number, &mut bytes.rest_of(size.into(), 6)?)?);
    }
}

fn token(kind: i16, number: i16, bytes: &mut Bytes<'_>) -> Read<Token> {
    let call = |object, index| Token::Call { kind, number, object, index };
    Ok(match (kind, number) {
        (0, _) => Token::Operator(number),
        (-1, -1) => Token::Open,
        (-1, -2) => Token::Close,
        (-1, -3) => Token::Comma,
        (-1, 0) => Token::Whole(bytes.i32()?),
        (-1, 3) => Token::Text(bytes.ended_text()),
        (-1, 23) => Token::Decimal(bytes.u64()?),
        (-1, 24 | 50) => call(0, bytes.skip(4).and_then(|()| bytes.u16())?),
        (2.., 16 | 19) => call(bytes.u16()?, bytes.skip(2).and_then(|()| bytes.u16())?),
        (2.. | -7, _) => call(bytes.u16()?, 0),
        _ => call(0, 0),
    })
}
