//! Adding, changing, ordering and removing a level's layers.

use super::Change;
use super::design::{INDENT, Spot};
use super::level::{Level, free_name, name_from_path};
use super::page::Plan;
use super::rework::Item;
use fastloop_program::{Point, name_key};
use fastloop_syntax::{Declaration, LevelLine, LineKind, quote};

#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    pub number: i32,
    pub name: String,
    pub is_scenery: bool,
    pub parallax: (f64, f64),
    pub opacity: i32,
    pub has_picture: bool,
    /// `None` for a layer 0 that has no line of its own.
    head: Option<Spot>,
}

impl Layer {
    pub fn named(name: &str) -> Layer {
        let (name, parallax) = (name.to_owned(), (1.0, 1.0));
        Layer { number: 0, name, is_scenery: false, parallax, opacity: 100, has_picture: false, head: None }
    }

    fn code(&self) -> String {
        let mut code = format!("layer {} {}", self.number, quote(&self.name));
        if self.is_scenery {
            code += " scenery";
        }
        match self.parallax {
            (1.0, 1.0) => {}
            (across, down) if across == down => code += &format!(" parallax {across}"),
            (across, down) => code += &format!(" parallax {across}, {down}"),
        }
        if self.opacity != 100 {
            code += &format!(" opacity {}", self.opacity);
        }
        code
    }
}

impl Level<'_> {
    /// From the back to the front. There is always a layer 0.
    pub fn layers(&self) -> Vec<Layer> {
        let mut layers = Vec::new();
        for section in &self.sections {
            let Some(Declaration::InLevel(LevelLine::Layer(line))) =
                section.head.and_then(|it| self.design.declaration(it))
            else {
                continue;
            };
            let page = self.design.page(self.body.head.file);
            let is_picture = |line| matches!(page.declaration(line), Some(Declaration::InLevel(LevelLine::Picture(_))));
            layers.push(Layer {
                number: line.number,
                name: line.name.text.clone(),
                is_scenery: line.is_scenery,
                parallax: line.parallax,
                opacity: line.opacity,
                has_picture: section.lines.clone().any(is_picture),
                head: section.head,
            });
        }
        if layers.iter().all(|layer| layer.number != 0) {
            layers.push(Layer::named("Main"));
        }
        layers.sort_by_key(|layer| layer.number);
        layers
    }

    pub fn free_layer_name(&self, wish: &str) -> String {
        let layers = self.layers();
        free_name(wish, |name| layers.iter().any(|layer| name_key(&layer.name) == name_key(name)))
    }

    /// `layer` is one of [`Self::layers`], changed in anything but its number.
    pub fn set_layer(&self, layer: &Layer) -> Change {
        let mut plan = self.design.page(self.body.head.file).plan();
        match layer.head {
            Some(head) => plan.replace(self.design.code(head), layer.code()),
            None => plan.insert(self.sections[0].lines.end, [self.design.indented(self.body, &layer.code())]),
        }
        plan.finish()
    }

    /// Both are places in [`Self::layers`]. Only numbers change, so instances keep their ids.
    pub fn move_layer(&self, from: usize, to: usize) -> Change {
        let mut layers = self.layers();
        let moved = layers.remove(from);
        layers.insert(to, moved);
        let mut plan = self.design.page(self.body.head.file).plan();
        self.renumber(&mut layers, None, &mut plan);
        plan.finish()
    }

    /// At that place in [`Self::layers`].
    pub fn add_layer(&self, layer: Layer, place: usize, item: Option<Item>) -> Change {
        let mut layers = self.layers();
        layers.insert(place, layer);
        let mut plan = self.design.page(self.body.head.file).plan();
        self.renumber(&mut layers, Some(place), &mut plan);
        let lines = [layers[place].code()].into_iter().chain(item.map(|item| format!("{INDENT}{}", item.code())));
        let end = self.sections.last().map_or(self.body.inside.end, |last| last.lines.end);
        plan.insert(end, lines.map(|line| self.design.indented(self.body, &line)));
        plan.finish()
    }

    /// In front of the other backgrounds and behind all else, and so a little nearer than they are.
    pub fn add_background(&self, path: &str) -> Change {
        let place = self.layers().iter().take_while(|layer| layer.number < 0 && layer.has_picture).count();
        let parallax = ((1 + 2 * place).min(9) as f64 / 10.0, 0.0);
        let layer = Layer { parallax, ..Layer::named(&self.free_layer_name(&name_from_path(path))) };
        let mut picture = Item::thing(path, Point::ZERO, 0);
        picture.repeats = Some([true, false]);
        self.add_layer(layer, place, Some(picture))
    }

    /// With all that is in it, but for the lines that are about the whole level.
    pub fn remove_layer(&self, layer: &Layer) -> Change {
        let page = self.design.page(self.body.head.file);
        let is_of_level = |line| {
            use Declaration::*;
            matches!(page.declaration(line), Some(Size(_) | Grid(_) | Key { .. } | Map(_)))
        };
        let mut plan = page.plan();
        for section in self.sections.iter().filter(|section| section.head.is_some() && section.head == layer.head) {
            section.lines.clone().filter(|&line| !is_of_level(line)).for_each(|line| plan.remove(line));
        }
        plan.finish()
    }

    /// Layer 0 stays so, as new instances are made there. The others share out the numbers that they have.
    fn renumber(&self, layers: &mut [Layer], new: Option<usize>, plan: &mut Plan<'_>) {
        let is_old = |index: usize| Some(index) != new;
        let zero = (0..layers.len()).position(|at| is_old(at) && layers[at].number == 0).expect("there is a layer 0");
        let numbers = Vec::from_iter(layers.iter().map(|layer| layer.number));
        // A thing that declares one of these would be drawn with the layer's parallax.
        let declared = Vec::from_iter(self.design.compiled().lines.iter().filter_map(|line| match &line.kind {
            LineKind::Declaration(declaration) if let Declaration::Layer(number) = **declaration => Some(number),
            _ => None,
        }));
        for (way, places) in [(-1, Vec::from_iter((0..zero).rev())), (1, Vec::from_iter(zero + 1..layers.len()))] {
            let mut pool = Vec::from_iter(numbers.iter().copied().filter(|number| number.signum() == way));
            let free = (1..).map(|count| count * way).filter(|it| !numbers.contains(it) && !declared.contains(it));
            pool.extend(free.take(places.len().saturating_sub(pool.len())));
            pool.sort_by_key(|number| number.unsigned_abs());
            for (place, number) in places.into_iter().zip(pool) {
                let layer = &mut layers[place];
                if std::mem::replace(&mut layer.number, number) != number
                    && let Some(head) = layer.head
                {
                    plan.replace(self.design.code(head), layer.code());
                }
            }
        }
    }
}
