//! Objects, families and backdrops, and the values that instances hold.

use super::blocks::{Blocks, Body};
use super::families::Nesting;
use super::{Declarer, check_declarable};
use crate::symbols::{Subject, declared_twice};
use crate::{Namespace, Symbol, Thing, VariableId, VariableKind};
use fastloop_program::{
    Backdrop, BackdropId, BackdropKind, Column, IndexVec, Object, ObjectId, Point, SubjectId, Value,
};
use fastloop_program::{ids_from_0, ids_in, name_key};
use fastloop_syntax::{Block, Declaration, Diagnostic, DiagnosticCode, Name, Span};
use indexmap::IndexMap;

/// For things that declare no colour, in turn, so that each can be told from the next.
const OBJECT_COLOURS: [u32; 8] = [0xf59f00, 0x22b8cf, 0xf06595, 0x94d82d, 0x9775fa, 0xffe066, 0x38d9a9, 0xff8787];
const BACKDROP_COLOUR: u32 = 0x5c677d;

/// Of the object that is declared after so many others.
pub fn usual_colour(index: usize) -> u32 {
    OBJECT_COLOURS[index % OBJECT_COLOURS.len()]
}

/// For each variable, one that it has been found to be, or itself.
type SameAs = IndexVec<VariableId, VariableId>;

/// The starting values that families hand on, by the keys of their names.
type Handed = IndexMap<String, Value>;

/// A value as one block declares it.
struct Start {
    variable: VariableId,
    value: Value,
    span: Span,
    is_timer: bool,
}

impl Declarer<'_, '_> {
    pub(super) fn things(&mut self, blocks: &Blocks<'_>) {
        let mut objects = self.name_things(blocks, Block::Object);
        self.declared.symbols.object_count = objects.len() as u32;
        let families = self.name_things(blocks, Block::Family);
        let backdrops = self.name_things(blocks, Block::Backdrop);
        for body in blocks.bodies.iter().filter(|body| body.extends) {
            let found = self.subject_of_kind(body.name, false);
            if let Some(object) = self.report.take(found) {
                objects[object.index()].push(body);
            }
        }
        self.values(&objects, &families);
        for (index, bodies) in objects.iter().enumerate() {
            let object = self.object(bodies, usual_colour(index));
            self.declared.program.objects.push(object);
        }
        for bodies in backdrops {
            let kind = bodies[0].declarations().fold(BackdropKind::Obstacle, |kind, declaration| match declaration {
                Declaration::Obstacle => BackdropKind::Obstacle,
                Declaration::Platform => BackdropKind::Platform,
                Declaration::Ladder => BackdropKind::Ladder,
                Declaration::Scenery => BackdropKind::Scenery,
                _ => kind,
            });
            let ((look, appearance, artwork), plane) = (self.look(&bodies, BACKDROP_COLOUR), self.plane(&bodies));
            self.keep_artwork(bodies[0].name, artwork);
            let kind = if plane.has_parallax() { BackdropKind::Scenery } else { kind };
            let name = bodies[0].name.text.clone();
            self.declared.program.backdrops.push(Backdrop { name, look, kind, appearance, plane, counts_as: None });
        }
        self.check_picture_memory(blocks);
        self.check_frames_of_backdrops(blocks);
        self.index_animations(blocks);
    }

    fn index_animations(&mut self, blocks: &Blocks<'_>) {
        let symbols = &mut self.declared.symbols;
        for subject in &mut symbols.subjects {
            for &member in &subject.members {
                subject.animations.extend(&symbols.object_animations[member]);
            }
        }
        for declaration in blocks.bodies.iter().flat_map(Body::declarations) {
            if let Declaration::Animation(line) = declaration
                && let Some(id) = symbols.animations.get(&line.name.text)
            {
                self.report.mentions.push((line.name.span, Symbol::Animation(id)));
            }
        }
    }

    /// Gives each thing of one kind its id, and a list for its block and those that extend it.
    fn name_things<'b, 'a>(&mut self, blocks: &'b Blocks<'a>, block: Block) -> Vec<Vec<&'b Body<'a>>> {
        let symbols = &mut self.declared.symbols;
        let mut things = Vec::new();
        for body in blocks.bodies.iter().filter(|body| body.block == block && !body.extends) {
            let id = symbols.subjects.next_idx();
            let thing = if block == Block::Backdrop {
                Thing::Backdrop(BackdropId::new(things.len()))
            } else {
                Thing::Subject(id)
            };
            if symbols.things.declare(body.name, thing).is_err() {
                // Kinds are named one after another, and the fault is in whichever stands later.
                let is_twin = |other: &&Body<'_>| {
                    !matches!(other.block, Block::Level | Block::Tileset)
                        && !other.extends
                        && symbols.things.get(&other.name.text) == symbols.things.get(&body.name.text)
                };
                let searched = if self.report.can_suggest() { &blocks.bodies[..] } else { &[] };
                let twins: Vec<_> = searched.iter().filter(is_twin).collect();
                let is_first = twins.first().is_some_and(|first| std::ptr::eq(*first, body));
                self.report.diagnostics.push(declared_twice(if is_first { twins[1].name } else { body.name }));
                continue;
            }
            self.report.mentions.push((body.name.span, Symbol::Thing(thing)));
            if block != Block::Backdrop {
                let members = if block == Block::Object { vec![ObjectId::from_raw(id.raw())] } else { Vec::new() };
                symbols.subjects.push(Subject { name: body.name.text.clone(), members, ..Subject::default() });
            }
            things.push(vec![body]);
        }
        things
    }

    pub(super) fn subject_of_kind(&mut self, name: &Name, family: bool) -> Result<SubjectId, Diagnostic> {
        let symbols = &self.declared.symbols;
        let (wanted, declaration) = if family { ("a family", "family") } else { ("an object", "object") };
        let otherwise = || format!("Declare it with: {declaration} \"{}\"", name.text);
        match symbols.thing_or(name, otherwise, self.report)? {
            Thing::Subject(subject) if symbols.is_family(subject) == family => Ok(subject),
            _ => Err(Diagnostic::error(
                DiagnosticCode::WrongKind,
                name.span,
                format!("\"{}\" is not {wanted}", name.text),
            )
            .help(format!("Name {wanted} here."))),
        }
    }

    fn values(&mut self, objects: &[Vec<&Body<'_>>], families: &[Vec<&Body<'_>>]) {
        let nesting = self.nest_families(families);
        // Where two families of one object have a value of the same name, that is one value.
        let mut same_as = SameAs::new();
        let mut declared = Vec::new();
        let mut family_starts = vec![Handed::default(); families.len()];
        for &place in &nesting.order {
            let family = self.family_at(place);
            let mut starts = Handed::default();
            for &outer in &nesting.outer[place] {
                self.inherit(family, self.family_at(outer), &family_starts[outer], &mut starts, &mut same_as);
            }
            let outer = nesting.outer[place].iter().map(|&outer| self.family_at(outer)).collect();
            self.declared.symbols.outer_families.insert(family, outer);
            for start in self.own_values(family, &families[place]) {
                starts.insert(name_key(&self.declared.symbols.variable(start.variable).name.text), start.value.clone());
                declared.push(start);
            }
            same_as.extend(ids_in(same_as.len_idx()..self.declared.symbols.variables.len_idx()));
            family_starts[place] = starts;
        }
        let has_line = |bodies: &[&Body<'_>], is_it: fn(&Declaration) -> bool| {
            bodies.iter().flat_map(|body| body.declarations()).any(is_it)
        };
        let of_solids = Vec::from_iter(
            (0..families.len()).filter(|&place| has_line(&families[place], |it| *it == Declaration::HoldsSolids)),
        );
        let mut inherited = Vec::new();
        for (object, bodies) in ids_from_0::<ObjectId>().zip(objects) {
            let mut starts = Handed::default();
            let mut places = Vec::new();
            for declaration in bodies.iter().flat_map(|body| body.declarations()) {
                let Declaration::InFamily(name) = declaration else { continue };
                let found = self.subject_of_kind(name, true);
                places.extend(self.report.take(found).map(|family| self.place_of_family(family)));
            }
            if has_line(bodies, |it| matches!(it, Declaration::Solid(_))) {
                places.extend(&of_solids);
            }
            for place in places {
                self.join(object, place, &nesting);
                self.inherit(object.into(), self.family_at(place), &family_starts[place], &mut starts, &mut same_as);
            }
            inherited.push(starts);
        }
        for variable in self.declared.symbols.subjects.iter_mut().flat_map(|subject| subject.values.values_mut()) {
            *variable = root(&same_as, *variable);
        }
        for start in &declared {
            self.admit_start(root(&same_as, start.variable), start);
        }
        for ((object, bodies), inherited) in ids_from_0().zip(objects).zip(inherited) {
            let own = self.own_values(object, bodies);
            own.iter().for_each(|start| self.admit_start(start.variable, start));
            let values = &self.declared.symbols.subject(object).values;
            let inherited =
                inherited.into_iter().map(|(name, value)| (values.get(&name).expect("it was inherited"), value));
            let starts = inherited.chain(own.into_iter().map(|start| (start.variable, start.value))).collect();
            self.declared.object_starts.push(starts);
        }
    }

    fn admit_start(&mut self, variable: VariableId, start: &Start) {
        self.report.mentions.push((start.span, Symbol::Variable(variable)));
        self.declared.symbols.timers.extend(start.is_timer.then_some(variable));
        self.admit(variable, &start.value, start.span);
    }

    /// Makes the object a member of a family, and of all that that is in.
    fn join(&mut self, object: ObjectId, place: usize, nesting: &Nesting) {
        let family = self.family_at(place);
        let members = &mut self.declared.symbols.subjects[family].members;
        if members.last() != Some(&object) {
            members.push(object);
            for &outer in &nesting.outer[place] {
                self.join(object, outer, nesting);
            }
        }
    }

    /// The first family's starting value is the one that counts.
    fn inherit(
        &mut self,
        heir: SubjectId,
        family: SubjectId,
        given: &Handed,
        starts: &mut Handed,
        same_as: &mut SameAs,
    ) {
        let subjects = self.declared.symbols.subjects.raw.get_disjoint_mut([heir.index(), family.index()]);
        let [heir, family] = subjects.expect("no family is in itself");
        for (name, variable) in family.values.iter() {
            match heir.values.get(&name.text) {
                Some(other) => {
                    let (a, b) = (root(same_as, variable), root(same_as, other));
                    same_as[a.max(b)] = a.min(b);
                }
                None => _ = heir.values.declare(name, variable),
            }
        }
        for (name, value) in given {
            starts.entry(name.clone()).or_insert_with(|| value.clone());
        }
    }

    /// A value that the subject has already, from a family or an earlier block, just starts differently.
    fn own_values(&mut self, subject: SubjectId, bodies: &[&Body<'_>]) -> Vec<Start> {
        let mut starts = Vec::new();
        for body in bodies {
            let mut in_this_block = Namespace::default();
            for declaration in body.declarations() {
                let (Declaration::Value(declared) | Declaration::Timer(declared)) = declaration else { continue };
                let name = &declared.name;
                if self.report.take(check_declarable(name).and_then(|()| in_this_block.declare(name, ()))).is_none() {
                    continue;
                }
                let value = self.starting_value(declared);
                let symbols = &mut self.declared.symbols;
                let variable = symbols.subject(subject).values.get(&name.text).unwrap_or_else(|| {
                    let variable = symbols.add_variable(name, VariableKind::Value, value.kind());
                    _ = symbols.subjects[subject].values.declare(name, variable);
                    variable
                });
                starts.push(Start {
                    variable,
                    value,
                    span: name.span,
                    is_timer: matches!(declaration, Declaration::Timer(_)),
                });
            }
        }
        starts
    }

    fn object(&mut self, bodies: &[&Body<'_>], default_colour: u32) -> Object {
        let (look, appearance, artwork) = self.look(bodies, default_colour);
        let mut object = Object {
            name: bodies[0].name.text.clone(),
            look,
            hot_spot: artwork.as_ref().map_or(Point::ZERO, |artwork| artwork.hot_spot),
            is_text: false,
            fixed_to_screen: false,
            values: Vec::new(),
            start_wholes: vec![0; Column::BUILT_IN.whole as usize],
            start_decimals: vec![0.0; Column::BUILT_IN.decimal as usize],
            start_texts: vec![String::new(); Column::BUILT_IN.text as usize],
            appearance,
            abilities: Default::default(),
            timers: Vec::new(),
            solid_as: BackdropKind::Obstacle,
        };
        for declaration in bodies.iter().flat_map(|body| body.declarations()) {
            match declaration {
                Declaration::Invisible => object.start_wholes[Column::HIDDEN.index.index()] = 1,
                Declaration::FixedToScreen => object.fixed_to_screen = true,
                Declaration::Text(text) => {
                    object.is_text = true;
                    object.start_texts[Column::TEXT.index.index()].clone_from(&text.text);
                }
                _ => {}
            }
        }
        self.finish_object(&mut object, bodies, artwork);
        object
    }
}

fn root(same_as: &SameAs, mut variable: VariableId) -> VariableId {
    while same_as[variable] != variable {
        variable = same_as[variable];
    }
    variable
}
