//! The mask, the hot spot and the points, for a whole thing or for some of its frames, and keeping them in place when
//! it changes size.

use super::words::{self, point, xy};
use super::{FrameAt, Sprite};
use crate::gestures::canvas::seen_part;
use crate::gestures::{Change, Edit};
use fastloop_compiler::artwork::{Still, Zoom};
use fastloop_program::{Cel, Paint, Point, Rect, Shape, Size, name_key};
use fastloop_syntax::{self as syntax, Declaration, Marks, Mask, MaskShape, Name, NamedPoint};
use indexmap::IndexMap;

type Mapping<'a> = &'a dyn Fn(Point) -> Point;

/// A mask that can be dragged.
#[derive(Clone, Debug, PartialEq)]
pub enum Outline {
    Box(Rect),
    Circle(Rect),
    Polygon(Vec<Point>),
}

/// Its places count from the top left of the thing's own picture.
#[derive(Clone, Debug, PartialEq)]
pub enum Mark {
    HotSpot(Point),
    Point(String, Point),
    Mask(Outline),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum MarkKind<'a> {
    HotSpot,
    Point(&'a str),
    Mask,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scope {
    Thing,
    Clip(usize),
    Frame(FrameAt),
}

fn spanning(a: Point, b: Point) -> Rect {
    let size = Size::new((a.x - b.x).abs().max(1), (a.y - b.y).abs().max(1));
    Rect::new(Point::new(a.x.min(b.x), a.y.min(b.y)), size)
}

fn far_corner(area: Rect) -> Point {
    area.corner() + Point::new(area.width, area.height)
}

/// From places in one box to the like places in another.
pub(super) fn stretch(from: Rect, to: Rect) -> impl Fn(Point) -> Point {
    let along = |at: i32, old: i32, new: i32| (f64::from(at) * f64::from(new) / f64::from(old)).round() as i32;
    move |point| {
        let Point { x, y } = point - from.corner();
        to.corner() + Point::new(along(x, from.width, to.width), along(y, from.height, to.height))
    }
}

impl Outline {
    /// `None` for a mask of pixels.
    pub fn of(mask: &Cel) -> Option<Outline> {
        let area = Rect::new(mask.offset, mask.look.size());
        match &mask.look.paint {
            Paint::Shape { shape: Shape::Box, .. } => Some(Outline::Box(area)),
            Paint::Shape { shape: Shape::Circle, .. } => Some(Outline::Circle(area)),
            Paint::Shape { shape: Shape::Polygon(corners), .. } => {
                Some(Outline::Polygon(corners.iter().map(|&corner| corner + mask.offset).collect()))
            }
            Paint::Cells { .. } => None,
        }
    }

    /// With its corners cut off, so that there are some to drag.
    pub fn polygon_in(area: Rect) -> Outline {
        let corners = [(1, 0), (3, 0), (4, 1), (4, 4), (0, 4), (0, 1)].map(Point::from);
        Outline::Polygon(corners.map(stretch(Rect::new(Point::ZERO, Size::new(4, 4)), area)).into())
    }

    pub fn bounds(&self) -> Rect {
        match self {
            Outline::Box(area) | Outline::Circle(area) => *area,
            Outline::Polygon(corners) => {
                let least = corners.iter().fold(corners[0], |a, b| Point::new(a.x.min(b.x), a.y.min(b.y)));
                spanning(least, corners.iter().fold(corners[0], |a, b| Point::new(a.x.max(b.x), a.y.max(b.y))))
            }
        }
    }

    /// Whether it has no width or no height.
    pub fn is_flat(&self) -> bool {
        let Outline::Polygon(corners) = self else { return false };
        corners.iter().all(|it| it.x == corners[0].x) || corners.iter().all(|it| it.y == corners[0].y)
    }

    pub fn mapped(&self, map: Mapping<'_>) -> Outline {
        let area = |area: &Rect| spanning(map(area.corner()), map(far_corner(*area)));
        match self {
            Outline::Box(old) => Outline::Box(area(old)),
            Outline::Circle(old) => Outline::Circle(area(old)),
            Outline::Polygon(corners) => {
                let new = Outline::Polygon(corners.iter().map(|&corner| map(corner)).collect());
                if new.is_flat() { Outline::Box(new.bounds()) } else { new }
            }
        }
    }

    pub fn stretched_to(&self, area: Rect) -> Outline {
        self.mapped(&stretch(self.bounds(), area))
    }

    pub(super) fn line(&self, fixed: bool) -> Mask {
        let size = |area: &Rect| xy(Point::new(area.width, area.height));
        let (shape, at) = match self {
            Outline::Box(area) => (MaskShape::Box(size(area)), Some(xy(area.corner()))),
            Outline::Circle(area) => (MaskShape::Circle(size(area)), Some(xy(area.corner()))),
            Outline::Polygon(corners) => (MaskShape::Polygon(corners.iter().copied().map(xy).collect()), None),
        };
        Mask { shape, at, fixed }
    }
}

fn mapped_mask(line: &Mask, made: Option<&Cel>, map: Mapping<'_>) -> Mask {
    match made.and_then(Outline::of).filter(|_| !matches!(line.shape, MaskShape::Image(_))) {
        Some(outline) => outline.mapped(map).line(line.fixed),
        None => Mask { at: line.at.map(|at| xy(map(point(at)))), ..line.clone() },
    }
}

/// `edges` moves the corners of the mask, and `pixels` the hot spot and the points.
pub(super) fn move_own_marks(still: &mut Still, edges: Mapping<'_>, pixels: Mapping<'_>) {
    let Marks { hot_spot, points, mask, milliseconds: _ } = &mut still.marks;
    for at in hot_spot.iter_mut().chain(points.iter_mut().map(|it| &mut it.at)) {
        *at = xy(pixels(point(*at)));
    }
    *mask = mask.as_ref().map(|line| mapped_mask(line, still.mask.as_ref(), edges));
}

impl Mark {
    pub fn kind(&self) -> MarkKind<'_> {
        match self {
            Mark::HotSpot(_) => MarkKind::HotSpot,
            Mark::Point(name, _) => MarkKind::Point(name),
            Mark::Mask(_) => MarkKind::Mask,
        }
    }
}

impl MarkKind<'_> {
    pub fn is_in(self, marks: &Marks) -> bool {
        match self {
            MarkKind::HotSpot => marks.hot_spot.is_some(),
            MarkKind::Point(name) => marks.points.iter().any(|it| name_key(&it.name.text) == name_key(name)),
            MarkKind::Mask => marks.mask.is_some(),
        }
    }

    fn take_from(self, marks: &mut Marks) {
        match self {
            MarkKind::HotSpot => marks.hot_spot = None,
            MarkKind::Point(name) => marks.points.retain(|it| name_key(&it.name.text) != name_key(name)),
            MarkKind::Mask => marks.mask = None,
        }
    }

    fn is_line(self, line: &Declaration) -> bool {
        match (self, line) {
            (MarkKind::HotSpot, Declaration::HotSpot(_)) | (MarkKind::Mask, Declaration::Mask(_)) => true,
            (MarkKind::Point(name), Declaration::Point(it)) => name_key(&it.name.text) == name_key(name),
            _ => false,
        }
    }
}

impl<'a> Sprite<'a> {
    pub fn mask_line(&self) -> Option<&'a Mask> {
        self.design
            .lines(&self.owner)
            .rev()
            .find_map(|(_, it)| if let Declaration::Mask(it) = it { Some(it) } else { None })
    }

    /// The box of the thing's own mask.
    pub fn body(&self) -> Rect {
        self.art
            .mask
            .as_ref()
            .map_or(Rect::new(Point::ZERO, self.art.look.size()), |it| Rect::new(it.offset, it.look.size()))
    }

    /// The box around what can be seen of a frame, or of its own picture.
    pub fn seen(&self, at: Option<FrameAt>) -> Rect {
        let Some(still) = self.still(at) else { return Rect::new(Point::ZERO, self.art.look.size()) };
        Outline::Box(seen_part(&still.pixels))
            .mapped(&stretch(Rect::new(Point::ZERO, still.pixels.size), still.place))
            .bounds()
    }

    /// Each of its points, where it is while that frame shows.
    pub fn points(&self, at: Option<FrameAt>) -> Vec<(&'a str, Point)> {
        let mut points = IndexMap::new();
        let mut put =
            |it: &'a NamedPoint, place: Point| points.insert(name_key(&it.name.text), (&*it.name.text, place));
        for it in self.art.clips.iter().flat_map(|clip| &clip.stills).flat_map(|still| &still.marks.points) {
            put(it, self.art.hot_spot);
        }
        for (_, line) in self.design.lines(&self.owner) {
            if let Declaration::Point(it) = line {
                put(it, point(it.at));
            }
        }
        if let Some(still) = self.still(at) {
            for it in &still.marks.points {
                put(it, still.place.corner() + point(it.at));
            }
        }
        points.sort_keys();
        points.into_values().collect()
    }

    fn change_marks(&self, scope: Scope, change: &dyn Fn(&mut Still)) -> Change {
        let each = |(index, clip): (usize, &fastloop_compiler::artwork::Clip)| {
            let mut stills = clip.stills.clone();
            for (frame, still) in stills.iter_mut().enumerate() {
                if [Scope::Thing, Scope::Clip(index), Scope::Frame((index, frame))].contains(&scope) {
                    change(still);
                }
            }
            let is_same = stills.iter().zip(&clip.stills).all(|(new, old)| new.marks == old.marks);
            if is_same { Change::default() } else { self.set_marks(index, &stills) }
        };
        self.art.clips.iter().enumerate().map(each).collect()
    }

    pub fn set_mask_line(&self, mask: Option<&Mask>) -> Change {
        let is_mask = |line: &Declaration| MarkKind::Mask.is_line(line);
        match mask {
            Some(mask) => self.design.set_line(&self.owner, &is_mask, &words::mask(mask)),
            None => self.design.remove_lines(&self.owner, &is_mask),
        }
    }

    pub fn set_mark(&self, scope: Scope, mark: &Mark) -> Change {
        let (design, kind) = (self.design, mark.kind());
        let set_line = |line: String| design.set_line(&self.owner, &|it| kind.is_line(it), &line);
        if scope == Scope::Thing {
            return match mark {
                Mark::HotSpot(at) => set_line(words::hot_spot(*at)),
                Mark::Point(name, at) => set_line(words::named_point(name, *at)),
                Mark::Mask(outline) => {
                    set_line(words::mask(&outline.line(self.mask_line().is_some_and(|it| it.fixed))))
                }
            };
        }
        let frames = self.change_marks(scope, &|still| {
            let corner = still.place.corner();
            kind.take_from(&mut still.marks);
            match mark {
                Mark::HotSpot(at) => still.marks.hot_spot = Some(xy(*at - corner)),
                Mark::Point(name, at) => {
                    let name = Name { text: name.clone(), ..Name::default() };
                    still.marks.points.push(NamedPoint { name, at: xy(*at - corner) });
                }
                Mark::Mask(outline) => still.marks.mask = Some(outline.mapped(&|it| it - corner).line(false)),
            }
        });
        let own = match (kind, self.mask_line()) {
            // Without a line, the thing's hot spot would follow its first frame's.
            (MarkKind::HotSpot, _) => set_line(words::hot_spot(self.art.hot_spot)),
            (MarkKind::Mask, Some(line)) if line.fixed => {
                self.set_mask_line(Some(&Mask { fixed: false, ..line.clone() }))
            }
            _ => Change::default(),
        };
        [frames, own].into_iter().collect()
    }

    /// For the whole thing, its own line goes too.
    pub fn clear_mark(&self, scope: Scope, kind: MarkKind<'_>) -> Change {
        let own = self.design.remove_lines(&self.owner, &|line| scope == Scope::Thing && kind.is_line(line));
        [self.change_marks(scope, &|still| kind.take_from(&mut still.marks)), own].into_iter().collect()
    }

    pub fn clear_masks_of_frames(&self) -> Change {
        self.change_marks(Scope::Thing, &|still| still.marks.mask = None)
    }

    pub fn set_corners(&self, corners: &[Point]) -> Change {
        let line = format!("shape {}", words::polygon(corners.iter().copied()));
        self.design.set_line(&self.owner, &|it| matches!(it, Declaration::Shape(_)), &line)
    }

    /// Those of the thing's own lines that give places in its picture.
    pub(super) fn move_marks(&self, map: Mapping<'_>) -> Change {
        let moved = |line: &Declaration| match line {
            Declaration::HotSpot(at) => Some(words::hot_spot(map(point(*at)))),
            Declaration::Point(it) => Some(words::named_point(&it.name.text, map(point(it.at)))),
            Declaration::Mask(mask) if Some(mask) == self.mask_line() => {
                Some(words::mask(&mapped_mask(mask, self.art.mask.as_ref(), map)))
            }
            Declaration::Shape(syntax::Shape::Polygon(corners)) => {
                Some(format!("shape {}", words::polygon(corners.iter().map(|&corner| map(point(corner))))))
            }
            _ => None,
        };
        let edit = |(spot, line)| Some(Change::from(Edit::at(self.design.code(spot), moved(line)?)));
        self.design.lines(&self.owner).filter_map(edit).collect()
    }

    fn stretch_marks(&self, size: Size) -> Change {
        let map = stretch(Rect::new(Point::ZERO, self.art.look.size()), Rect::new(Point::ZERO, size));
        [self.move_marks(&map), self.keep_footing(&map)].into_iter().collect()
    }

    /// For a shape.
    pub fn resize(&self, size: Size) -> Change {
        let bodies = self.design.bodies_of(&self.owner);
        let body = self.design.stated_size(&self.owner).unwrap_or(bodies[0]);
        [self.design.set_size(body, Some(size)), self.stretch_marks(size)].into_iter().collect()
    }

    /// For a thing with pictures. Its mask, hot spot and points stay where they are in those.
    pub fn set_zoom(&self, percent: i32) -> Change {
        let (design, zoom) = (self.design, Zoom::Percent(percent));
        let is_scale = |it: &Declaration| matches!(it, Declaration::Scale(_) | Declaration::ScalePercent(_));
        let line = match percent {
            100 => design.remove_lines(&self.owner, &is_scale),
            _ if percent % 100 == 0 => design.set_line(&self.owner, &is_scale, &format!("scale {}", percent / 100)),
            _ => design.set_line(&self.owner, &is_scale, &format!("scale {percent}%")),
        };
        let own =
            match self.art.picture.as_ref().or(self.still(Some((0, 0))).filter(|_| self.is_sized_by_first_frame())) {
                Some(base) => [design.drop_sizes(&self.owner), self.stretch_marks(zoom.applied_to(base.pixels.size))]
                    .into_iter()
                    .collect(),
                None => {
                    let side =
                        |side: i32| (f64::from(side) * f64::from(percent) / f64::from(self.art.zoom.percent())).round();
                    self.resize(Size::new(
                        (side(self.art.look.width) as i32).max(1),
                        (side(self.art.look.height) as i32).max(1),
                    ))
                }
            };
        let frames = self.change_marks(Scope::Thing, &|still| {
            let [old, new] =
                [still.place.size(), zoom.applied_to(still.pixels.size)].map(|it| Rect::new(Point::ZERO, it));
            move_own_marks(still, &stretch(old, new), &stretch(old, new));
        });
        [frames, own, line].into_iter().collect()
    }
}
