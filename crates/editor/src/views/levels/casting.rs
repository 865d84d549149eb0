//! Making a level's pieces from its lines.

use super::pieces::{Kind, Model, Path, Piece, Pose, Source};
use super::textures::{Studio, Textures};
use egui::{Context, vec2};
use fastloop_compiler::Symbols;
use fastloop_program::{
    Ability, Column, Flips, LevelId, Look, Object, ObjectId, PROPERTIES, Plane, Point, Program, Size, Tint, Type,
    Value, name_key,
};
use fastloop_runtime::{Game, World};
use fastloop_syntax::{ExprKind, Literal, Variable};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use std::sync::Arc;

pub type Settings = [(Column, Value)];

/// The things of the last game that had no errors.
pub struct Cast {
    pub program: Arc<Program>,
    pub level: Option<LevelId>,
    pub textures: Textures,
    context: Context,
    /// By their names, as those are written.
    models: FxHashMap<String, Option<Rc<Model>>>,
    studio: Option<Studio>,
}

impl Model {
    pub fn flat(name: &str, kind: Kind, look: Look) -> Model {
        let (name, tint, plane, corners) = (name.to_owned(), Tint::None, Plane::default(), [Point::ZERO; 2]);
        Model {
            name,
            kind,
            look,
            tint,
            plane,
            corners,
            grip: Point::ZERO,
            is_invisible: false,
            is_fixed: false,
            can_turn: false,
        }
    }

    fn of_object(id: ObjectId, object: &Object) -> Model {
        let look = object.picture();
        let offset = object.appearance.first_cel().map_or(Point::ZERO, |cel| cel.offset);
        let mirrored = Point::new(object.look.width - look.width, object.look.height - look.height) - offset;
        let start = |column: Column| object.start_wholes[column.index.index()];
        let if_able = |ability, column, usual| if object.abilities.has(ability) { start(column) } else { usual };
        let (layer, opacity) =
            (if_able(Ability::Layer, Column::LAYER, 0), if_able(Ability::Opacity, Column::OPACITY, 100));
        Model {
            tint: Tint::from_column(start(Column::TINT)),
            plane: Plane { layer, opacity, ..Plane::default() },
            corners: [offset - object.hot_spot, mirrored - object.hot_spot],
            grip: object.hot_spot - object.appearance.corner,
            is_invisible: start(Column::HIDDEN) != 0,
            is_fixed: object.fixed_to_screen,
            can_turn: ["angle", "scale", "X scale", "Y scale"].iter().all(|name| own_column(object, name).is_none()),
            ..Model::flat(&object.name, Kind::Object(id), look.clone())
        }
    }
}

fn built_in_column(name: &str) -> Option<Column> {
    let common = [("X flip", Column::X_FLIP), ("Y flip", Column::Y_FLIP), ("text", Column::TEXT)];
    PROPERTIES.into_iter().chain(common).find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, column)| column)
}

fn own_column(object: &Object, name: &str) -> Option<Column> {
    let key = name_key(name);
    object.values.iter().find(|(own, _)| own.len() == key.len() && name_key(own) == key).map(|value| value.1)
}

/// What an instance starts with in a column, if that is one of the object's own values or its text.
fn start_of(object: &Object, settings: &Settings, column: Column) -> Value {
    let index = column.index.index();
    settings.iter().rfind(|setting| setting.0 == column).map(|setting| setting.1.clone()).unwrap_or_else(
        || match column.kind {
            Type::Whole => Value::Whole(object.start_wholes[index]),
            Type::Decimal => Value::Decimal(object.start_decimals[index]),
            Type::Text => Value::Text(object.start_texts[index].clone()),
        },
    )
}

/// By the values that the sheet of paths reads.
fn path_of(object: &Object, settings: &Settings) -> Option<Path> {
    let value = |name| Some(start_of(object, settings, own_column(object, name)?));
    let Value::Text(listed) = value("path points")? else { return None };
    let number = |name| value(name).and_then(|value| value.number()).unwrap_or(0.0).round() as i32;
    let words = listed.split([',', ';', ' ', '\n']).filter_map(|word| word.parse::<f64>().ok());
    let numbers = Vec::from_iter(words.map(|number| number.round() as i32));
    let mut points = Vec::from_iter(numbers.chunks_exact(2).map(|pair| Point::new(pair[0], pair[1])));
    let is_listed = !points.is_empty();
    if !is_listed {
        points.push(Point::new(number("path across"), number("path down")));
    }
    Some(Path { points, loops: number("path loops") != 0, is_listed })
}

impl Cast {
    pub fn new(context: &Context, program: Arc<Program>, level: Option<LevelId>, mut textures: Textures) -> Cast {
        textures.begin_scene();
        Cast { program, level, textures, context: context.clone(), models: FxHashMap::default(), studio: None }
    }

    pub fn model(&mut self, name: &str) -> Option<Rc<Model>> {
        if let Some(known) = self.models.get(name) {
            return known.clone();
        }
        let key = name_key(name);
        let object = self.program.objects.iter_enumerated().find(|(_, object)| name_key(&object.name) == key);
        let model = object.map(|(id, object)| Model::of_object(id, object)).or_else(|| {
            let backdrop = self.program.backdrops.iter().find(|backdrop| name_key(&backdrop.name) == key)?;
            let corners = [backdrop.appearance.first_cel().map_or(Point::ZERO, |cel| cel.offset); 2];
            let model = Model::flat(&backdrop.name, Kind::Backdrop, backdrop.picture().clone());
            Some(Model { plane: backdrop.plane, corners, ..model })
        });
        self.models.entry(name.to_owned()).or_insert(model.map(Rc::new)).clone()
    }

    /// What its object starts with under that name, as it is written.
    pub fn start(&self, model: &Model, name: &str) -> Option<String> {
        let Kind::Object(id) = model.kind else { return None };
        let object = &self.program.objects[id];
        let is_there = |column: &Column| Ability::of(*column).is_none_or(|ability| object.abilities.has(ability));
        let column = own_column(object, name).or_else(|| built_in_column(name).filter(is_there))?;
        Some(start_of(object, &[], column).literal())
    }

    /// Of a `with` list. Arithmetic is left out, so such an instance shows as its object does.
    pub fn settings(&self, model: &Model, values: &[Variable], symbols: &Symbols) -> Vec<(Column, Value)> {
        let Kind::Object(object) = model.kind else { return Vec::new() };
        let setting = |Variable { name, literal }: &Variable| {
            let column =
                own_column(&self.program.objects[object], &name.text).or_else(|| built_in_column(&name.text))?;
            let value = match &literal.as_ref()?.0 {
                Literal::Whole(number) => Value::Whole(*number),
                Literal::Decimal(number) => Value::Decimal(*number),
                Literal::Text(text) => Value::Text(text.clone()),
                Literal::Formula(formula) => match &formula.kind {
                    ExprKind::Name(name) => symbols.constants.get(&symbols.globals.get(&name.text)?)?.clone(),
                    _ => return None,
                },
            };
            Some((column, value))
        };
        values.iter().filter_map(setting).collect()
    }

    /// At 0, 0 in a layer that has that `plane`. An instance's parallax is left for the caller, who knows all the layers.
    pub fn piece(&mut self, model: Rc<Model>, size: Option<Size>, settings: &Settings, plane: Plane) -> Piece {
        let own = model.plane;
        let size = size.filter(|size| size.width > 0 && size.height > 0).unwrap_or(model.look.size());
        let repeated_at = (!matches!(model.kind, Kind::Object(_))).then_some(size);
        let mut piece = Piece {
            source: Source::Elsewhere,
            layer: 0,
            plane: Plane {
                layer: if plane.layer == 0 { own.layer } else { plane.layer },
                opacity: own.opacity * plane.opacity / 100,
                parallax: (own.parallax.0 * plane.parallax.0, own.parallax.1 * plane.parallax.1),
            },
            at: Point::ZERO,
            size,
            pose: Pose::UPRIGHT,
            repeats: [false; 2],
            texture: self.textures.of_look(&self.context, &model.look, repeated_at, model.tint),
            has_words: false,
            path: None,
            model,
        };
        if let Kind::Object(object) = piece.model.kind {
            self.dress(&mut piece, object, settings);
        }
        piece
    }

    fn dress(&mut self, piece: &mut Piece, id: ObjectId, settings: &Settings) {
        let program = self.program.clone();
        let object = &program.objects[id];
        // A column that the object has no ability for may hold one of its own values.
        let number = |column: Column, usual: f32| {
            let setting = settings.iter().rfind(|setting| setting.0 == column);
            let setting = setting.filter(|_| Ability::of(column).is_none_or(|ability| object.abilities.has(ability)));
            setting.and_then(|setting| setting.1.number()).map_or(usual, |number| number as f32)
        };
        piece.pose = Pose {
            angle: number(Column::ANGLE, 0.0),
            scale: number(Column::SCALE, 1.0),
            stretch: vec2(number(Column::X_SCALE, 1.0), number(Column::Y_SCALE, 1.0)),
            flips: Flips { x: number(Column::X_FLIP, 0.0) != 0.0, y: number(Column::Y_FLIP, 0.0) != 0.0 },
        };
        piece.plane.layer = number(Column::LAYER, piece.plane.layer as f32) as i32;
        piece.plane.opacity = (number(Column::OPACITY, piece.plane.opacity as f32) as i32).clamp(0, 100);
        piece.path = path_of(object, settings).map(Rc::new);
        if let Value::Text(words) = start_of(object, settings, Column::TEXT)
            && (object.is_text || !words.is_empty())
            && let Some(level) = self.level
        {
            let world = || World::new(Game::new(program.clone()), level, 0);
            let studio = self.studio.get_or_insert_with(|| Studio { world: world(), renderer: Default::default() });
            if let Some(texture) = self.textures.of_words(&self.context, studio, id, &words) {
                (piece.texture, piece.has_words) = (texture, true);
            }
        }
    }
}
