//! An animation's speed, name and place among the others, and the order of its frames.

use super::{Sprite, nested, words};
use crate::gestures::design::Spot;
use crate::gestures::{Change, Edit};
use fastloop_compiler::artwork::Still;
use fastloop_compiler::meaning::{BuiltIn, TermKind};
use fastloop_compiler::{Symbol, Thing};
use fastloop_program::built_ins::{Command, Predicate};
use fastloop_program::{ObjectId, Point, name_key};
use fastloop_syntax::{Animation, Declaration, Name, Span, TokenKind, quote, tokens};
use indexmap::{IndexMap, IndexSet};

/// How a sheet that any game may include asks for an animation.
const IF_IT_HAS_ONE: &str = "if it has one";

impl Sprite<'_> {
    pub(super) fn inks(&self) -> IndexMap<char, u32> {
        self.design.inks(&self.owner).into_iter().map(|(character, (colour, _))| (character, colour)).collect()
    }

    fn object(&self) -> Option<ObjectId> {
        let symbols = &self.design.compiled().symbols;
        match symbols.things.get(self.name)? {
            Thing::Subject(subject) => symbols.as_object(subject),
            Thing::Backdrop(_) => None,
        }
    }

    /// In frames a second.
    pub fn speed(&self, clip: usize) -> f64 {
        let stills = &self.art.clips[clip].stills;
        let stated = self.lines_of(clip).and_then(|lines| lines.line.speed);
        stated.map_or(stills.len() as f64 / stills.iter().map(|still| still.seconds).sum::<f64>(), |(speed, _)| speed)
    }

    fn change_head(&self, clip: usize, change: impl FnOnce(&mut Animation)) -> Change {
        let Some(lines) = self.lines_of(clip) else { return Change::default() };
        let mut line = lines.line.clone();
        change(&mut line);
        Edit::at(self.design.code(lines.head), words::head(&line)).into()
    }

    pub fn set_speed(&self, clip: usize, speed: f64) -> Change {
        self.change_head(clip, |line| line.speed = Some((speed, Span::default())))
    }

    pub fn set_looping(&self, clip: usize, looping: bool) -> Change {
        // A tag may say `once` itself.
        let is_usual =
            looping && self.art.clips[clip].stills.iter().all(|it| it.cut.iter().all(|it| it.frame.is_none()));
        self.change_head(clip, |line| line.looping = (!is_usual).then_some(looping))
    }

    /// `stills` are its own, with other marks.
    pub(super) fn set_marks(&self, clip: usize, stills: &[Still]) -> Change {
        let Some(lines) = self.lines_of(clip).filter(|_| !self.art.clips[clip].is_unread) else {
            return Change::default();
        };
        let is_listed = lines.line.file.is_none() && lines.rows.is_empty();
        let new =
            if is_listed { words::listed(self.project, stills, lines.head.file) } else { words::amendments(stills) };
        let mut plan = self.design.page(lines.head.file).plan();
        self.replace_lines(&mut plan, lines.body, &lines.frames, new, lines.end());
        plan.finish()
    }

    /// With `None` it goes by the speed again.
    pub fn set_time(&self, (clip, frame): super::FrameAt, milliseconds: Option<i32>) -> Change {
        let mut stills = self.art.clips[clip].stills.clone();
        stills[frame].marks.milliseconds = milliseconds.map(|time| (time, Span::default()));
        self.set_marks(clip, &stills)
    }

    /// A still with no cut is drawn in rows if all are, and is otherwise given a file.
    pub fn set_frames(&self, clip: usize, stills: Vec<Still>) -> Change {
        self.rewrite_clip(clip, stills, None)
    }

    fn rewrite_clip(&self, clip: usize, mut stills: Vec<Still>, name: Option<&str>) -> Change {
        assert!(!stills.is_empty(), "an animation has a frame");
        let Some(lines) = self.lines_of(clip).filter(|_| !self.art.clips[clip].is_unread) else {
            return Change::default();
        };
        let (file, old) = (lines.head.file, &self.art.clips[clip]);
        let mut line = Animation { file: None, cell: None, frames: None, ..lines.line.clone() };
        line.looping = line.looping.or((!old.looping).then_some(false));
        line.name.text = name.unwrap_or(&old.name.text).to_owned();
        let height = stills[0].pixels.size.height;
        let is_drawn = |still: &Still| still.cut.is_none() && still.pixels.size.height == height;
        let mut plan = self.design.page(file).plan();
        let (mut rows, mut files) = (Vec::new(), Vec::new());
        let frames = if !lines.rows.is_empty() && stills.iter().all(is_drawn) {
            let (inks, drawn) = words::rows(&Vec::from_iter(stills.iter().map(|still| &still.pixels)), self.inks());
            plan.insert(lines.head.line, inks.iter().map(|ink| self.design.indented(lines.body, ink)));
            rows = drawn;
            words::amendments(&stills)
        } else {
            self.give_files(&line.name.text, &mut stills, line.speed.is_some(), &mut files);
            words::listed(self.project, &stills, file)
        };
        plan.replace(self.design.code(lines.head), words::head(&line));
        let after_rows = lines.rows.last().unwrap_or(&lines.head).line + 1;
        self.replace_lines(&mut plan, lines.body, &lines.rows, rows, after_rows);
        self.replace_lines(&mut plan, lines.body, &lines.frames, frames, lines.end());
        let rebased = if clip == 0 { self.rebase(&stills[0]) } else { Change::default() };
        [Change { files, ..plan.finish() }, rebased].into_iter().collect()
    }

    /// The mask and the points count from the first frame, and must stay where they are when another comes first.
    fn rebase(&self, first: &Still) -> Change {
        let by = Point::new((self.art.look.width - first.place.width) / 2, self.art.look.height - first.place.height);
        if by == Point::ZERO || !self.is_sized_by_first_frame() || first.marks.hot_spot.is_some() {
            return Change::default();
        }
        self.move_marks(&|point| point - by)
    }

    pub(super) fn is_sized_by_first_frame(&self) -> bool {
        !self.art.clips.is_empty() && self.art.picture.is_none() && self.design.stated_size(&self.owner).is_none()
    }

    /// Deleting the last leaves a box of its size.
    pub fn delete_clip(&self, clip: usize) -> Change {
        let Some(lines) = self.lines_of(clip) else { return Change::default() };
        let rest = match &self.art.clips[..] {
            [_] if self.is_sized_by_first_frame() => self.design.set_size(lines.body, Some(self.art.look.size())),
            [_, second, ..] if clip == 0 => self.rebase(&second.stills[0]),
            _ => Change::default(),
        };
        [self.design.remove(lines.spots()), rest].into_iter().collect()
    }

    fn texts_of(&self, spots: &[Spot]) -> Vec<String> {
        spots.iter().map(|spot| self.design.page(spot.file).text(spot.line).to_owned()).collect()
    }

    /// Makes it the one that an instance starts in. `None` if the first is in another block.
    pub fn put_first(&self, clip: usize) -> Option<Change> {
        let (first, lines) = (self.lines_of(0)?, self.lines_of(clip)?);
        if clip == 0 || first.body.head != lines.body.head {
            return None;
        }
        let mut plan = self.design.page(lines.head.file).plan();
        for spot in lines.spots() {
            plan.remove(spot.line);
        }
        // Rows under a drawn animation would be its frames, so it goes right above another.
        plan.insert(first.head.line, self.texts_of(&lines.spots()));
        Some([plan.finish(), self.rebase(&self.art.clips[clip].stills[0])].into_iter().collect())
    }

    /// `wish`, or else that with a number.
    pub fn free_name(&self, wish: &str, others: &[String]) -> String {
        let taken =
            Vec::from_iter(self.art.clips.iter().map(|clip| &clip.name.text).chain(others).map(|it| name_key(it)));
        super::naming::first_free(wish, |name| taken.contains(&name_key(name)))
    }

    pub fn duplicate_clip(&self, clip: usize) -> Change {
        let old = &self.art.clips[clip];
        let mut copy = super::NewClip::listed(&old.name.text, old.stills.clone());
        copy.line.speed = self.lines_of(clip).and_then(|lines| lines.line.speed);
        copy.line.looping = (!old.looping).then_some(false);
        self.append(vec![copy])
    }

    /// In this thing alone, and in the events that mean no other's.
    pub fn rename_clip(&self, clip: usize, name: &str) -> Result<Change, String> {
        let (old, key) = (&self.art.clips[clip], name_key(name));
        if name.is_empty() {
            return Err("Type a name, such as: Run".into());
        } else if name_key(&old.name.text) != key && self.art.clips.iter().any(|it| name_key(&it.name.text) == key) {
            return Err(format!("{} has an animation called {name} already.", self.name));
        }
        let Some(lines) = self.lines_of(clip) else { return Ok(Change::default()) };
        let may_choose_a_tag = lines.line.file.is_some()
            && lines.line.frames.is_none()
            && old.stills.iter().any(|still| still.cut.as_ref().is_some_and(|cut| cut.frame.is_some()));
        let mut change = match may_choose_a_tag {
            true => self.rewrite_clip(clip, old.stills.clone(), Some(name)),
            false => Edit::at(lines.line.name.span, quote(name)).into(),
        };
        change.edits.extend(self.own_mentions(&old.name.text).into_iter().map(|span| Edit::at(span, quote(name))));
        Ok(change)
    }

    fn own_mentions(&self, name: &str) -> Vec<Span> {
        let game = self.design.compiled();
        let Some((id, object)) = game.symbols.animations.get(name).zip(self.object()) else { return Vec::new() };
        let is_only_its = |kind: &TermKind| match *kind {
            TermKind::BuiltIn(
                BuiltIn::Action(Command::PlayAnimation { instance, name })
                | BuiltIn::Test(
                    Predicate::AnimationIsPlaying { instance, name }
                    | Predicate::AnimationHasFinished { instance, name },
                ),
            ) if name == id => {
                let members = game.symbols.subject(instance).members.iter();
                members.filter(|&&member| game.symbols.object_animations[member].contains(&id)).eq([&object])
            }
            _ => false,
        };
        let own = game.outline.clauses.iter().filter(|clause| {
            clause.lowered.iter().flat_map(|lowered| &lowered.terms).any(|term| is_only_its(&term.kind))
                && !game.sources.text(clause.text).str.ends_with(IF_IT_HAS_ONE)
        });
        let own: Vec<_> = own.map(|clause| clause.text).collect();
        let is_in_one =
            |span: &Span| own.iter().any(|it| it.file == span.file && it.range().contains(&span.range().start));
        let mentions = game.mentions.iter().filter(|(_, symbol)| *symbol == Symbol::Animation(id));
        mentions.map(|&(span, _)| span).filter(is_in_one).collect::<IndexSet<_>>().into_iter().collect()
    }

    /// The animations that its movements play, if it has them.
    pub fn wanted_names(&self) -> Vec<String> {
        let game = self.design.compiled();
        let Some(object) = self.object() else { return Vec::new() };
        let mut names = IndexSet::new();
        for clause in &game.outline.clauses {
            let text = game.sources.text(clause.text);
            let own = game.outline.event(clause.event).own;
            if text.str.ends_with(IF_IT_HAS_ONE)
                && own.is_some_and(|it| game.symbols.subject(it).members.contains(&object))
            {
                names.extend(tokens(text).find(|it| it.kind == TokenKind::Quoted).map(|it| Name::read(it.text).text));
            }
        }
        names.into_iter().collect()
    }

    /// Gives each animation that its `image` brings a line of its own, in the place of that.
    pub fn unpack(&self) -> Change {
        let image = self.design.lines(&self.owner).rev().find_map(|(spot, line)| match line {
            Declaration::Image(path) => Some((spot, path)),
            _ => None,
        });
        let Some((spot, path)) = image else { return Change::default() };
        let brought = (0..self.art.clips.len()).filter(|&clip| self.lines_of(clip).is_none());
        let line = |clip: usize| {
            words::head(&Animation {
                name: self.art.clips[clip].name.clone(),
                file: Some(path.clone()),
                ..Animation::default()
            })
        };
        let page = self.design.page(spot.file);
        let mut plan = page.plan();
        plan.remove(spot.line);
        plan.insert(spot.line, brought.map(|clip| page.indent(spot.line).to_owned() + &nested(&line(clip))));
        plan.finish()
    }
}
