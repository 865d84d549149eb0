//! Conditions, and what they leave selected.

use super::values::Scene;
use super::{Binding, Oracle, Selection};
use fastloop_compiler::meaning::{Condition, Input, Lowered, Meeting, Reach, TermId, TermKind, Test};
use fastloop_program::{ClauseId, Column, ControlState, Layer, Look, SubjectId};
use std::collections::BTreeSet;

type Pixels = BTreeSet<(i32, i32)>;

fn pixels(look: &Look, size: (i32, i32), place: impl Fn(i32, i32) -> (i32, i32)) -> Pixels {
    let mut solid = Pixels::new();
    (0..size.1).for_each(|y| look.solid_runs(size, y, 0..size.0, |run, _| solid.extend(run.map(|x| place(x, y)))));
    solid
}

impl Oracle<'_> {
    pub fn holds(
        &mut self,
        clause: ClauseId,
        lowered: &Lowered,
        condition: &Condition,
        selection: &mut Selection,
    ) -> bool {
        self.name(selection, lowered.names());
        let (before, terms) = (&selection.clone(), &lowered.terms[..]);
        let reads: Vec<_> = lowered.reads().collect();
        let (subject, kept) = match *condition {
            Condition::Test { ref test, reach: Reach::Once, negated } => {
                return self.test(
                    clause,
                    Scene { terms, selection: before, binding: &self.firsts(before, &reads) },
                    test,
                ) != negated;
            }
            Condition::Test { ref test, reach: Reach::Combinations, negated } => {
                let mut passing = self.combinations(before, &reads);
                passing
                    .retain(|binding| self.test(clause, Scene { terms, selection: before, binding }, test) != negated);
                let kept: Vec<_> = passing.iter().flat_map(|binding| binding.values().copied()).collect();
                reads.iter().for_each(|&subject| self.select(selection, subject, &kept));
                return !passing.is_empty();
            }
            Condition::Test { ref test, reach: Reach::Each(subject), negated } => {
                let mut all = self.living_paired(before, subject, &reads);
                all.retain(|(_, binding)| {
                    self.test(clause, Scene { terms, selection: before, binding }, test) != negated
                });
                (subject, all.into_iter().map(|(instance, _)| instance).collect())
            }
            Condition::Pick(term) => {
                let (TermKind::Native(native), Some(subject)) = (&terms[term].kind, lowered.names().next()) else {
                    unreachable!()
                };
                let living = self.living_paired(before, subject, &[]);
                match native.name {
                    "pick all" => (subject, self.living(subject)),
                    _ if living.is_empty() => return false,
                    _ => (subject, vec![living[self.random_below(living.len())].0]),
                }
            }
            Condition::PickLowest { subject, key } => {
                let all = self.living_paired(before, subject, &reads);
                let keys: Vec<_> = all
                    .iter()
                    .map(|(instance, binding)| {
                        (self.number(Scene { terms, selection: before, binding }, key), *instance)
                    })
                    .collect();
                (
                    subject,
                    keys.into_iter()
                        .min_by(|a, b| a.partial_cmp(b).unwrap())
                        .map(|(_, instance)| instance)
                        .into_iter()
                        .collect(),
                )
            }
            Condition::Meet { first, other, offset, meeting } => {
                let others = match meeting {
                    Meeting::Each { selected_only: false, .. } => self.living(other),
                    _ => self.living_paired(before, other, &[]).into_iter().map(|(instance, _)| instance).collect(),
                };
                let (firsts, mut pairs) = (self.living_paired(before, first, &reads), Vec::new());
                for (a, binding) in &firsts {
                    let offset = self.offset(Scene { terms, selection: before, binding }, offset);
                    let solid = self.solid(*a, offset);
                    pairs.extend(
                        others
                            .iter()
                            .filter(|&b| a != b && !solid.is_disjoint(&self.solid(*b, (0, 0))))
                            .map(|&b| (*a, b)),
                    );
                }
                match meeting {
                    Meeting::NoOverlap => return !firsts.is_empty() && pairs.is_empty(),
                    Meeting::Each { overlapping, .. } => (
                        first,
                        firsts
                            .iter()
                            .map(|(a, _)| *a)
                            .filter(|a| pairs.iter().any(|pair| pair.0 == *a) == overlapping)
                            .collect(),
                    ),
                    _ => {
                        let all: Vec<_> = pairs.iter().map(|&(a, b)| (a.min(b), a.max(b))).collect();
                        let new =
                            all.iter().filter(|&&pair| meeting == Meeting::Overlap || !self.was_found(clause, pair));
                        let kept: Vec<_> = new.flat_map(|&(a, b)| [a, b]).collect();
                        all.into_iter().for_each(|pair| _ = self.find(clause, pair));
                        self.select(selection, other, &kept);
                        (first, kept)
                    }
                }
            }
            Condition::Once | Condition::OnGroupActivation => return self.reached.insert(clause),
            Condition::OnlyWhenNew => return self.find(clause, (0, 0)),
            _ => return true,
        };
        self.select(selection, subject, &kept);
        !kept.is_empty()
    }

    fn was_found(&self, clause: ClauseId, pair: (usize, usize)) -> bool {
        [self.frame - 1, self.frame].into_iter().any(|frame| self.found.contains(&(clause, pair, frame)))
    }

    /// Gives whether it is new.
    fn find(&mut self, clause: ClauseId, pair: (usize, usize)) -> bool {
        let is_new = !self.was_found(clause, pair);
        self.found.insert((clause, pair, self.frame));
        is_new
    }

    fn living_paired(&self, selection: &Selection, subject: SubjectId, others: &[SubjectId]) -> Vec<(usize, Binding)> {
        self.paired(selection, subject, others)
            .into_iter()
            .filter(|(instance, _)| !self.instances[*instance].destroyed)
            .collect()
    }

    fn combinations(&self, selection: &Selection, reads: &[SubjectId]) -> Vec<Binding> {
        let member_of = |family: SubjectId| {
            reads.iter().copied().find(|&other| other != family && self.members(family).contains(&other))
        };
        let mut all = vec![Binding::new()];
        for (at, &subject) in reads.iter().enumerate() {
            if member_of(subject).is_none() && !reads[..at].contains(&subject) {
                let instances = self.living_paired(selection, subject, &[]);
                let extended = |binding: &Binding| {
                    instances
                        .iter()
                        .map(|(_, one)| binding.iter().chain(one).map(|(a, b)| (*a, *b)).collect())
                        .collect::<Vec<_>>()
                };
                all = all.iter().flat_map(extended).collect();
            }
        }
        for binding in &mut all {
            reads.iter().for_each(|&family| {
                member_of(family).into_iter().for_each(|member| _ = binding.insert(family, binding[&member]))
            });
        }
        all
    }

    fn offset(&mut self, scene: Scene<'_>, offset: Option<[TermId; 2]>) -> (i32, i32) {
        offset.map_or((0, 0), |[dx, dy]| (self.number(scene, dx) as i32, self.number(scene, dy) as i32))
    }

    fn solid(&self, instance: usize, (dx, dy): (i32, i32)) -> Pixels {
        let object = &self.program.objects[self.instances[instance].object as usize];
        let (width, height) = (object.look.width, object.look.height);
        let along = |at: i32, length: i32, position: Column, flip: Column| {
            self.cell(instance, position) + if self.cell(instance, flip) == 1 { length - 1 - at } else { at }
        };
        pixels(&object.look, (width, height), |x, y| {
            (
                along(x, width, Column::X, Column::X_FLIP) - object.hot_spot.0 + dx,
                along(y, height, Column::Y, Column::Y_FLIP) - object.hot_spot.1 + dy,
            )
        })
    }

    fn is_ground(&self, layer: Layer, (x, y): (i32, i32)) -> bool {
        self.program.levels[self.level].backdrops.iter().any(|placed| {
            let (backdrop, x, y) = (&self.program.backdrops[placed.backdrop as usize], x - placed.x, y - placed.y);
            let mut is_solid = false;
            if layer == Layer::kind(backdrop.kind) && (0..placed.size.1).contains(&y) {
                backdrop.look.solid_runs(placed.size, y, x..x + 1, |_, _| is_solid = true);
            }
            is_solid
        })
    }

    fn test(&mut self, clause: ClauseId, scene: Scene<'_>, test: &Test) -> bool {
        match *test {
            Test::Compare(a, outcomes, b) => outcomes.holds(&self.number(scene, a), &self.number(scene, b)),
            Test::Truth(term) => match scene.terms[term].inputs().collect::<Vec<_>>()[..] {
                [Input::Instance(subject), Input::Constant(layer), Input::Memory] => {
                    let instance = scene.binding[&subject];
                    self.solid(instance, (0, 0)).into_iter().any(|pixel| self.is_ground(Layer(layer), pixel))
                        && self.find(clause, (instance, instance))
                }
                _ => self.number(scene, term) != 0.0,
            },
            Test::OnBackdrop { subject, layer, standing, offset } => {
                let offset = self.offset(scene, offset);
                let (instance, is_ground) = (scene.binding[&subject], |pixel| self.is_ground(layer, pixel));
                let object = &self.program.objects[self.instances[instance].object as usize];
                let bottom_row = self.cell(instance, Column::Y) - object.hot_spot.1 + offset.1 + object.look.height - 1;
                let stands = |(x, y)| y == bottom_row && is_ground((x, y + 1)) && !is_ground((x, y));
                self.solid(instance, offset)
                    .into_iter()
                    .any(|pixel| if standing { stands(pixel) } else { is_ground(pixel) })
            }
            Test::Control(control, state) => {
                self.held[1].contains(control) && (state == ControlState::Held || !self.held[0].contains(control))
            }
            Test::GroupActive(group) => self.is_active(Some(group)),
            _ => true,
        }
    }
}
