//! Everything that a view, a panel, a dialog or a key can ask of the editor.

use crate::dialogs::{Dialog, Errand};
use crate::verbs::Verb;
use fastloop_compiler::{EventId, Symbol};
use fastloop_debugger::{Breakpoint, Moment, Place, Watch};
use fastloop_document::gestures::Change;
use fastloop_document::gestures::design::Owner;
use fastloop_document::gestures::missing::Missing;
use fastloop_document::{Conflict, Contents, Origin};
use fastloop_explore::Goal;
use fastloop_program::{ClauseId, Control, LevelId, PhraseId, Point};
use fastloop_syntax::{FileId, Span};
use std::ops::Range;
use std::path::PathBuf;

pub type Commands = Vec<Command>;

pub enum Command {
    /// What a menu, the palette or a key names.
    Do(Verb),
    Ask(Box<Dialog>),
    AskForPath(Errand),
    Dismiss,
    ShowFolder(PathBuf),

    Edit(Change),
    /// A part of a gesture that goes on, such as typing or a drag. Parts with one key are undone together.
    Adjust(Change, &'static str),
    /// The next adjustment is undone by itself.
    EndStep,
    AddAction {
        row: usize,
        object: Option<String>,
    },
    Paste(String),
    Create(Missing),
    /// Asks for its new name.
    Rename(Symbol),
    /// Asks for its new heading.
    Reword(PhraseId),
    Reveal(Span),
    ShowFile(FileId),
    /// In the view that designs it.
    ShowOwner(Owner),
    /// At a clause of the text.
    ToggleBreakpoint(ClauseId),

    /// Copies that folder of the library into the home folder.
    TakeOut(PathBuf),
    OpenTest(PathBuf),
    StopTests,

    File(FileCommand),
    Run(RunCommand),
    Web(crate::web::WebCommand),
}

pub enum FileCommand {
    /// Asks first if there are unsaved changes.
    Leave(Leaving),
    Discard(Leaving),
    /// And then leaves, if all is saved.
    Save(Option<Leaving>),
    /// `agreed` is what the user has seen at the path and given up.
    Errand {
        errand: Errand,
        path: PathBuf,
        agreed: Contents,
    },
    KeepMine(Conflict),
    TakeTheirs(Conflict),
    FollowFolder {
        from: PathBuf,
        to: PathBuf,
    },
    RemakeFolder(PathBuf),
    /// These three are about the draft that is on offer.
    RecoverDraft,
    DiscardDraft,
    KeepDraft,
}

/// Clauses and events are those of the running game, which the text may be ahead of.
pub enum RunCommand {
    Pause,
    StartLevel(LevelId, Option<Point>),
    GoTo(Moment),
    /// Drops the recorded inputs after the present, and runs.
    NewFuture,
    StopWaiting,
    Speed(f64),
    Latch(Control, bool),
    SetControl(Control, Range<u64>, bool),
    UndoInputs,

    Inspect(Inspected),
    /// Inspects the instance with this id, and leaves the panel that is open.
    FollowInstance(i32),
    SetValue(Watch, String),
    ToggleWatch(Watch),
    ToggleBreakpoint(Place),
    ChangeBreakpoint(usize, Breakpoint),
    WhyEvent(EventId),
    GoToLastRun(EventId),
    WhyValue(Watch),
    /// Goes to the step that read a value, and asks where that came from.
    Follow(Moment, Watch),
    Reveal(ClauseId),
    ClearLog,

    MarkSpot(Point),
    /// With no goal, for a way to the marked spot.
    Explore(Option<Goal>),
    /// Asks the quick search's question again, and skips nothing.
    ExploreInFull,
    CancelSearch,
    OpenFoundWay,
    ForgetSearch,
}

#[derive(Clone)]
pub enum Leaving {
    Open(Origin),
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inspected {
    /// By its id.
    Instance(i32),
    Globals,
    Groups,
    /// `self`, the locals and the call stack.
    Step,
    Waiting,
}

impl Command {
    pub fn ask(dialog: impl Into<Dialog>) -> Command {
        Command::Ask(Box::new(dialog.into()))
    }

    pub fn open(origin: Origin) -> Command {
        FileCommand::Leave(Leaving::Open(origin)).into()
    }
}

impl From<FileCommand> for Command {
    fn from(command: FileCommand) -> Command {
        Command::File(command)
    }
}

impl From<RunCommand> for Command {
    fn from(command: RunCommand) -> Command {
        Command::Run(command)
    }
}
