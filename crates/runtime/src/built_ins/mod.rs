//! The built-ins, as the program's table declares them. Each is called once for each instance that its clause visits.
//!
//! The compiler has charged for the call. What is charged here is work that goes by the size of something.

mod animation;
mod blending;
mod game;
mod lists;
mod motion;
mod named;
mod sound;
mod text;
mod timer_events;

use crate::arithmetic::{self, a_number, cosine, random_below, random_within, sine};
use crate::world::Change;
use crate::{Game, Instance, Limit, Output, Standstill, World};
use fastloop_program::built_ins::{Command, DecimalFunction, Predicate, TextFunction, WholeFunction};
use fastloop_program::{Binary, BuiltIn, Column, DecimalRegister, Point, Register, TextRegister, WholeRegister};
use lists::Place;
pub(crate) use motion::Spot;
use std::fmt::Write;

/// A world in the middle of a call.
struct Call<'a> {
    world: &'a mut World,
    game: &'a Game,
}

impl World {
    #[inline(never)]
    pub fn call_built_in(&mut self, game: &Game, built_in: &BuiltIn, to: Register) -> Result<(), Limit> {
        let mut call = Call { world: self, game };
        match built_in {
            BuiltIn::Whole(function) => self.state.registers.wholes[to.whole()] = call.whole_function(function)?,
            BuiltIn::Test(predicate) => self.state.registers.wholes[to.whole()] = call.predicate(predicate)?.into(),
            BuiltIn::Decimal(function) => {
                self.state.registers.decimals[to.decimal()] = a_number(call.decimal_function(function)?)
            }
            BuiltIn::Text(function) => call.text_function(function, to.text())?,
            BuiltIn::Action(command) => call.command(command)?,
        }
        Ok(())
    }
}

impl Call<'_> {
    #[inline]
    fn whole(&self, register: WholeRegister) -> i32 {
        self.world.state.registers.wholes[register]
    }

    #[inline]
    fn decimal(&self, register: DecimalRegister) -> f64 {
        self.world.state.registers.decimals[register]
    }

    #[inline]
    fn text(&self, register: TextRegister) -> &str {
        &self.world.state.registers.texts[register]
    }

    #[inline]
    fn point(&self, x: WholeRegister, y: WholeRegister) -> Point {
        Point::new(self.whole(x), self.whole(y))
    }

    fn spot(&self, x: DecimalRegister, y: DecimalRegister) -> Spot {
        Spot { x: self.decimal(x), y: self.decimal(y) }
    }

    #[inline]
    fn instance(&self, subject: fastloop_program::SubjectId) -> Instance {
        self.world.cursors[subject]
    }

    #[inline(always)]
    fn whole_function(&mut self, function: &WholeFunction) -> Result<i32, Limit> {
        use WholeFunction::*;
        Ok(match *function {
            Round { of } => self.decimal(of).round() as i32,
            Floor { of } => self.decimal(of).floor() as i32,
            Ceil { of } => self.decimal(of).ceil() as i32,
            Random { below } => {
                let below = self.whole(below);
                random_below(&mut self.world.state.scene.random, below)
            }
            RandomRange { low, high } => {
                let ends = [self.whole(low), self.whole(high)];
                random_within(&mut self.world.state.scene.random, ends)
            }
            WholeApproach { from, goal, step } => self.approach(from, goal, step) as i32,
            WholeIf { left, outcomes, right, then, otherwise } => {
                let chosen = self.choose([left, right], outcomes, [then, otherwise])?;
                self.whole(chosen.whole())
            }
            BitAnd { a, b } => self.whole(a) & self.whole(b),
            BitOr { a, b } => self.whole(a) | self.whole(b),
            BitXor { a, b } => self.whole(a) ^ self.whole(b),

            Length { text } => self.length(text)?,
            Find { text, part } => self.find(text, part)?,
            FindNext { text, part, first } => self.find_next(text, part, self.whole(first))?,
            FindLast { text, part } => self.find_last(text, part)?,

            Milliseconds {} => self.milliseconds(self.world.frame().into()) as i32,
            LoopIndex { name } => match self.loop_counter(name)? {
                Some(counter) => self.whole(counter),
                None => 0,
            },
            LevelWidth {} => self.level().size.width,
            LevelHeight {} => self.level().size.height,
            ViewX {} => self.world.view().x,
            ViewY {} => self.world.view().y,
            ViewOffset { axis } => self.world.whole_view().offset.along(axis),
            MouseX {} => self.pointer_in_level().x,
            MouseY {} => self.pointer_in_level().y,
            MusicVolume {} => self.world.music().volume.into(),
            ChannelVolume { channel } => self.channel_volume(self.whole(channel)),

            Count { subject } if self.game.program().subjects[subject].is_self => {
                self.world.own().is_some_and(|own| self.world.is_living(own)).into()
            }
            Count { subject } => {
                self.game.members(subject).iter().map(|&object| self.world.table(object).living() as i32).sum()
            }
            SelectedCount { subject } => self.world.selected_count(self.game, subject) as i32,
            AnimationFrame { instance } => self.animation(instance).map_or(0, |(_, cel)| cel as i32 + 1),
            PointAlong { instance, point, axis } => self.world.point(self.instance(instance), point).along(axis),
            WholeProperty { instance, column } => match self.unheld_property(instance, column) {
                Some(start) => start,
                None => self.world.whole(self.instance(instance), column),
            },

            WholeItem { list, place } => self.whole_item(self.item(list, place)),
            WholeCell { grid, x, y } => self.whole_item(self.cell(grid, x, y)),
            ItemCount { list } => self.world.list(list).len() as i32,
            ItemIndex { list, value } => self.item_index(list, value)?,
        })
    }

    #[inline(always)]
    fn decimal_function(&mut self, function: &DecimalFunction) -> Result<f64, Limit> {
        use DecimalFunction::*;
        Ok(match *function {
            Sqrt { of } => self.decimal(of).sqrt(),
            Sin { degrees } => sine(self.decimal(degrees)),
            Cos { degrees } => cosine(self.decimal(degrees)),
            Tan { degrees } => {
                arithmetic::decimal(Binary::Divide, sine(self.decimal(degrees)), cosine(self.decimal(degrees)))
            }
            Atan2 { y, x } => arithmetic::direction(self.decimal(y), self.decimal(x)),
            Distance { x1, y1, x2, y2 } => {
                arithmetic::distance(self.decimal(x2) - self.decimal(x1), self.decimal(y2) - self.decimal(y1))
            }
            Val { text } => self.number_in(text)?,
            Asin { of } => blending::arc_sine(self.decimal(of)),
            Acos { of } => 90.0 - blending::arc_sine(self.decimal(of)),
            Exp { of } => libm::exp(self.decimal(of)),
            Ln { of } | Log10 { of } if self.decimal(of) <= 0.0 => 0.0,
            Ln { of } => libm::log(self.decimal(of)),
            Log10 { of } => libm::log10(self.decimal(of)),
            AngleDifference { from, to } => arithmetic::angle_difference(self.decimal(from), self.decimal(to)),
            Lerp { from, to, share } => blending::lerp(self.decimal(from), self.decimal(to), self.decimal(share)),
            Ease { curve, share } => blending::ease(curve, self.decimal(share)),
            DecimalApproach { from, goal, step } => self.approach(from, goal, step),
            DecimalIf { left, outcomes, right, then, otherwise } => {
                let chosen = self.choose([left, right], outcomes, [then, otherwise])?;
                self.number(chosen)
            }
            ViewZoom {} => self.world.whole_view().zoom,

            RayLength { x, y, degrees, most, askers } => {
                let asking = self.world.asking(askers);
                self.world.ray_length(
                    self.game,
                    self.point(x, y),
                    self.decimal(degrees),
                    self.decimal(most),
                    &asking,
                )?
            }
            GroundAngle { x, y, radius, askers } => {
                self.world.ground_angle(self.game, self.point(x, y), self.whole(radius), &self.world.asking(askers))?
            }
            PathLength { x, y, goal_x, goal_y, cell, askers } => {
                let errand = self.errand(self.point(goal_x, goal_y), cell, askers);
                self.world.path_length(self.game, self.point(x, y), &errand)?
            }
            PathDirection { x, y, goal_x, goal_y, cell, askers } => {
                self.path_direction(self.point(x, y), &self.errand(self.point(goal_x, goal_y), cell, askers))?
            }

            DecimalProperty { instance, column } => match self.unheld_property(instance, column) {
                Some(start) => start.into(),
                None => self.world.decimal(self.instance(instance), column),
            },
            ValueNamed { instance, name } => self.value_named(instance, name)?,
            DecimalItem { list, place } => self.decimal_item(self.item(list, place)),
            DecimalCell { grid, x, y } => self.decimal_item(self.cell(grid, x, y)),
        })
    }

    #[inline(never)]
    fn text_function(&mut self, function: &TextFunction, to: TextRegister) -> Result<(), Limit> {
        use TextFunction::*;
        match *function {
            Str { number } => self.write_number(self.decimal(number), to),
            Pad { number, digits } => self.pad(self.whole(number), self.whole(digits), to),
            LeftPart { text, count } => self.middle_part(text, 0, self.whole(count), to),
            RightPart { text, count } => self.right_part(text, self.whole(count), to),
            MiddlePart { text, first, count } => self.middle_part(text, self.whole(first), self.whole(count), to),
            Piece { text, separator, place } => self.piece(text, separator, self.whole(place), to),
            Replace { text, old, new } => self.replace(text, old, new, to),
            Upper { text } => self.upper(text, to),
            Lower { text } => self.lower(text, to),
            Trim { text } => self.trim(text, to),
            Hex { number } => {
                self.world.write_text(to, |world, out| _ = write!(out, "{:X}", world.state.registers.wholes[number]))
            }
            BinaryDigits { number } => {
                self.world.write_text(to, |world, out| _ = write!(out, "{:b}", world.state.registers.wholes[number]))
            }
            RoundedText { number, places } => self.write_rounded(self.decimal(number), self.whole(places), to),
            TextIf { left, outcomes, right, then, otherwise } => {
                let chosen = self.choose([left, right], outcomes, [then, otherwise])?;
                self.world.write_text(to, |world, out| out.push_str(&world.state.registers.texts[chosen.text()]))
            }

            LevelName {} => {
                let name = &self.level().name;
                self.world.write_text(to, |_, out| out.push_str(name))
            }
            AnimationName { instance } => {
                let name = self.animation(instance).map_or("", |(animation, _)| &animation.name);
                self.world.write_text(to, |_, out| out.push_str(name))
            }
            TextNamed { instance, name } => self.text_named(instance, name, to),
            TextItem { list, place } => self.text_item(self.item(list, place), to),
            TextCell { grid, x, y } => self.text_item(self.cell(grid, x, y), to),
        }
    }

    #[inline(always)]
    fn predicate(&mut self, predicate: &Predicate) -> Result<bool, Limit> {
        use Predicate::*;
        let game = self.game;
        Ok(match *predicate {
            EveryMs { period, clock: _ } => self.has_period_passed(self.whole(period)),
            EveryOnOwnClock { period, memory } => {
                let thousandths = self.whole(period).max(0) as u64 * game.program().rate as u64;
                self.world.state.own_clocks.is_due(memory, thousandths)
            }
            GameHasEnded {} => self.world.has_ended(),
            OnTimerEvent { name } => self.is_timer_event_due(name)?,
            ChannelIsPlaying { channel } => {
                let channel = self.whole(channel);
                self.is_any_effect(|effect| effect.channel.map(i32::from) == Some(channel))?
            }
            SoundIsPlaying { sound } => self.is_any_effect(|effect| effect.sound == sound)?,
            AnySoundIsPlaying {} => !self.world.effects().is_empty(),
            TimerRunsOut { instance, timer, listener } => {
                self.world.finds_run_out(self.instance(instance), timer, listener)
            }
            IsFrozen { instance } => self.world.is_frozen(self.instance(instance)),
            AnimationIsPlaying { instance, name } => self.has_finished(instance, name) == Some(false),
            AnyAnimationHasFinished { instance } => {
                self.animation(instance).is_some_and(|(it, _)| self.has_finished(instance, it.name_id) == Some(true))
            }
            AnimationHasFinished { instance, name } => self.has_finished(instance, name) == Some(true),

            PickAll { subject } => self.pick_all(subject)?,
            PickAtRandom { subject } => self.pick_at_random(subject)?,
            IsA { instance, object } => self.instance(instance).object == object,

            IsOutsideLevel { instance } => self.is_outside_level(self.instance(instance)),
            MouseIsOver { instance } => self.is_under_pointer(self.instance(instance))?,
            BackdropAt { terrain, x, y } => self.world.is_backdrop_at(game, terrain, self.point(x, y))?,
            CollidesWithBackdrop { instance, terrain, memory } => {
                self.collides_with_backdrop(self.instance(instance), terrain, memory)?
            }
            IsNextToBackdrop { instance, terrain } => self.is_next_to_backdrop(self.instance(instance), terrain)?,
            TouchingColour { instance, colour, own } => {
                self.world.touches_colour(game, self.instance(instance), own, colour)?
            }
            RunsInto { instance, terrain, dx, dy, x, y } => {
                let [x, y] = [x, y].map(|part| self.whole(part));
                let going = fastloop_program::Point::new(self.whole(dx), self.whole(dy));
                self.world.runs_into(game, self.instance(instance), (x, y).into(), going, terrain)?
            }
            ColourTouchingBackdrop { instance, own, terrain } => {
                self.world.colour_is_on(game, self.instance(instance), own, terrain)?
            }
        })
    }

    #[inline(never)]
    fn command(&mut self, command: &Command) -> Result<(), Limit> {
        use Command::*;
        match *command {
            Create { object, x, y } => _ = self.create(object, self.point(x, y))?,
            StartValue { value, of, object, made: _ } | StartProperty { value, of, object, made: _ } => {
                self.start_with(object, of, value)?
            }
            Destroy { instance } => self.world.state.instances.destroy(self.world.cursors[instance]),
            BringToFront { instance } => self.world.state.instances.bring_to_front(self.world.cursors[instance]),
            SendToBack { instance } => self.world.state.instances.send_to_back(self.world.cursors[instance]),
            PutBeside { instance, other, x: _, in_front } => {
                let instance = self.instance(instance);
                if let Some(other) = self.world.bound(other).filter(|&other| other != instance) {
                    let rows = self.world.state.instances.put_beside(instance, other, in_front);
                    self.world.meter.charge(rows / 2)?;
                }
            }
            Freeze { instance, frozen } => self.world.set_frozen(self.instance(instance), frozen),
            Attach { instance, owner, x, y } => {
                if let Some(owner) = self.world.bound(owner) {
                    let instance = self.instance(instance);
                    self.world.attach(instance, owner, self.world.position(instance) - self.point(x, y))?;
                }
            }
            AttachToPoint { instance, owner, point, x, y } => {
                if let Some(owner) = self.world.bound(owner) {
                    let (instance, place) = (self.instance(instance), self.point(x, y));
                    self.world.attach(instance, owner, Point::ZERO)?;
                    self.world.set_point_attached_to(instance, Some(point));
                    self.world.set_whole(instance, Column::X, place.x);
                    self.world.set_whole(instance, Column::Y, place.y);
                }
            }
            Detach { instance } => self.world.detach(self.instance(instance)),

            LookAt { instance, x, y } => _ = self.world.look_at(self.instance(instance), self.spot(x, y)),
            MoveForward { instance, pixels } => self.world.move_forward(self.instance(instance), self.decimal(pixels)),
            MoveToward { instance, x, y, pixels } => {
                self.world.move_toward(self.instance(instance), self.spot(x, y), self.decimal(pixels));
            }
            MoveAround { instance, x, y, pixels, cell, askers } => {
                let errand = self.errand(self.point(x, y), cell, askers);
                self.world.move_around(self.game, self.instance(instance), self.decimal(pixels), &errand)?;
            }
            Launch { object, x, y, speed, degrees } => {
                let shot = self.launch(object, self.point(x, y), self.decimal(speed))?;
                self.world.set_decimal(shot, Column::DIRECTION, self.decimal(degrees));
            }
            LaunchToward { object, x, y, speed, aim_x, aim_y } => {
                let shot = self.launch(object, self.point(x, y), self.decimal(speed))?;
                self.world.look_at(shot, self.spot(aim_x, aim_y));
            }

            PlayAnimation { instance, name } => self.play_animation(self.instance(instance), name),
            PlayAnimationNamed { instance, name } => self.play_animation_named(self.instance(instance), name)?,
            ShowFrame { instance, frame } => self.show_cel(instance, self.whole(frame)),

            Paste { instance } => self.world.paste(self.instance(instance))?,
            HidePointer { hidden } => self.world.state.decor.is_pointer_hidden = hidden,
            ClearPasted {} => self.world.state.decor.clear_pasted(),
            SetBackground { colour } => self.world.state.decor.background = Some(self.whole(colour) as u32),

            SetNamed { instance, name, value } => self.change_named(instance, name, value, false)?,
            AddToNamed { instance, name, value } => self.change_named(instance, name, value, true)?,
            ToggleNamed { instance, name } => self.toggle_named(instance, name)?,

            SetItem { list, place, value } => self.set_item(self.item(list, place), value)?,
            AddToItem { list, place, value } => self.add_to_item(self.item(list, place), value)?,
            ToggleItem { list, place } => self.toggle_item(self.item(list, place)),
            SetCell { grid, x, y, value } => self.set_item(self.cell(grid, x, y), value)?,
            AddToCell { grid, x, y, value } => self.add_to_item(self.cell(grid, x, y), value)?,
            ToggleCell { grid, x, y } => self.toggle_item(self.cell(grid, x, y)),
            Append { list, value } => self.insert(Place { list, at: self.world.list(list).len() }, value)?,
            Insert { list, place, value } => {
                if let Ok(at) = usize::try_from(self.whole(place)) {
                    self.insert(Place { list, at }, value)?;
                }
            }
            RemoveItem { list, place } => self.remove_item(self.item(list, place))?,
            ClearList { list } => self.clear_list(list)?,
            SortList { list } => self.sort_list(list)?,
            ShuffleList { list } => self.shuffle_list(list)?,
            FillGrid { grid, value } => self.fill_grid(grid, value)?,

            StopLoop { name } => {
                if let Some(counter) = self.loop_counter(name)? {
                    self.world.state.registers.wholes[counter + 1] = 0;
                }
            }
            SwitchGroup { group, on } => self.world.switch_group(self.game, group, on)?,
            CentreView { x, y } => self.world.centre_view(self.point(x, y)),
            ScrollView { axis, to } => self.world.scroll_view_along(axis, self.whole(to)),
            ZoomView { zoom } => self.world.zoom_view(self.decimal(zoom)),
            OffsetView { axis, to } => {
                self.world.state.scene.view.offset = self.world.whole_view().offset.with(axis, self.whole(to))
            }
            RestartLevel {} => self.world.state.scene.change = Some(Change::Level(self.world.level())),
            GoToLevel { level } => self.world.state.scene.change = Some(Change::Level(level)),
            GoToLevelNamed { name } => self.go_to_level_named(name)?,
            NextLevel {} => self.world.state.scene.change = Some(self.after_this_level()),
            RestartGame {} => self.world.state.scene.change = Some(Change::RestartGame),
            EndGame {} => self.world.state.scene.change = Some(Change::EndGame),
            IgnoreControl { players } => self.world.state.controls.ignore(players),
            RestoreControl { players } => {
                self.world.state.controls.ignored = self.world.ignored_players().without(players)
            }
            Pause { until } => self.world.state.interlude.standstill = Some(Standstill::Paused { until }),
            FireTimerEvent { name, frames, times } => {
                self.fire_timer_event(name, self.whole(frames), self.whole(times))?
            }
            CancelTimerEvent { name } => self.cancel_timer_event(name)?,

            Log { value } => self.world.ask(Output::Log(self.world.register(value).to_string().into()))?,
            PlaySound { sound, volume } => self.play_sound(sound, self.whole(volume))?,
            PlayMusic { sound, looping } => self.play_music(sound, looping)?,
            StopMusic {} => self.stop_music()?,
            StopAllSounds {} => self.stop_all_sounds()?,
            SetMusicVolume { volume } => self.set_music_volume(self.whole(volume))?,
            PlayOnChannel { sound, times, channel } => {
                self.play_on_channel(sound, self.whole(channel), self.whole(times))?
            }
            LoopOnChannel { sound, channel } => self.loop_on_channel(sound, self.whole(channel))?,
            StopChannel { channel } => self.stop_channel(self.whole(channel))?,
            StopSound { sound } => self.stop_sound(sound)?,
            SetChannelVolume { channel, volume } => self.set_channel_volume(self.whole(channel), self.whole(volume))?,
        }
        Ok(())
    }
}
