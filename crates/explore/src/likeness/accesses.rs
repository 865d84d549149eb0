//! What each instruction reads and writes. Every one is named, so that a new one must be weighed here.

use super::cells::{BODY, Cell, Cells};
use fastloop_program::built_ins::{Command, DecimalFunction, Operand, Predicate, TextFunction, WholeFunction};
use fastloop_program::{
    BuiltIn, Clock, Code, Column, ColumnIndex, Kernel, KernelKind, Link, ListId, Meeting, Op, Program, Register,
    SubjectId, Type, register,
};

#[derive(Clone, Copy)]
pub(super) struct Access {
    pub cells: Cells,
    pub through: Through,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Through {
    Own,
    Selection(SubjectId),
    /// It is of no instance, or may be of any.
    Anything,
}

#[derive(Default)]
pub(super) struct Accesses {
    pub reads: Vec<Access>,
    pub writes: Vec<Access>,
    /// Its first write leaves nothing of what was there.
    pub replaces: bool,
    /// It changes what is never forgotten, or could keep a frame from ending.
    pub always_matters: bool,
    /// It makes or destroys instances of this, or widens its selection.
    pub unsettles: Option<SubjectId>,
}

pub(super) struct Lister<'a> {
    pub program: &'a Program,
    pub code: &'a Code,
    pub step: usize,
    /// What `self` may be here.
    pub own: Option<SubjectId>,
    pub found: Accesses,
}

impl Lister<'_> {
    pub fn list(mut self, op: Op) -> Accesses {
        self.op(op);
        self.found
    }

    fn resolved(&self, subject: SubjectId) -> SubjectId {
        if subject == self.program.own_subject() {
            self.own.expect("`self` stands where there is one")
        } else {
            subject
        }
    }

    fn of_members(&self, subject: SubjectId, column: Column) -> Access {
        let through = if subject == self.program.own_subject() { Through::Own } else { Through::Selection(subject) };
        Access { cells: Cells::OfMembers(self.resolved(subject), column), through }
    }

    fn read_all(&mut self, cells: Cells) {
        self.found.reads.push(Access { cells, through: Through::Anything });
    }

    fn read_cell(&mut self, cell: Cell) {
        self.read_all(Cells::One(cell));
    }

    fn change_cell(&mut self, cell: Cell) {
        self.read_cell(cell);
        self.found.writes.push(Access { cells: Cells::One(cell), through: Through::Anything });
    }

    fn read<R: Into<Register>>(&mut self, registers: impl IntoIterator<Item = R>) {
        for register in registers {
            self.read_cell(Cell::Register(register.into()));
        }
    }

    fn set(&mut self, to: impl Into<Register>) {
        let cells = Cells::One(Cell::Register(to.into()));
        self.found.writes.insert(0, Access { cells, through: Through::Anything });
        self.found.replaces = true;
    }

    fn work_out<R: Into<Register>>(&mut self, to: impl Into<Register>, from: impl IntoIterator<Item = R>) {
        self.read(from);
        self.set(to);
    }

    fn read_column(&mut self, subject: SubjectId, column: Column) {
        self.found.reads.push(self.of_members(subject, column));
    }

    fn change_column(&mut self, subject: SubjectId, column: Column) {
        self.read_column(subject, column);
        self.found.writes.push(self.of_members(subject, column));
    }

    fn load(&mut self, to: Register, subject: SubjectId, index: ColumnIndex) {
        self.read_column(subject, Column { kind: to.kind, index });
        self.set(to);
    }

    fn store(&mut self, from: Register, subject: SubjectId, index: ColumnIndex) {
        self.read([from]);
        self.found.writes.push(self.of_members(subject, Column { kind: from.kind, index }));
        self.found.replaces = true;
    }

    fn test_on_backdrop(&mut self, subject: SubjectId) {
        self.read_column(subject, BODY);
        self.read_all(Cells::Solids);
    }

    fn remember(&mut self) {
        self.change_cell(Cell::Memory(self.step));
    }

    fn unsettle(&mut self, subject: SubjectId) {
        self.found.unsettles = Some(self.resolved(subject));
    }

    fn op(&mut self, op: Op) {
        use Op::*;
        match op {
            SetWhole { to, .. } => self.set(to),
            SetDecimal { to, .. } => self.set(to),
            SetText { to, .. } => self.set(to),
            CopyWhole { to, from: a }
            | AddConstant { to, a, .. }
            | DivideBy { to, a, .. }
            | ModuloBy { to, a, .. }
            | WholeUnary { to, a, .. } => self.work_out(to, [a]),
            Add { to, a, b, .. } | Whole { to, a, b, .. } => self.work_out(to, [a, b]),
            CopyDecimal { to, from: a } | DecimalUnary { to, a, .. } => self.work_out(to, [a]),
            Decimal { to, a, b, .. } => self.work_out(to, [a, b]),
            ToDecimal { to, from } => self.work_out(to, [from]),
            Truncate { to, from } => self.work_out(to, [from]),
            CopyText { to, from } => self.work_out(to, [from]),
            Join { to, a, b } => self.work_out(to, [a, b]),

            LoadWhole { to, subject, column } => self.load(to.into(), subject, column),
            LoadDecimal { to, subject, column } => self.load(to.into(), subject, column),
            LoadText { to, subject, column } => self.load(to.into(), subject, column),
            LoadEdge { to, subject, .. } => self.load(to.into(), subject, BODY.index),
            StoreWhole { from, subject, column } => self.store(from.into(), subject, column),
            StoreDecimal { from, subject, column } => self.store(from.into(), subject, column),
            StoreText { from, subject, column } => self.store(from.into(), subject, column),

            UnlessWithin { a, .. } => self.read([a]),
            UnlessWhole { a, b, .. } => self.read([a, b]),
            UnlessDecimal { a, b, .. } => self.read([a, b]),
            UnlessText { a, b, .. } => self.read([a, b]),
            UnlessTextIs { a, .. } => self.read([a]),
            UnlessColumnIs { subject, column, .. } => {
                self.read_column(subject, Column { kind: Type::Text, index: column })
            }
            UnlessColumnWithin { subject, column, .. } => {
                self.read_column(subject, Column { kind: Type::Whole, index: column })
            }
            UnlessOnBackdrop { subject, offset, .. } => {
                self.read([offset.x, offset.y]);
                self.test_on_backdrop(subject);
            }
            UnlessNew { .. } => self.remember(),
            BuiltIn { call, to } => self.built_in(self.code.built_ins[call], to),
            RunKernel { kernel, .. } => self.kernel(&self.code.kernels[kernel]),
            Call { arguments, .. } | CallPhrase { arguments, .. } => {
                self.read(self.code.argument_lists[arguments].iter().copied())
            }

            StartLoop { passes, .. } | BeginRepeat { passes } | Wait { frames: passes, .. } => {
                self.read([passes]);
                self.found.always_matters = true;
            }
            StartLoopNamed { name, passes, .. } => {
                self.read([Register::from(name), passes.into()]);
                self.found.always_matters = true;
            }
            // `stop` writes the register after the index.
            NextPass { index, .. } | NextTurn { index, .. } => {
                self.read([index + 1]);
                self.found.always_matters = true;
            }
            StartLoopOver { .. } | BeginForEach { .. } | NextWait => self.found.always_matters = true,

            // The instructions that follow a `Bind` are those of its kernel.
            Bind { .. } | BindFirst { .. } | Pin { .. } | BeginCreating { .. } | SelectCreated { .. } => {}
            Enter | Undo | Leave | KeepBlock { .. } | Unite { .. } | UnlessControl { .. } | UnlessActive { .. } => {}
            Jump { .. } | Charge { .. } | ClearRan { .. } | SetRan { .. } | JumpIfRan { .. } | Break { .. } => {}
            SkipIfInactive { .. } | SkipUnlessFirstFrame { .. } | SkipUnlessPressed { .. } | EndRepeat | Halt => {}
            Return { .. } | ReturnEarly { .. } | UnlessResultWanted { .. } | SkipIfSelfGone { .. } | Hold => {}
            BeginTurns { .. } | NextSelf { .. } | EndTurn { .. } | BeginUse { .. } | NextUse { .. } => {}
            EndUse { .. } | Before { .. } | Bound | After { .. } | Ran { .. } => {}
        }
    }

    /// A kernel with no copy in line counts as one instruction.
    fn kernel(&mut self, kernel: &Kernel) {
        for &op in &kernel.body {
            self.op(op);
        }
        match kernel.kind {
            KernelKind::Act | KernelKind::Filter | KernelKind::Combine => {}
            KernelKind::Link { link: Link::Attached, .. } => {}
            KernelKind::Link { other, link: Link::Neighbour, .. } => {
                self.read_column(kernel.subjects[0], BODY);
                self.read_column(other, BODY);
            }
            KernelKind::PickLowest { key } => self.read([key]),
            KernelKind::Meet { other, offset, meeting } => {
                self.read([offset.x, offset.y]);
                self.read_column(kernel.subjects[0], BODY);
                self.read_column(other, BODY);
                if let Meeting::Collide { .. } = meeting {
                    self.remember();
                }
            }
            KernelKind::Link { link: Link::Sight { within, .. }, .. } => {
                self.read(within);
                self.read_all(Cells::Bodies);
            }
        }
        let lasting = self.code.lasting_registers;
        let outlasts = |access: &Access| match access.cells {
            Cells::One(Cell::Register(register)) => register.index < lasting[register.kind],
            _ => true,
        };
        self.found.reads.retain(outlasts);
        self.found.writes.retain(outlasts);
        self.found.replaces = false;
    }

    fn built_in(&mut self, built_in: BuiltIn, to: Register) {
        for operand in built_in.operands() {
            match operand {
                Operand::Whole(register) => self.read([register]),
                Operand::Decimal(register) => self.read([register]),
                Operand::Text(register) => self.read([register]),
                Operand::Any(register) => self.read([register]),
                Operand::Memory(_) => self.remember(),
                Operand::Sound(_) | Operand::Timer(_) | Operand::Fixed => {}
                Operand::Instance(_) | Operand::Selection(_) => {}
            }
        }
        let senses = built_in.senses();
        if senses.clock != Clock::Unread || senses.backdrop_colours {
            self.read([register::FRAME]);
        }
        if senses.randomness {
            self.change_cell(Cell::Dice);
        }
        if senses.view || senses.pointer {
            self.read_cell(Cell::View);
        }
        if senses.sounds {
            self.read_cell(Cell::Effects);
        }
        match built_in {
            BuiltIn::Whole(function) => self.whole_function(function),
            BuiltIn::Decimal(function) => self.decimal_function(function),
            BuiltIn::Text(function) => self.text_function(function),
            BuiltIn::Test(predicate) => self.predicate(predicate),
            BuiltIn::Action(command) => return self.command(command),
        }
        self.set(to);
    }

    fn read_list(&mut self, list: ListId) {
        self.read_cell(Cell::List(list));
    }

    /// Each declared value of each member, as any may be the one that is named.
    fn named_values(&self, subject: SubjectId) -> Vec<Access> {
        let mut accesses = Vec::new();
        for &object in &self.program.subjects[self.resolved(subject)].members {
            for &(_, column) in &self.program.objects[object].values {
                accesses.push(Access { cells: Cells::OfMembers(object.into(), column), through: Through::Anything });
            }
        }
        accesses
    }

    fn read_named(&mut self, subject: SubjectId) {
        self.found.reads.extend(self.named_values(subject));
    }

    fn whole_function(&mut self, function: WholeFunction) {
        use WholeFunction::*;
        match function {
            Round { .. } | Floor { .. } | Ceil { .. } | Random { .. } | RandomRange { .. } | WholeIf { .. } => {}
            WholeApproach { .. } | Length { .. } | Find { .. } | Milliseconds {} | LoopIndex { .. } => {}
            LevelWidth {} | LevelHeight {} | ViewX {} | ViewY {} | ViewOffset { .. } | MouseX {} | MouseY {} => {}
            Count { .. } | SelectedCount { .. } => {}
            BitAnd { .. } | BitOr { .. } | BitXor { .. } | FindNext { .. } | FindLast { .. } | ChannelVolume { .. } => {
            }
            MusicVolume {} => self.read_cell(Cell::MusicVolume),
            AnimationFrame { instance } => self.read_column(instance, Column::ANIMATION),
            PointAlong { instance, .. } => {
                for column in [BODY, Column::X_FLIP, Column::Y_FLIP, Column::ANIMATION] {
                    self.read_column(instance, column);
                }
            }
            WholeProperty { instance, column } => self.read_column(instance, column),
            WholeItem { list, .. } | WholeCell { grid: list, .. } | ItemCount { list } | ItemIndex { list, .. } => {
                self.read_list(list)
            }
        }
    }

    fn decimal_function(&mut self, function: DecimalFunction) {
        use DecimalFunction::*;
        match function {
            Sqrt { .. } | Sin { .. } | Cos { .. } | Tan { .. } | Atan2 { .. } | Distance { .. } | Val { .. } => {}
            Asin { .. } | Acos { .. } | AngleDifference { .. } | Lerp { .. } | Ease { .. } | ViewZoom {} => {}
            DecimalApproach { .. } | DecimalIf { .. } | Exp { .. } | Ln { .. } | Log10 { .. } => {}
            ValueNamed { instance, .. } => self.read_named(instance),
            RayLength { .. } | GroundAngle { .. } | PathLength { .. } | PathDirection { .. } => {
                self.read_all(Cells::Bodies)
            }
            DecimalProperty { instance, column } => self.read_column(instance, column),
            DecimalItem { list, .. } | DecimalCell { grid: list, .. } => self.read_list(list),
        }
    }

    fn text_function(&mut self, function: TextFunction) {
        use TextFunction::*;
        match function {
            Str { .. } | Pad { .. } | LeftPart { .. } | RightPart { .. } | MiddlePart { .. } | Piece { .. } => {}
            Replace { .. } | Upper { .. } | Lower { .. } | TextIf { .. } | LevelName {} => {}
            Trim { .. } | Hex { .. } | BinaryDigits { .. } | RoundedText { .. } => {}
            TextNamed { instance, .. } => self.read_named(instance),
            AnimationName { instance } => self.read_column(instance, Column::ANIMATION),
            TextItem { list, .. } | TextCell { grid: list, .. } => self.read_list(list),
        }
    }

    fn predicate(&mut self, predicate: Predicate) {
        use Predicate::*;
        match predicate {
            EveryMs { .. } | GameHasEnded {} | IsFrozen { .. } | IsA { .. } | PickAtRandom { .. } => {}
            OnTimerEvent { .. } | ChannelIsPlaying { .. } | SoundIsPlaying { .. } | AnySoundIsPlaying {} => {}
            EveryOnOwnClock { .. } => {}
            PickAll { subject } => self.unsettle(subject),
            TimerRunsOut { instance, timer, .. } => self.change_column(instance, timer),
            AnimationIsPlaying { instance, .. }
            | AnimationHasFinished { instance, .. }
            | AnyAnimationHasFinished { instance } => self.read_column(instance, Column::ANIMATION),
            IsOutsideLevel { instance } | MouseIsOver { instance } => self.read_column(instance, BODY),
            BackdropAt { .. } => self.read_all(Cells::Solids),
            RunsInto { instance, .. } | CollidesWithBackdrop { instance, .. } | IsNextToBackdrop { instance, .. } => {
                self.test_on_backdrop(instance)
            }
            TouchingColour { .. } | ColourTouchingBackdrop { .. } => self.read_all(Cells::Pictures),
        }
    }

    fn command(&mut self, command: Command) {
        use Command::*;
        match command {
            Create { object, .. } | Launch { object, .. } | LaunchToward { object, .. } => {
                self.unsettle(object.into());
                self.found.always_matters = true;
            }
            Destroy { instance } => {
                self.unsettle(instance);
                self.found.always_matters = true;
            }
            StartValue { of, object, .. } | StartProperty { of, object, .. } => self
                .found
                .writes
                .push(Access { cells: Cells::OfMembers(object.into(), of), through: Through::Anything }),
            // From then on, an instance may be wherever another is.
            Attach { .. } | Detach { .. } => {
                self.read_all(Cells::Bodies);
                self.found.always_matters = true;
            }
            AttachToPoint { instance, .. } => {
                self.read_all(Cells::Pictures);
                self.change_column(instance, BODY);
                self.found.always_matters = true;
            }

            LookAt { instance, .. } | MoveForward { instance, .. } | MoveToward { instance, .. } => {
                self.change_column(instance, BODY)
            }
            MoveAround { instance, .. } => {
                self.read_all(Cells::Bodies);
                self.change_column(instance, BODY);
            }
            PlayAnimation { instance, .. } | PlayAnimationNamed { instance, .. } | ShowFrame { instance, .. } => {
                self.change_column(instance, Column::ANIMATION)
            }

            SetItem { list, .. } | AddToItem { list, .. } | ToggleItem { list, .. } | Append { list, .. } => {
                self.change_cell(Cell::List(list))
            }
            Insert { list, .. } | RemoveItem { list, .. } | ClearList { list } | SortList { list } => {
                self.change_cell(Cell::List(list))
            }
            ShuffleList { list } => self.change_cell(Cell::List(list)),
            SetCell { grid, .. } | AddToCell { grid, .. } | ToggleCell { grid, .. } | FillGrid { grid, .. } => {
                self.change_cell(Cell::List(grid))
            }
            CentreView { .. } | ScrollView { .. } | ZoomView { .. } | OffsetView { .. } => self.change_cell(Cell::View),
            SetMusicVolume { .. } => self.change_cell(Cell::MusicVolume),
            PlaySound { .. } | StopSound { .. } | StopAllSounds {} => self.change_cell(Cell::Effects),
            PlayOnChannel { .. } | LoopOnChannel { .. } | StopChannel { .. } | SetChannelVolume { .. } => {
                self.change_cell(Cell::Effects)
            }
            SetNamed { instance, .. } | AddToNamed { instance, .. } | ToggleNamed { instance, .. } => {
                self.read_named(instance);
                self.found.writes.extend(self.named_values(instance));
            }
            Pause { .. } | FireTimerEvent { .. } | CancelTimerEvent { .. } => self.found.always_matters = true,

            Freeze { .. } | StopLoop { .. } | SwitchGroup { .. } | IgnoreControl { .. } | RestoreControl { .. } => {
                self.found.always_matters = true
            }
            RestartLevel {} | RestartGame {} | GoToLevel { .. } | GoToLevelNamed { .. } | NextLevel {} | EndGame {} => {
                self.found.always_matters = true
            }

            // No code can read what these do.
            BringToFront { .. } | SendToBack { .. } | PutBeside { .. } | HidePointer { .. } | Log { .. } => {}
            PlayMusic { .. } | StopMusic {} | Paste { .. } | ClearPasted {} | SetBackground { .. } => {}
        }
    }
}
