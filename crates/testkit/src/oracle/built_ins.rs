//! Every built-in. The matches have no wildcard, so a new one does not compile until the oracle knows it.

use super::arithmetic::{self, angle_to, cosine, decimal, divided, sine};
use super::conditions::compare;
use super::instance::Key;
use super::lists::Slot;
use super::values::Scene;
use super::values::converted;
use super::{At, Finding, Leaving, Oracle, blending, text};
use fastloop_compiler::meaning::{AsTerms, BuiltIn, DecimalTerm, TermId, TextTerm, WholeTerm};
use fastloop_program::built_ins::{Command, DecimalFunction, Operand, Predicate, TextFunction, WholeFunction};
use fastloop_program::{Binary, Column, ListId, ObjectId, Outcomes, Point, SubjectId, Type, Value};
use fastloop_runtime::{Output, Standstill};
use std::collections::BTreeMap;

/// A call's operands, once they are worked out.
struct Given<'s> {
    scene: Scene<'s>,
    values: BTreeMap<TermId, Value>,
}

impl Given<'_> {
    fn any(&self, term: TermId) -> Value {
        self.values[&term].clone()
    }

    fn number(&self, term: TermId) -> f64 {
        self.any(term).number().expect("it is a number")
    }

    fn chosen(&self, left: TermId, outcomes: Outcomes, right: TermId, then: TermId, otherwise: TermId) -> TermId {
        if compare(&self.any(left), outcomes, &self.any(right)) { then } else { otherwise }
    }

    fn approach(&self, from: TermId, goal: TermId, step: TermId) -> f64 {
        blending::approach(self.number(from), self.number(goal), self.number(step))
    }

    fn whole(&self, term: WholeTerm) -> i32 {
        let Value::Whole(whole) = self.values[&term.id()] else { panic!("the operand is not whole") };
        whole
    }

    fn wide(&self, term: WholeTerm) -> i64 {
        self.whole(term).into()
    }

    fn decimal(&self, term: DecimalTerm) -> f64 {
        let Value::Decimal(decimal) = self.values[&term.id()] else { panic!("the operand is not decimal") };
        decimal
    }

    fn text(&self, term: TextTerm) -> &str {
        let Value::Text(text) = &self.values[&term.id()] else { panic!("the operand is not text") };
        text
    }

    fn pixel(&self, x: WholeTerm, y: WholeTerm) -> (i32, i32) {
        (self.whole(x), self.whole(y))
    }

    fn spot(&self, x: DecimalTerm, y: DecimalTerm) -> (f64, f64) {
        (self.decimal(x), self.decimal(y))
    }

    fn at(&self, subject: SubjectId) -> At {
        self.scene.binding[&subject]
    }
}

impl Oracle<'_> {
    /// `None` for an action, and for one that reads an instance where none is selected.
    pub(super) fn built_in(&mut self, scene: Scene<'_>, built_in: BuiltIn) -> Option<Value> {
        let mut given = Given { scene, values: BTreeMap::new() };
        let mut lacks_instance = false;
        for operand in built_in.operands() {
            let term = match operand {
                Operand::Whole(term) => term.id(),
                Operand::Decimal(term) => term.id(),
                Operand::Text(term) => term.id(),
                Operand::Any(term) => term,
                Operand::Instance(subject) => {
                    lacks_instance |= !scene.binding.contains_key(&subject);
                    continue;
                }
                _ => continue,
            };
            given.values.insert(term, self.value(scene, term));
        }
        // Its other operands have been worked out all the same, which shows if one is random.
        if lacks_instance {
            return None;
        }
        self.log.built_ins.insert(built_in.name());
        match built_in {
            BuiltIn::Whole(function) => Some(Value::Whole(self.whole_function(function, &given))),
            BuiltIn::Decimal(function) => Some(decimal(self.decimal_function(function, &given))),
            BuiltIn::Text(function) => Some(Value::Text(self.text_function(function, &given))),
            BuiltIn::Test(predicate) => Some(Value::Whole(self.predicate(predicate, &given).into())),
            BuiltIn::Action(command) => {
                self.command(command, &given);
                None
            }
        }
    }

    fn item_at(&self, list: ListId, place: WholeTerm, given: &Given<'_>) -> Slot {
        self.item(list, given.whole(place))
    }

    fn cell_at(&self, grid: ListId, [x, y]: [WholeTerm; 2], given: &Given<'_>) -> Slot {
        self.cell(grid, given.whole(x), given.whole(y))
    }

    fn number_in(&self, slot: Slot) -> f64 {
        self.get(slot).number().expect("it holds numbers")
    }

    fn start_with(&mut self, object: ObjectId, key: Key, value: Value) {
        let newest = self.level.instances.last_mut().expect("one was just made");
        assert_eq!(newest.object, object);
        let cell = newest.cells.get_mut(&key).expect("the instance has that value");
        *cell = converted(value, cell.kind());
        if [Column::X_FLIP, Column::Y_FLIP].map(Key::Property).contains(&key) {
            *cell = Value::Whole((*cell != Value::zero(Type::Whole)).into());
        }
    }

    fn whole_function(&mut self, function: WholeFunction<AsTerms>, given: &Given<'_>) -> i32 {
        use WholeFunction::*;
        match function {
            Round { of } => given.decimal(of).round() as i32,
            Floor { of } => given.decimal(of).floor() as i32,
            Ceil { of } => given.decimal(of).ceil() as i32,
            Random { below } => self.random_below(given.wide(below)) as i32,
            RandomRange { low, high } => self.random_between(given.whole(low), given.whole(high)),
            WholeApproach { from, goal, step } => given.approach(from, goal, step) as i32,
            WholeIf { left, outcomes, right, then, otherwise } => {
                given.number(given.chosen(left, outcomes, right, then, otherwise)) as i32
            }
            BitAnd { a, b } => given.whole(a) & given.whole(b),
            BitOr { a, b } => given.whole(a) | given.whole(b),
            BitXor { a, b } => given.whole(a) ^ given.whole(b),

            Length { text } => text::length(given.text(text)) as i32,
            Find { text, part } => text::find(given.text(text), given.text(part)).unwrap_or(-1) as i32,
            FindNext { text, part, first } => text::find_from(
                given.text(text),
                given.text(part),
                given.wide(first).max(0)..=text::length(given.text(text)),
            ),
            FindLast { text, part } => {
                text::find_from(given.text(text), given.text(part), (0..=text::length(given.text(text))).rev())
            }

            Milliseconds {} => self.milliseconds(self.level.frame) as i32,
            LoopIndex { name } => self.loop_called(given.text(name)).map_or(0, |id| self.loop_index(id)),
            LevelWidth {} => self.declared_level().size.width,
            LevelHeight {} => self.declared_level().size.height,
            ViewX {} => self.level.view.0,
            ViewY {} => self.level.view.1,
            ViewOffset { axis } => Point::from(self.level.view_offset).along(axis),
            MouseX {} => self.mouse().0,
            MouseY {} => self.mouse().1,
            MusicVolume {} => self.music_volume,
            ChannelVolume { channel } => self.channel_volume(given.whole(channel)),

            Count { subject } => self.living(subject).len() as i32,
            SelectedCount { subject } => self.selected(given.scene.selection, subject).len() as i32,
            AnimationFrame { instance } => self.animation_frame(given.at(instance)),
            PointAlong { instance, point, axis } => {
                Point::from(self.named_point(given.at(instance), point)).along(axis)
            }
            WholeProperty { instance, column } => self.property(given.at(instance), column) as i32,

            WholeItem { list, place } => self.number_in(self.item_at(list, place, given)) as i32,
            WholeCell { grid, x, y } => self.number_in(self.cell_at(grid, [x, y], given)) as i32,
            ItemCount { list } => self.lists[list].len() as i32,
            ItemIndex { list, value } => self.index_of(list, &given.any(value)),
        }
    }

    fn decimal_function(&self, function: DecimalFunction<AsTerms>, given: &Given<'_>) -> f64 {
        use DecimalFunction::*;
        match function {
            Sqrt { of } => given.decimal(of).sqrt(),
            Sin { degrees } => sine(given.decimal(degrees)),
            Cos { degrees } => cosine(given.decimal(degrees)),
            Tan { degrees } => divided(sine(given.decimal(degrees)), cosine(given.decimal(degrees))),
            Atan2 { y, x } => angle_to(given.decimal(x), given.decimal(y)),
            Distance { x1, y1, x2, y2 } => {
                libm::hypot(given.decimal(x2) - given.decimal(x1), given.decimal(y2) - given.decimal(y1))
            }
            Val { text } => text::as_number(given.text(text)),
            Asin { of } => blending::arc_sine(given.decimal(of)),
            Acos { of } => 90.0 - blending::arc_sine(given.decimal(of)),
            Exp { of } => libm::exp(given.decimal(of)),
            Ln { of } if given.decimal(of) > 0.0 => libm::log(given.decimal(of)),
            Log10 { of } if given.decimal(of) > 0.0 => libm::log10(given.decimal(of)),
            Ln { .. } | Log10 { .. } => 0.0,
            AngleDifference { from, to } => blending::angle_difference(given.decimal(from), given.decimal(to)),
            Lerp { to, share, .. } if given.decimal(share) == 1.0 => given.decimal(to),
            Lerp { from, to, share } => {
                given.decimal(from) + given.decimal(share) * (given.decimal(to) - given.decimal(from))
            }
            Ease { curve, share } => blending::ease(curve, given.decimal(share)),
            DecimalApproach { from, goal, step } => given.approach(from, goal, step),
            DecimalIf { left, outcomes, right, then, otherwise } => {
                given.number(given.chosen(left, outcomes, right, then, otherwise))
            }
            ViewZoom {} => self.level.zoom,

            RayLength { x, y, degrees, most, askers } => self.ray_length(
                given.pixel(x, y),
                given.decimal(degrees),
                given.decimal(most),
                &self.askers(given.scene.binding, askers),
            ),
            GroundAngle { x, y, radius, askers } => {
                self.ground_angle(given.pixel(x, y), given.whole(radius), &self.askers(given.scene.binding, askers))
            }
            PathLength { x, y, goal_x, goal_y, cell, askers } => self
                .way(given.pixel(goal_x, goal_y), given.whole(cell), &self.askers(given.scene.binding, askers))
                .length(given.pixel(x, y)),
            PathDirection { x, y, goal_x, goal_y, cell, askers } => self
                .way(given.pixel(goal_x, goal_y), given.whole(cell), &self.askers(given.scene.binding, askers))
                .direction(given.pixel(x, y)),

            DecimalProperty { instance, column } => self.property(given.at(instance), column),
            ValueNamed { instance, name } => {
                self.named(given.at(instance), given.text(name), Type::Decimal).number().expect("it is a number")
            }
            DecimalItem { list, place } => self.number_in(self.item_at(list, place, given)),
            DecimalCell { grid, x, y } => self.number_in(self.cell_at(grid, [x, y], given)),
        }
    }

    fn text_function(&self, function: TextFunction<AsTerms>, given: &Given<'_>) -> String {
        use TextFunction::*;
        match function {
            Str { number } => text::of_number(given.decimal(number)),
            Pad { number, digits } => text::padded(given.whole(number), given.whole(digits)),
            LeftPart { text, count } => text::part(given.text(text), 0, given.wide(count)),
            RightPart { text, count } => {
                text::part(given.text(text), text::length(given.text(text)) - given.wide(count), i64::MAX)
            }
            MiddlePart { text, first, count } => {
                text::part(given.text(text), given.wide(first), given.wide(first) + given.wide(count))
            }
            Piece { text, separator, place } => {
                let pieces = text::pieces(given.text(text), given.text(separator));
                pieces.get(given.whole(place) as usize).cloned().unwrap_or_default()
            }
            Replace { text, old, new } => text::replaced(given.text(text), given.text(old), given.text(new)),
            Upper { text } => given.text(text).to_uppercase(),
            Lower { text } => given.text(text).to_lowercase(),
            Trim { text } => given.text(text).trim().to_owned(),
            Hex { number } => text::in_base(given.whole(number), 16),
            BinaryDigits { number } => text::in_base(given.whole(number), 2),
            RoundedText { number, places } => text::rounded(given.decimal(number), given.whole(places)),
            TextIf { left, outcomes, right, then, otherwise } => {
                given.any(given.chosen(left, outcomes, right, then, otherwise)).to_string()
            }

            LevelName {} => self.declared_level().name.clone(),
            AnimationName { instance } => self.animation(given.at(instance)).map_or("", |it| &it.name).to_owned(),
            TextNamed { instance, name } => self.named(given.at(instance), given.text(name), Type::Text).to_string(),
            TextItem { list, place } => self.get(self.item_at(list, place, given)).to_string(),
            TextCell { grid, x, y } => self.get(self.cell_at(grid, [x, y], given)).to_string(),
        }
    }

    fn predicate(&mut self, predicate: Predicate<AsTerms>, given: &Given<'_>) -> bool {
        use Predicate::*;
        match predicate {
            EveryMs { period, clock: _ } => self.every_ms(given.whole(period)),
            GameHasEnded {} => self.ended,
            EveryOnOwnClock { period, memory: _ } => self.every_on_own_clock(given.whole(period)),
            OnTimerEvent { name } => self.is_timer_event_due(given.text(name)),
            ChannelIsPlaying { channel } => self.playing().any(|it| it.channel == Some(given.whole(channel))),
            SoundIsPlaying { sound } => self.playing().any(|it| it.sound == sound),
            AnySoundIsPlaying {} => self.playing().next().is_some(),
            TimerRunsOut { instance, timer, listener: _ } => {
                self.note_stored(instance, given.at(instance), Key::Value(timer));
                self.runs_out(given.at(instance), timer)
            }
            IsFrozen { instance } => self.instance(given.at(instance)).frozen,
            AnimationIsPlaying { instance, name } => self.has_finished(given.at(instance), name) == Some(false),
            AnyAnimationHasFinished { instance } => {
                let at = given.at(instance);
                self.animation(at).is_some_and(|it| self.has_finished(at, it.name_id) == Some(true))
            }
            AnimationHasFinished { instance, name } => self.has_finished(given.at(instance), name) == Some(true),

            PickAll { .. } | PickAtRandom { .. } => unreachable!("a pick is a whole condition"),
            IsA { instance, object } => self.instance(given.at(instance)).object == object,

            IsOutsideLevel { instance } => self.is_outside_level(given.at(instance)),
            MouseIsOver { instance } => self.mouse_is_over(given.at(instance)),
            BackdropAt { terrain, x, y } => self.ground(terrain, None).has(given.pixel(x, y)),
            CollidesWithBackdrop { instance, terrain, memory: _ } => {
                let at = given.at(instance);
                self.is_on(at, (0, 0), terrain) && self.find(self.present_clause(), Finding::OnTerrain(at))
            }
            IsNextToBackdrop { instance, terrain } => {
                super::conditions::AROUND.into_iter().any(|offset| self.is_on(given.at(instance), offset, terrain))
            }
            TouchingColour { instance, colour, own } => self.touches_colour(given.at(instance), own, colour),
            RunsInto { instance, terrain, dx, dy, x, y } => {
                let [x, y] = [x, y].map(|part| given.whole(part));
                self.runs_into(given.at(instance), (x, y), (x + given.whole(dx), y + given.whole(dy)), terrain)
            }
            ColourTouchingBackdrop { instance, own, terrain } => self.colour_is_on(given.at(instance), own, terrain),
        }
    }

    fn command(&mut self, command: Command<AsTerms>, given: &Given<'_>) {
        use Command::*;
        let by = self.writer();
        match command {
            Create { object, x, y } => _ = self.create(object, given.pixel(x, y)),
            StartValue { value, of, object, made: _ } => self.start_with(object, Key::Value(of), given.any(value)),
            StartProperty { value, of, object, made: _ } => {
                self.start_with(object, Key::Property(of), given.any(value))
            }
            Destroy { instance } => self.level.instances[given.at(instance)].destroyed = true,
            BringToFront { instance } => self.reorder(given.at(instance), true),
            SendToBack { instance } => self.reorder(given.at(instance), false),
            PutBeside { instance, other, x: _, in_front } => {
                if let Some(&other) = given.scene.binding.get(&other).filter(|&&other| other != given.at(instance)) {
                    self.put_beside(given.at(instance), other, in_front);
                }
            }
            Freeze { instance, frozen } => self.freeze(given.at(instance), frozen),
            Attach { instance, owner, .. } => {
                if let Some(&owner) = given.scene.binding.get(&owner) {
                    self.attach(given.at(instance), owner);
                }
            }
            AttachToPoint { instance, owner, point, .. } => {
                if let Some(&owner) = given.scene.binding.get(&owner) {
                    self.attach_to_point(by, given.at(instance), owner, point);
                }
            }
            Detach { instance } => self.level.instances[given.at(instance)].owner = None,

            LookAt { instance, x, y } => self.look_at(by, given.at(instance), given.spot(x, y)),
            MoveForward { instance, pixels } => self.move_forward(by, given.at(instance), given.decimal(pixels)),
            MoveToward { instance, x, y, pixels } => {
                self.move_toward(by, given.at(instance), given.spot(x, y), given.decimal(pixels));
            }
            MoveAround { instance, x, y, pixels, cell, askers } => {
                let way = self.way(given.pixel(x, y), given.whole(cell), &self.askers(given.scene.binding, askers));
                self.move_around(by, given.at(instance), given.decimal(pixels), &way);
            }
            Launch { object, x, y, speed, degrees } => {
                let at = self.launch(object, given.pixel(x, y), given.decimal(speed));
                self.store(by, at, Key::Property(Column::DIRECTION), given.any(degrees.id()));
            }
            LaunchToward { object, x, y, speed, aim_x, aim_y } => {
                let at = self.launch(object, given.pixel(x, y), given.decimal(speed));
                self.look_at(by, at, given.spot(aim_x, aim_y));
            }

            PlayAnimation { instance, name } => self.play_animation(given.at(instance), name),
            PlayAnimationNamed { instance, name } => {
                let (at, key) = (given.at(instance), fastloop_program::name_key(given.text(name)));
                let mut own = self.object_of(at).appearance.animations.iter();
                if let Some(animation) = own.find(|it| fastloop_program::name_key(&it.name) == key) {
                    self.play_animation(at, animation.name_id);
                }
            }
            ShowFrame { instance, frame } => self.show_frame(given.at(instance), given.whole(frame)),

            Paste { instance } => {
                self.level.pasted.push(self.instance(given.at(instance)).object);
                self.level.pasted.drain(..self.level.pasted.len().saturating_sub(10_000));
            }
            ClearPasted {} => self.level.pasted.clear(),
            HidePointer { hidden } => self.level.is_pointer_hidden = hidden,
            SetBackground { colour } => self.level.background = given.whole(colour) as u32,

            SetNamed { instance, name, value } => {
                self.set_named(given.at(instance), given.text(name), given.any(value))
            }
            AddToNamed { instance, name, value } => {
                let old = self.named(given.at(instance), given.text(name), given.any(value).kind());
                self.set_named(
                    given.at(instance),
                    given.text(name),
                    arithmetic::binary(Binary::Add, &old, &given.any(value)),
                );
            }
            ToggleNamed { instance, name } => {
                let is_off = self.named(given.at(instance), given.text(name), Type::Decimal) == Value::Decimal(0.0);
                self.set_named(given.at(instance), given.text(name), Value::Whole(is_off.into()));
            }

            SetItem { list, place, value } => self.set(self.item_at(list, place, given), given.any(value)),
            AddToItem { list, place, value } => self.add(self.item_at(list, place, given), &given.any(value)),
            ToggleItem { list, place } => self.toggle(self.item_at(list, place, given)),
            SetCell { grid, x, y, value } => self.set(self.cell_at(grid, [x, y], given), given.any(value)),
            AddToCell { grid, x, y, value } => self.add(self.cell_at(grid, [x, y], given), &given.any(value)),
            ToggleCell { grid, x, y } => self.toggle(self.cell_at(grid, [x, y], given)),
            Append { list, value } => self.insert(list, self.lists[list].len() as i32, given.any(value)),
            Insert { list, place, value } => self.insert(list, given.whole(place), given.any(value)),
            RemoveItem { list, place } => self.remove(self.item_at(list, place, given)),
            ClearList { list } => self.lists[list].clear(),
            SortList { list } => self.lists[list].sort_by(arithmetic::order),
            ShuffleList { list } => self.shuffle(list),
            FillGrid { grid, value } => self.fill(grid, given.any(value)),

            StopLoop { name } => {
                if let Some(id) = self.loop_called(given.text(name)) {
                    self.stop_loop(id);
                }
            }
            SwitchGroup { group, on } => self.switch_group(group, on),
            CentreView { x, y } => self.centre_view(given.whole(x), given.whole(y)),
            ScrollView { axis, to } => {
                self.scroll_view(Point::from(self.level.view).with(axis, given.whole(to)).into())
            }
            ZoomView { zoom } => self.zoom_view(given.decimal(zoom)),
            OffsetView { axis, to } => {
                self.level.view_offset = Point::from(self.level.view_offset).with(axis, given.whole(to)).into()
            }
            RestartLevel {} => self.leaving = Some(Leaving::For(self.level.id)),
            GoToLevel { level } => self.leaving = Some(Leaving::For(level)),
            GoToLevelNamed { name } => self.ask_for_level_named(given.text(name)),
            NextLevel {} => self.ask_for_next_level(),
            RestartGame {} => self.leaving = Some(Leaving::ForNewGame),
            EndGame {} => self.leaving = Some(Leaving::TheGame),
            IgnoreControl { players } => self.ignore(players),
            RestoreControl { players } => self.restore(players),
            Pause { until } => self.level.standstill = Some(Standstill::Paused { until }),
            FireTimerEvent { name, frames, times } => {
                self.fire_timer_event(given.text(name), given.whole(frames), given.whole(times))
            }
            CancelTimerEvent { name } => self.cancel_timer_event(given.text(name)),

            Log { value } => self.outputs.push(Output::Log(given.any(value).to_string().into())),
            PlaySound { sound, volume } => self.play_sound(sound, given.whole(volume)),
            PlayMusic { sound, looping } => self.play_music(sound, looping),
            StopMusic {} => self.stop_music(),
            StopAllSounds {} => self.stop_all_sounds(),
            SetMusicVolume { volume } => self.set_music_volume(given.whole(volume)),
            PlayOnChannel { sound, times, channel } => {
                self.play_on_channel(sound, given.whole(channel), Some(given.whole(times)))
            }
            LoopOnChannel { sound, channel } => self.play_on_channel(sound, given.whole(channel), None),
            StopChannel { channel } => self.stop_channel(given.whole(channel)),
            StopSound { sound } => self.stop_sound(sound),
            SetChannelVolume { channel, volume } => self.set_channel_volume(given.whole(channel), given.whole(volume)),
        }
    }
}
