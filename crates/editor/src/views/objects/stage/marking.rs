//! The tools that drag the mask, the hot spot and the points, and the corners of a polygon.

use super::camera::Lens;
use super::{Press, Scene, Tool};
use crate::theme;
use crate::views::fields::Desk;
use crate::views::objects::mask::ask_for_point;
use crate::views::pictures::WHOLE_TEXTURE;
use crate::views::previews::texture_of;
use egui::{
    Align2, Color32, ComboBox, CursorIcon, Key, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextureHandle, Ui,
    Vec2, vec2,
};
use fastloop_assets::Pixels;
use fastloop_document::gestures::Change;
use fastloop_document::gestures::sprite::{Mark, MarkKind, Outline, Scope};
use fastloop_program::{Cel, Look, Paint, Point, Rect as Area, Size};
use fastloop_syntax::{Declaration, MaskShape};

const MASK_COLOUR: Color32 = Color32::from_rgb(255, 70, 110);
const POINT_COLOUR: Color32 = Color32::from_rgb(255, 212, 59);
/// How near the pointer must be to take hold of something.
const REACH: f32 = 8.0;
const HINT_WIDTH: f32 = 240.0;
const FEWEST_CORNERS: usize = 3;

#[derive(Clone, Copy, Default, PartialEq)]
enum Reach {
    #[default]
    Thing,
    Clip,
    Frame,
}

#[derive(Clone, Copy, PartialEq)]
enum Grip {
    /// Of a box: -1 for its left or top, 1 for its right or bottom. With neither it is moved whole.
    Sides(i32, i32),
    Corner(usize),
    /// The middle of the side after that corner, which becomes another.
    NewCorner(usize),
    /// A new box is drawn.
    Nothing,
}

struct Drag {
    mark: Mark,
    /// For a mask: what it was, by what it is held, and from where.
    hold: Option<(Outline, Grip, Point)>,
}

#[derive(Default)]
pub struct Marking {
    reach: Reach,
    drag: Option<Drag>,
    /// The mask of pixels that was last shown.
    silhouette: Option<(Look, TextureHandle)>,
}

/// A shape that has no mask of its own is changed itself.
fn is_own_shape(scene: &Scene<'_>) -> bool {
    scene.sprite.still(scene.at).is_none() && scene.sprite.mask_line().is_none()
}

fn is_own_polygon(desk: &Desk<'_>, scene: &Scene<'_>) -> bool {
    let shape = desk.design.last(&scene.sprite.owner, &|it| matches!(it, Declaration::Shape(_)));
    is_own_shape(scene) && matches!(shape, Some(Declaration::Shape(fastloop_syntax::Shape::Polygon(_))))
}

/// `None` for a mask of pixels.
fn outline_of(desk: &Desk<'_>, scene: &Scene<'_>) -> Option<Outline> {
    if is_own_shape(scene) && !is_own_polygon(desk, scene) {
        return Some(Outline::Box(scene.place));
    }
    Outline::of(&mask_of(scene))
}

/// While this frame shows.
fn mask_of(scene: &Scene<'_>) -> Cel {
    let (sprite, still) = (scene.sprite, scene.sprite.still(scene.at));
    let follows = sprite.mask_line().is_some_and(|line| line.shape == MaskShape::FollowsPicture);
    match still.and_then(|still| still.mask.clone()) {
        Some(own) => Cel { offset: own.offset + scene.place.corner(), ..own },
        None if follows && still.is_some() => {
            let paint = Paint::Cells { columns: scene.pixels.size.width, scale: 1, cells: scene.pixels.cells.clone() };
            let Size { width, height } = scene.pixels.size;
            Cel { look: Look { width, height, paint }, offset: scene.place.corner() }
        }
        None => sprite.art.mask.clone().unwrap_or(Cel { look: sprite.art.look.clone(), offset: Point::ZERO }),
    }
}

fn grip_at(outline: &Outline, lens: Lens, at: Pos2) -> Grip {
    let rect = lens.rect(outline.bounds());
    if let Outline::Polygon(corners) = outline {
        let is_near = |place: Pos2| place.distance(at) <= REACH;
        let middle =
            |index: usize| lens.corner(corners[index]).lerp(lens.corner(corners[(index + 1) % corners.len()]), 0.5);
        let corner = corners.iter().position(|&corner| is_near(lens.corner(corner))).map(Grip::Corner);
        let between = || (0..corners.len()).find(|&index| is_near(middle(index))).map(Grip::NewCorner);
        return corner.or_else(between).unwrap_or(if rect.contains(at) { Grip::Sides(0, 0) } else { Grip::Nothing });
    }
    let side = |at: f32, low: f32, high: f32| match ((at - low).abs(), (at - high).abs()) {
        (near, far) if near.min(far) > REACH => 0,
        (near, far) => {
            if near < far {
                -1
            } else {
                1
            }
        }
    };
    if !rect.expand(REACH).contains(at) {
        return Grip::Nothing;
    }
    Grip::Sides(side(at.x, rect.left(), rect.right()), side(at.y, rect.top(), rect.bottom()))
}

fn cursor_for(grip: Grip) -> CursorIcon {
    match grip {
        Grip::Sides(0, 0) => CursorIcon::Move,
        Grip::Sides(_, 0) => CursorIcon::ResizeHorizontal,
        Grip::Sides(0, _) => CursorIcon::ResizeVertical,
        Grip::Sides(x, y) if x == y => CursorIcon::ResizeNwSe,
        Grip::Sides(..) => CursorIcon::ResizeNeSw,
        Grip::Corner(_) | Grip::NewCorner(_) => CursorIcon::Grab,
        Grip::Nothing => CursorIcon::Crosshair,
    }
}

fn dragged(old: &Outline, grip: Grip, from: Point, to: Point) -> Outline {
    let (area, by) = (old.bounds(), to - from);
    let ends = |start: i32, length: i32, side: i32, by: i32| match side {
        -1 => ((start + by).min(start + length - 1), start + length),
        1 => (start, (start + length + by).max(start + 1)),
        _ => (start, start + length),
    };
    let between = |(left, right): (i32, i32), (top, bottom): (i32, i32)| Area {
        left,
        top,
        width: right - left,
        height: bottom - top,
    };
    let mut corners = if let Outline::Polygon(corners) = old { corners.clone() } else { Vec::new() };
    match grip {
        Grip::Sides(0, 0) => return old.mapped(&|point| point + by),
        Grip::Sides(x, y) => {
            return old
                .stretched_to(between(ends(area.left, area.width, x, by.x), ends(area.top, area.height, y, by.y)));
        }
        Grip::Nothing if by.x == 0 || by.y == 0 => return old.clone(),
        Grip::Nothing => {
            return old
                .stretched_to(between((from.x.min(to.x), from.x.max(to.x)), (from.y.min(to.y), from.y.max(to.y))));
        }
        Grip::Corner(index) => corners[index] = to,
        Grip::NewCorner(index) => corners.insert(index + 1, to),
    }
    Some(Outline::Polygon(corners)).filter(|new| !new.is_flat()).unwrap_or_else(|| old.clone())
}

fn kind_of(tool: Tool, point: &str) -> MarkKind<'_> {
    match tool {
        Tool::HotSpot => MarkKind::HotSpot,
        Tool::Point => MarkKind::Point(point),
        _ => MarkKind::Mask,
    }
}

impl Marking {
    /// A frame that has such a mark of its own shows that one, so that is the one to change.
    fn scope(&self, scene: &Scene<'_>, kind: MarkKind<'_>) -> Scope {
        let Some(at) = scene.at.filter(|_| scene.can_change()) else { return Scope::Thing };
        match self.reach {
            Reach::Clip => Scope::Clip(at.0),
            Reach::Thing if scene.sprite.still(scene.at).is_none_or(|still| !kind.is_in(&still.marks)) => Scope::Thing,
            Reach::Thing | Reach::Frame => Scope::Frame(at),
        }
    }

    fn change(&self, desk: &Desk<'_>, scene: &Scene<'_>, mark: &Mark) -> Change {
        match mark {
            Mark::Mask(Outline::Polygon(corners)) if is_own_polygon(desk, scene) => scene.sprite.set_corners(corners),
            Mark::Mask(outline) if is_own_shape(scene) => scene.sprite.resize(outline.bounds().size()),
            _ => scene.sprite.set_mark(self.scope(scene, mark.kind()), mark),
        }
    }

    pub(super) fn work(
        &mut self,
        ui: &Ui,
        desk: &mut Desk<'_>,
        scene: &Scene<'_>,
        (tool, point): (Tool, &mut String),
        lens: Lens,
        (press, hover): (Option<Press>, Option<Pos2>),
    ) {
        if !scene.sprite.is_object && !is_own_shape(scene) {
            return;
        }
        let outline = outline_of(desk, scene);
        if let Some(at) = hover {
            let held = self.drag.as_ref().and_then(|drag| drag.hold.as_ref()).map(|hold| hold.1);
            let under = outline.as_ref().filter(|_| tool == Tool::Mask).map(|outline| grip_at(outline, lens, at));
            ui.ctx().set_cursor_icon(cursor_for(held.or(under).unwrap_or(Grip::Nothing)));
        }
        let Some(press) = press.filter(|_| !ui.input(|input| input.key_pressed(Key::Escape))) else {
            self.drag = None;
            return;
        };
        if let Some(began) = press.began {
            self.drag = begin(scene, tool, point, outline, lens, began);
        }
        let Some(mut drag) = self.drag.take() else { return };
        match (&mut drag.mark, &drag.hold) {
            (Mark::Mask(Outline::Polygon(corners)), &Some((_, Grip::Corner(index), _))) if press.is_secondary => {
                corners.remove(index);
                if corners.len() >= FEWEST_CORNERS && !Outline::Polygon(corners.clone()).is_flat() {
                    desk.edit(self.change(desk, scene, &drag.mark));
                }
                return;
            }
            _ if press.is_secondary => return,
            (Mark::Mask(outline), Some((old, grip, from))) => {
                *outline = dragged(old, *grip, *from, lens.edge(press.at))
            }
            (Mark::HotSpot(at), _) => *at = lens.edge(press.at),
            (Mark::Point(_, at), _) => *at = lens.pixel(press.at),
            (Mark::Mask(_), None) => {}
        }
        let is_unchanged = drag.hold.as_ref().is_some_and(|(old, ..)| drag.mark == Mark::Mask(old.clone()));
        if press.has_ended && !is_unchanged {
            desk.edit(self.change(desk, scene, &drag.mark));
        }
        self.drag = Some(drag);
    }

    pub(super) fn options(
        &mut self,
        ui: &mut Ui,
        desk: &mut Desk<'_>,
        scene: &Scene<'_>,
        tool: Tool,
        point: &mut String,
    ) {
        let sprite = scene.sprite;
        if is_own_polygon(desk, scene) && tool == Tool::Mask {
            ui.weak("Drag a corner, or the middle of a side. A right click takes a corner away.");
            return;
        } else if is_own_shape(scene) && tool == Tool::Mask {
            ui.weak("Drag its sides to change its size.");
            return;
        } else if !sprite.is_object {
            ui.weak("A backdrop is touched wherever it has pixels.");
            return;
        }
        let points = sprite.points(scene.at);
        if points.iter().all(|(name, _)| name != point) {
            *point = points.first().map_or("", |first| first.0).to_owned();
        }
        if scene.at.is_some() && scene.can_change() {
            self.choose_reach(ui);
        }
        match tool {
            Tool::HotSpot => self.usual_hot_spots(ui, desk, scene),
            Tool::Point => {
                for (name, _) in &points {
                    ui.selectable_value(point, (*name).to_owned(), *name).accessible_name(format!("Place {name}"));
                }
                if ui.button("+ Point").clicked() {
                    ask_for_point(desk, sprite);
                }
            }
            _ => {
                if ui.button("Fit to the picture").clicked() {
                    let (old, area) = (Outline::of(&mask_of(scene)), sprite.seen(scene.at));
                    let new = old.map_or(Outline::Box(area), |old| old.stretched_to(area));
                    desk.edit(self.change(desk, scene, &Mark::Mask(new)));
                }
            }
        }
        let kind = kind_of(tool, point);
        if sprite.still(scene.at).is_some_and(|still| kind.is_in(&still.marks)) {
            if ui.button("Use the object's").on_hover_text("This frame has one of its own").clicked() {
                desk.edit(sprite.clear_mark(self.scope(scene, kind), kind));
            }
        } else {
            let hint = match tool {
                Tool::HotSpot => "Its position, which it turns around.",
                Tool::Point => "Places to launch from and attach to.",
                _ => "Drag its sides, or draw a new box.",
            };
            if ui.available_size_before_wrap().x > HINT_WIDTH {
                ui.weak(hint);
            }
        }
    }

    fn choose_reach(&mut self, ui: &mut Ui) {
        let choices = [(Reach::Thing, "All animations"), (Reach::Clip, "This animation"), (Reach::Frame, "This frame")];
        let list = ComboBox::from_id_salt("reach").width(116.0).selected_text(choices[self.reach as usize].1);
        let list = list.show_ui(ui, |ui| {
            for (reach, name) in choices {
                ui.selectable_value(&mut self.reach, reach, name);
            }
        });
        list.response.accessible_name("Set it for");
    }

    fn usual_hot_spots(&self, ui: &mut Ui, desk: &mut Desk<'_>, scene: &Scene<'_>) {
        let is_for_thing = self.scope(scene, MarkKind::HotSpot) == Scope::Thing;
        let area = if is_for_thing { scene.sprite.body() } else { scene.place };
        let feet = area.corner() + Point::new(area.width / 2, area.height);
        for (name, at) in [("Top left", area.corner()), ("Middle", area.middle()), ("Feet", feet)] {
            if ui.button(name).clicked() {
                desk.edit(self.change(desk, scene, &Mark::HotSpot(at)));
            }
        }
    }

    pub(super) fn paint(
        &mut self,
        ui: &Ui,
        desk: &Desk<'_>,
        painter: &Painter,
        scene: &Scene<'_>,
        (tool, point): (Tool, &str),
        lens: Lens,
    ) {
        if !scene.sprite.is_object && !is_own_shape(scene) {
            return;
        }
        let dragged = self.drag.as_ref().map(|drag| drag.mark.clone());
        let mask = mask_of(scene);
        match (&dragged, outline_of(desk, scene)) {
            (Some(Mark::Mask(outline)), _) => paint_outline(painter, outline, lens, true),
            (_, Some(outline)) => paint_outline(painter, &outline, lens, tool == Tool::Mask),
            (_, None) if tool == Tool::Mask => self.paint_silhouette(ui, painter, scene, mask, lens),
            (_, None) => {}
        }
        if !scene.sprite.is_object {
            return;
        }
        let centre = lens.corner(if let Some(Mark::HotSpot(at)) = dragged { at } else { scene.sprite.art.hot_spot });
        for pen in [Stroke::new(3.5, Color32::BLACK), Stroke::new(1.5, Color32::WHITE)] {
            painter.hline(centre.x - 9.0..=centre.x + 9.0, centre.y, pen);
            painter.vline(centre.x, centre.y - 9.0..=centre.y + 9.0, pen);
            painter.circle_stroke(centre, 5.0, pen);
        }
        for (name, at) in scene.sprite.points(scene.at) {
            let at = if let Some(Mark::Point(held, at)) = &dragged
                && held == name
            {
                *at
            } else {
                at
            };
            paint_point(ui, painter, name, lens.middle(at), tool == Tool::Point && name == point);
        }
    }

    fn paint_silhouette(&mut self, ui: &Ui, painter: &Painter, scene: &Scene<'_>, mask: Cel, lens: Lens) {
        let Paint::Cells { columns, cells, .. } = &mask.look.paint else { return };
        let is_the_frame = std::sync::Arc::ptr_eq(cells, &scene.pixels.cells) && mask.offset == scene.place.corner();
        let area = if is_the_frame { scene.place } else { Area::new(mask.offset, mask.look.size()) };
        self.silhouette.take_if(|(known, _)| *known != mask.look);
        let (_, texture) = self.silhouette.get_or_insert_with(|| {
            let white = cells.iter().map(|cell| if cell >> 24 == 0 { 0 } else { u32::MAX }).collect();
            let pixels = Pixels { size: Size::new(*columns, cells.len() as i32 / columns), cells: white };
            (mask.look.clone(), texture_of(ui, &pixels, i32::MAX))
        });
        painter.image(texture.id(), lens.rect(area), WHOLE_TEXTURE, MASK_COLOUR.gamma_multiply(0.2));
    }
}

fn begin(
    scene: &Scene<'_>,
    tool: Tool,
    point: &mut String,
    outline: Option<Outline>,
    lens: Lens,
    at: Pos2,
) -> Option<Drag> {
    let mark = match tool {
        Tool::HotSpot => Mark::HotSpot(lens.edge(at)),
        Tool::Point => {
            let points = scene.sprite.points(scene.at);
            let mut near = points.iter().filter(|(_, place)| lens.middle(*place).distance(at) <= REACH);
            let name =
                near.clone().find(|it| it.0 == point).or(near.next()).or(points.iter().find(|it| it.0 == point))?.0;
            *point = name.to_owned();
            Mark::Point(name.to_owned(), lens.pixel(at))
        }
        _ => {
            let grip = outline.as_ref().map_or(Grip::Nothing, |outline| grip_at(outline, lens, at));
            let old = outline.unwrap_or(Outline::Box(scene.sprite.body()));
            return Some(Drag { mark: Mark::Mask(old.clone()), hold: Some((old, grip, lens.edge(at))) });
        }
    };
    Some(Drag { mark, hold: None })
}

fn paint_outline(painter: &Painter, outline: &Outline, lens: Lens, has_handles: bool) {
    let (rect, pen) = (lens.rect(outline.bounds()), Stroke::new(if has_handles { 2.0 } else { 1.0 }, MASK_COLOUR));
    let corners = match outline {
        Outline::Polygon(corners) => corners.iter().map(|&corner| lens.corner(corner)).collect(),
        _ => vec![rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom()],
    };
    painter.add(match outline {
        Outline::Circle(_) => Shape::ellipse_stroke(rect.center(), rect.size() / 2.0, pen),
        _ => Shape::closed_line(corners.clone(), pen),
    });
    for (index, &corner) in corners.iter().enumerate().filter(|_| has_handles) {
        let middle = corner.lerp(corners[(index + 1) % corners.len()], 0.5);
        painter.circle(middle, 3.0, Color32::WHITE, Stroke::new(1.0, MASK_COLOUR));
        let handle = Rect::from_center_size(corner, Vec2::splat(8.0));
        painter.rect(handle, 0, Color32::WHITE, Stroke::new(1.5, MASK_COLOUR), StrokeKind::Middle);
    }
}

fn paint_point(ui: &Ui, painter: &Painter, name: &str, centre: Pos2, is_chosen: bool) {
    painter.circle(centre, if is_chosen { 6.0 } else { 4.5 }, POINT_COLOUR, Stroke::new(1.5, Color32::BLACK));
    let galley = painter.layout_no_wrap(name.to_owned(), theme::bold(ui, theme::SMALL_TEXT), POINT_COLOUR);
    let rect = Align2::LEFT_CENTER.anchor_size(centre + vec2(11.0, 0.0), galley.size());
    painter.rect_filled(rect.expand(2.0), 3, Color32::from_black_alpha(190));
    painter.galley(rect.min, galley, POINT_COLOUR);
}
