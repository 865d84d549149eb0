//! The quads of each item: one for each piece of it that shows.

use super::atlas::{Atlas, Name, PIECE};
use super::source::Source;
use super::{Batch, Blending, Mesh, Patch, Quad};
use crate::list::{DisplayList, Item, Mark, Zoom};
use crate::picture::Corner;
use crate::sprite::Ink;
use crate::text::Writer;
use fastloop_program::{Blend, Flips, Look, Paint, Point, Rect, Shape, Sides, Size, Tint};
use fastloop_runtime::{Figure, Veil};
use std::ops::Range;

// As in `fragment.glsl`.
const ZOOMED: u32 = 0x100;
const REPEATS: u32 = 0x200;
const SOLID: u32 = 0x400;
const REPLACES: u32 = 0x800;
const COVERS: u32 = 0x1000;
const DARKENS: u32 = 0x2000;

const WHITE: u32 = 0xff_ffff;
/// As a share of a number, a little more than the shader's floats can lose of it.
const FLOAT_ERROR: f64 = 2.0 * f32::EPSILON as f64;

/// The atlas has no room for a piece.
pub(super) struct Full;

pub(super) struct Quads<'a> {
    list: &'a DisplayList<'a>,
    atlas: &'a mut Atlas,
    writer: &'a mut Writer,
    /// Of the items that are being added.
    zoom: Option<&'a Zoom>,
    /// The items' pixels that can show.
    room: Sides,
    /// The pieces that are new to the atlas, and their places.
    wanted: Vec<(Source<'a>, Sides, Rect)>,
    quads: Vec<Quad>,
    batches: Vec<Batch>,
}

/// From the items' pixels to a source's.
#[derive(Clone, Copy)]
struct Mapping {
    /// The middle of this pixel lies on `point`.
    pixel: (i64, i64),
    point: [f64; 2],
    across: [f64; 2],
    down: [f64; 2],
}

/// Along one side of an upright source, some pixels that one piece fills.
struct Span {
    pixels: Range<i64>,
    /// From the source's start.
    piece: Range<i64>,
    /// The middle of the first pixel, from the piece's start.
    point: f64,
}

impl<'a> Quads<'a> {
    pub fn new(list: &'a DisplayList<'a>, atlas: &'a mut Atlas, writer: &'a mut Writer) -> Quads<'a> {
        let quads = Vec::with_capacity(list.level.len() + list.fixed.len());
        let room = sides_of(list.size);
        Quads { list, atlas, writer, zoom: None, room, wanted: Vec::new(), quads, batches: Vec::new() }
    }

    pub fn finish(self) -> Mesh {
        let Quads { list, atlas, writer, wanted, quads, batches, .. } = self;
        let mut patches = Vec::new();
        for (source, piece, area) in wanted {
            patches.push(Patch { area, pixels: source.pixels(piece, list.program, writer) });
        }
        let new_atlas = (atlas.age == 0).then_some(atlas.size);
        Mesh { size: list.size, background: list.background, new_atlas, patches, quads, batches }
    }

    pub fn add_items(&mut self, items: &'a [Item<'a>], zoom: Option<&'a Zoom>) -> Result<(), Full> {
        let count = |shown: &[i32]| shown.last().map_or(0, |last| last + 1);
        self.zoom = zoom;
        self.room = sides_of(zoom.map_or(self.list.size, |zoom| Size::new(count(&zoom.columns), count(&zoom.rows))));
        items.iter().try_for_each(|item| self.add_item(item))
    }

    /// After the items that are fixed to the screen, as it is not zoomed either.
    pub fn add_veil(&mut self, Veil { colour, opacity }: Veil) {
        let ink = Ink { tint: Tint::Replace(colour), opacity: 100, blend: Blend::Normal };
        self.add_box(self.room, ink, opacity);
    }

    fn add_item(&mut self, &Item { corner, ink, ref mark }: &'a Item<'a>) -> Result<(), Full> {
        match *mark {
            Mark::Upright { look, size, flips } => {
                let covered = moved(sides_of(size), corner);
                if let Some(ink) = ink_of_box(look, ink) {
                    self.add_box(covered, ink, u8::MAX);
                    return Ok(());
                }
                let own = if matches!(look.paint, Paint::Shape { .. }) { size } else { look.size() };
                self.add_upright(Source::Look(look, own), sides_of(own), covered, flips, ink)
            }
            Mark::Turned(ref figure) => {
                let size = figure.look.size();
                self.add_turned(Source::Look(figure.look, size), sides_of(size), figure, corner, ink)
            }
            Mark::Words(ref writing) => {
                let extent = self.writer.bounds(self.list.program, **writing);
                self.add_upright(Source::Words(writing), extent, moved(extent, corner), Flips::NONE, ink)
            }
            Mark::TurnedWords(ref words) => {
                let (writing, figure) = &**words;
                let extent = self.writer.bounds(self.list.program, *writing).intersection(sides_of(figure.look.size()));
                self.add_turned(Source::Words(writing), extent, figure, corner, ink)
            }
        }
    }

    fn add_box(&mut self, covered: Sides, ink: Ink, opacity: u8) {
        if let Some(on_screen) = self.on_screen(covered) {
            let still = Mapping { pixel: (0, 0), point: [0.5; 2], across: [0.0; 2], down: [0.0; 2] };
            self.push(on_screen, still, sides_of(Size::new(1, 1)), solid(opacity), ink, SOLID);
        }
    }

    /// `extent` is all of the source, which is repeated if `covered` is larger.
    fn add_upright(
        &mut self,
        source: Source<'a>,
        extent: Sides,
        covered: Sides,
        flips: Flips,
        ink: Ink,
    ) -> Result<(), Full> {
        if self.on_screen(covered).is_none() {
            return Ok(());
        }
        let name = self.name_of(source);
        let step = |is_flipped: bool| if is_flipped { -1.0 } else { 1.0 };
        for down in spans(covered.top..covered.bottom, extent.bottom - extent.top, flips.y, self.room.bottom) {
            for across in spans(covered.left..covered.right, extent.right - extent.left, flips.x, self.room.right) {
                let Some(on_screen) = self.on_screen(sides(&across.pixels, &down.pixels)) else { continue };
                let piece = moved(sides(&across.piece, &down.piece), Corner { left: extent.left, top: extent.top });
                let place = self.place_of(source, name, piece)?;
                let mapping = Mapping {
                    pixel: (across.pixels.start, down.pixels.start),
                    point: [across.point, down.point],
                    across: [step(flips.x), 0.0],
                    down: [0.0, step(flips.y)],
                };
                self.push(on_screen, mapping, sides_of(size_of_sides(piece)), place, ink, REPEATS);
            }
        }
        Ok(())
    }

    /// All the pieces have one mapping, so each pixel falls in exactly one of them however it is rounded.
    fn add_turned(
        &mut self,
        source: Source<'a>,
        extent: Sides,
        figure: &Figure<'_>,
        corner: Corner,
        ink: Ink,
    ) -> Result<(), Full> {
        let showing = moved(sides_of(figure.bounds.size()), corner).intersection(self.room);
        let Some(whole) = self.on_screen(showing).filter(|_| !extent.is_empty()) else { return Ok(()) };
        let Some(mapping) = Mapping::of(figure, corner, showing) else { return Ok(()) };
        if let Source::Look(look, _) = source
            && let Some(ink) = ink_of_box(look, ink)
        {
            self.push(whole, mapping, extent, solid(u8::MAX), ink, SOLID);
            return Ok(());
        }
        let name = self.name_of(source);
        for top in (extent.top..extent.bottom).step_by(PIECE as usize) {
            for left in (extent.left..extent.right).step_by(PIECE as usize) {
                let piece = Sides { left, top, right: left + PIECE, bottom: top + PIECE }.intersection(extent);
                let around = if piece == extent { showing } else { mapping.around(piece).intersection(showing) };
                if let Some(on_screen) = self.on_screen(around) {
                    let place = self.place_of(source, name, piece)?;
                    self.push(on_screen, mapping, piece, place, ink, 0);
                }
            }
        }
        Ok(())
    }

    /// The pixels of the screen that show those of the items, if there are any.
    fn on_screen(&self, pixels: Sides) -> Option<Sides> {
        let mut sides = pixels.intersection(self.room);
        if let Some(Zoom { columns, rows }) = self.zoom {
            let first = |shown: &[i32], pixel: i64| shown.partition_point(|&it| i64::from(it) < pixel) as i64;
            sides = Sides {
                left: first(columns, sides.left),
                top: first(rows, sides.top),
                right: first(columns, sides.right),
                bottom: first(rows, sides.bottom),
            };
        }
        (!sides.is_empty()).then_some(sides)
    }

    fn name_of(&mut self, source: Source<'_>) -> Name {
        match source {
            Source::Look(look, size) => Name::Look { address: std::ptr::from_ref(look).addr(), size },
            Source::Words(writing) => self.atlas.name_of(*writing),
        }
    }

    fn place_of(&mut self, source: Source<'a>, name: Name, piece: Sides) -> Result<Point, Full> {
        let key = (name, [piece.left, piece.top, piece.right, piece.bottom]);
        if let Some(&place) = self.atlas.places.get(&key) {
            return Ok(place);
        }
        let size = size_of_sides(piece);
        let place = self.atlas.add(key, size).ok_or(Full)?;
        self.wanted.push((source, piece, Rect::new(place, size)));
        Ok(place)
    }

    fn push(&mut self, on_screen: Sides, mapping: Mapping, piece: Sides, place: Point, ink: Ink, flags: u32) {
        let (tint, tinting) = match ink.tint {
            Tint::None => (WHITE, 0),
            Tint::Multiply(colour) => (colour, 0),
            Tint::Replace(colour) => (colour, REPLACES),
        };
        let blend = match ink.blend {
            Blend::Normal => COVERS,
            Blend::Add | Blend::Subtract => 0,
            Blend::Multiply => DARKENS,
        };
        let flags = flags | tinting | blend | if self.zoom.is_some() { ZOOMED } else { 0 };
        let Mapping { pixel, point, across, down } = mapping;
        let Sides { left, top, right, bottom } = piece;
        let inputs = [
            [on_screen.left, on_screen.top, on_screen.right, on_screen.bottom].map(|it| it as f32),
            [point[0] as f32, point[1] as f32, pixel.0 as f32, pixel.1 as f32],
            [across[0], across[1], down[0], down[1]].map(|it| it as f32),
            [left, top, right - left, bottom - top].map(|it| it as f32),
            [place.x as f32, place.y as f32, (tint & WHITE) as f32, (flags | ink.opacity as u32) as f32],
        ];
        self.quads.push(std::array::from_fn(|at| inputs[at / 4][at % 4].to_le_bytes()));
        let blending = Blending::of(ink.blend);
        match self.batches.last_mut() {
            Some(batch) if batch.blending == blending => batch.count += 1,
            _ => self.batches.push(Batch { blending, count: 1 }),
        }
    }
}

impl Mapping {
    /// `corner` is the top left of the figure's bounds, and `showing` a part of them. `None` if a scale is 0.
    fn of(figure: &Figure<'_>, corner: Corner, showing: Sides) -> Option<Mapping> {
        let [first, across, down] = figure.unturning().expect("it is turned").map(<[f64; 2]>::from);
        let (columns, rows) = ((showing.left - corner.left) as f64, (showing.top - corner.top) as f64);
        let (width, height) = ((showing.right - showing.left) as f64, (showing.bottom - showing.top) as f64);
        let mut mapping = Mapping { pixel: (showing.left, showing.top), point: first, across, down };
        let Figure { look, pose, .. } = figure;
        for (at, is_flipped, length) in [(0, pose.flips.x, look.width), (1, pose.flips.y, look.height)] {
            let mut point = first[at] + columns * across[at] + rows * down[at];
            // A middle that is right on a texel's edge counts as a hair to the right and down, as in software.
            let reach = point.abs() + f64::from(length) + width * across[at].abs() + height * down[at].abs();
            point += reach * if across[at] + down[at] < -1e-9 { -FLOAT_ERROR } else { FLOAT_ERROR };
            mapping.point[at] = point;
            if is_flipped {
                mapping.point[at] = f64::from(length) - point;
                mapping.across[at] = -across[at];
                mapping.down[at] = -down[at];
            }
        }
        mapping.point.iter().all(|it| (*it as f32).is_finite()).then_some(mapping)
    }

    /// All the pixels that can fall in that piece of the source.
    fn around(self, Sides { left, top, right, bottom }: Sides) -> Sides {
        let Mapping { pixel, point, across, down } = self;
        let area = across[0] * down[1] - across[1] * down[0];
        // A texel is added all round for the shader's rounding.
        let corners = [(left - 1, top - 1), (right + 1, top - 1), (left - 1, bottom + 1), (right + 1, bottom + 1)];
        let near = corners.map(|(x, y)| {
            let (x, y) = (x as f64 - point[0], y as f64 - point[1]);
            let left = pixel.0 + i64::from(((x * down[1] - y * down[0]) / area).floor() as i32);
            let top = pixel.1 + i64::from(((y * across[0] - x * across[1]) / area).floor() as i32);
            Sides { left, top, right: left + 2, bottom: top + 2 }
        });
        near.into_iter().fold(near[0], Sides::union)
    }
}

/// Of the `covered` pixels, those from 0 up to `room`. The source starts again after each `length`.
fn spans(covered: Range<i64>, length: i64, is_flipped: bool, room: i64) -> impl Iterator<Item = Span> {
    let (mut start, end) = (covered.start.max(0), covered.end.min(room));
    std::iter::from_fn(move || {
        if start >= end {
            return None;
        }
        let along = (start - covered.start) % length;
        let texel = if is_flipped { length - 1 - along } else { along };
        let first = texel - texel % PIECE;
        let piece = first..(first + PIECE).min(length);
        let count = match is_flipped {
            // The shader repeats a source that is one piece long.
            _ if length <= PIECE => end - start,
            true => texel - piece.start + 1,
            false => piece.end - texel,
        };
        let pixels = start..(start + count).min(end);
        start = pixels.end;
        Some(Span { pixels, piece, point: (texel - first) as f64 + 0.5 })
    })
}

/// A plain box needs no room in the atlas: it is all tint.
fn ink_of_box(look: &Look, ink: Ink) -> Option<Ink> {
    let Paint::Shape { shape: Shape::Box, colour } = look.paint else { return None };
    Some(Ink { tint: Tint::Replace(ink.tint.apply(colour)), ..ink })
}

/// What a solid quad has for its place in the atlas: the opacity of all its texels.
fn solid(opacity: u8) -> Point {
    Point::new(opacity.into(), 0)
}

fn sides(columns: &Range<i64>, rows: &Range<i64>) -> Sides {
    Sides { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end }
}

fn sides_of(size: Size) -> Sides {
    Rect::new(Point::ZERO, size).sides()
}

fn size_of_sides(sides: Sides) -> Size {
    Size::new((sides.right - sides.left) as i32, (sides.bottom - sides.top) as i32)
}

fn moved(Sides { left, top, right, bottom }: Sides, by: Corner) -> Sides {
    Sides { left: left + by.left, top: top + by.top, right: right + by.left, bottom: bottom + by.top }
}
