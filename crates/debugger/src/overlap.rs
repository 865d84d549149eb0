//! The pixels that a test of overlap looked at, and those that met.

use crate::clauses::Clauses;
use crate::{Debugger, Moment};
use fastloop_compiler::meaning::{Condition, Input, Meeting, TermId, TermKind, Test};
use fastloop_program::{ClauseId, Layer, SubjectId};
use fastloop_runtime::{Instance, Rect, Scope, World};

/// A picture of more than this would tell nobody anything.
const MOST_INSTANCES: usize = 256;
const MOST_PIXELS_TESTED: usize = 1 << 20;

/// In level pixels, or the screen's for things that are fixed there.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overlap {
    /// Each instance's box where it was tested, which with an offset is not where it stood.
    pub tested: Vec<Rect>,
    pub pixels: Vec<(i32, i32)>,
}

enum Against {
    Backdrops { layer: Layer, standing: bool },
    Instances(Vec<Instance>),
}

fn parts(clauses: &Clauses, clause: ClauseId, world: &World) -> Option<(SubjectId, Option<[TermId; 2]>, Against)> {
    match *clauses.test(clause)? {
        Condition::Test { test: Test::OnBackdrop { subject, layer, standing, offset }, .. } => {
            Some((subject, offset, Against::Backdrops { layer, standing }))
        }
        Condition::Meet { first, other, offset, meeting } => {
            let members = &world.program().subjects[other as usize].members;
            let others = match meeting {
                Meeting::Each { selected_only: false, .. } => {
                    world.instances().filter(|instance| members.contains(&instance.object)).collect()
                }
                _ => world.selected(other),
            };
            Some((first, offset, Against::Instances(others)))
        }
        _ => clauses.lowered(clause).terms.iter().find_map(|term| match &term.kind {
            TermKind::Native(native) if native.name == "collides with backdrop" => match native.inputs[..] {
                [Input::Instance(subject), Input::Constant(layer), ..] => {
                    Some((subject, None, Against::Backdrops { layer: Layer(layer), standing: false }))
                }
                _ => None,
            },
            _ => None,
        }),
    }
}

fn pixels_of(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    (0..area.height)
        .flat_map(move |y| (0..area.width).map(move |x| (area.left.wrapping_add(x), area.top.wrapping_add(y))))
}

impl Debugger {
    /// For the step at that moment, which may be the present one; `None` if it is no test of overlap.
    pub fn overlap(&mut self, moment: Moment) -> Option<Overlap> {
        let mut world = self.world_at(moment)?;
        let (clause, loaded) = (world.next_clause()?, self.loaded());
        let (subject, offset, against) = parts(&self.clauses, clause, &world)?;
        let terms = &self.clauses.lowered(clause).terms;
        let compile = |term: TermId| loaded.watch(loaded.compiled.sources.text(terms[term].span), Some(clause)).ok();
        let offset = offset.into_iter().flatten().map(compile).collect::<Option<Vec<_>>>()?;

        let (mut overlap, mut tests_left) = (Overlap::default(), MOST_PIXELS_TESTED);
        let living = world.selected(subject).into_iter().filter(|&instance| world.is_living(instance));
        for instance in living.take(MOST_INSTANCES).collect::<Vec<_>>() {
            let [dx, dy] = [0, 1].map(|axis| {
                let value =
                    offset.get(axis).and_then(|probe| world.evaluate(probe, Scope::Only(subject, instance)).ok());
                value.and_then(|value| value.number()).unwrap_or(0.0) as i32
            });
            let area = world.bounds(instance).moved((dx, dy));
            overlap.tested.push(area);
            let is_solid =
                |world: &World, x: i32, y: i32| world.covers(instance, x.wrapping_sub(dx), y.wrapping_sub(dy));
            let is_fixed = |of: Instance| loaded.program().objects[of.object as usize].fixed_to_screen;
            let mut search = |area: Rect, meets: &mut dyn FnMut(i32, i32) -> bool| {
                let tested = pixels_of(area).take(tests_left).inspect(|_| tests_left -= 1);
                overlap.pixels.extend(tested.filter(|&(x, y)| meets(x, y)));
            };
            match against {
                Against::Backdrops { .. } if is_fixed(instance) => {}
                Against::Backdrops { layer, standing: false } => {
                    search(area, &mut |x, y| is_solid(&world, x, y) && world.backdrop_covers(layer, x, y))
                }
                Against::Backdrops { layer, standing: true } => {
                    search(Rect { height: 1, ..area.moved((0, area.height)) }, &mut |x, y| {
                        let above = y.wrapping_sub(1);
                        is_solid(&world, x, above)
                            && world.backdrop_covers(layer, x, y)
                            && !world.backdrop_covers(layer, x, above)
                    })
                }
                Against::Instances(ref others) => {
                    let can_meet = |other: Instance| {
                        other != instance && world.is_living(other) && is_fixed(other) == is_fixed(instance)
                    };
                    for &other in others.iter().filter(|&&other| area.meets(world.bounds(other)) && can_meet(other)) {
                        search(area, &mut |x, y| is_solid(&world, x, y) && world.covers(other, x, y));
                    }
                }
            }
        }
        Some(overlap)
    }
}
