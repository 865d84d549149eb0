//! The kinds of error and warning, for programs to tell apart. Messages are for people alone.

macro_rules! codes {
    ($($code:ident = $name:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum DiagnosticCode {
            $($code,)*
        }

        impl DiagnosticCode {
            pub const ALL: &[DiagnosticCode] = &[$(DiagnosticCode::$code,)*];

            /// Users' scripts read these names, so one is never changed or given another meaning.
            pub fn name(self) -> &'static str {
                match self {
                    $(DiagnosticCode::$code => $name,)*
                }
            }
        }
    };
}

codes! {
    // Reading a line.
    UnknownLine = "unknown-line",
    MalformedDeclaration = "malformed-declaration",
    MalformedExpression = "malformed-expression",
    Unclosed = "unclosed",
    UnopenedBracket = "unopened-bracket",
    DecimalComma = "decimal-comma",
    NeedsBackticks = "needs-backticks",
    NotAName = "not-a-name",
    NumberTooLarge = "number-too-large",
    UnknownPhrase = "unknown-phrase",
    MissingPhrase = "missing-phrase",

    // Names.
    UnknownName = "unknown-name",
    UnknownValue = "unknown-value",
    UnknownFunction = "unknown-function",
    UnknownAnimation = "unknown-animation",
    UnknownControl = "unknown-control",
    DeclaredTwice = "declared-twice",
    ReservedName = "reserved-name",
    MissingOwner = "missing-owner",
    WrongKind = "wrong-kind",
    NotAMember = "not-a-member",
    Ring = "ring",

    // Values.
    TypeMismatch = "type-mismatch",
    WrongArgumentCount = "wrong-argument-count",
    NotSettable = "not-settable",
    NotALiteral = "not-a-literal",
    OutOfRange = "out-of-range",

    // The shape of a sheet.
    MisplacedLine = "misplaced-line",
    UnendedBlock = "unended-block",
    UnmatchedEnd = "unmatched-end",
    WrongDepth = "wrong-depth",
    ActionWithoutCondition = "action-without-condition",
    MisplacedTrigger = "misplaced-trigger",
    MisplacedElse = "misplaced-else",
    MisplacedSelf = "misplaced-self",
    MisplacedReturn = "misplaced-return",
    AfterWait = "after-wait",
    OutOfReach = "out-of-reach",
    MalformedHeading = "malformed-heading",
    MalformedBody = "malformed-body",
    AmbiguousPhrase = "ambiguous-phrase",
    HidesBuiltIn = "hides-built-in",
    MisplacedOr = "misplaced-or",
    InvalidWhile = "invalid-while",
    InvalidNegation = "invalid-negation",
    IncludeCycle = "include-cycle",

    // Looks and levels.
    ConflictingLook = "conflicting-look",
    MissingSize = "missing-size",
    WrongSize = "wrong-size",
    MissingInk = "missing-ink",
    InvalidFrames = "invalid-frames",
    MissingGrid = "missing-grid",
    MissingKey = "missing-key",
    InvalidKey = "invalid-key",

    // Files.
    UnreadableFile = "unreadable-file",
    NotText = "not-text",
    InvalidPicture = "invalid-picture",
    InvalidSound = "invalid-sound",
    InvalidFont = "invalid-font",
    InvalidMap = "invalid-map",
    UnusedPartOfFile = "unused-part-of-file",

    // Limits, as a game is compiled and as it runs.
    PastLimit = "past-limit",
    RunPastLimit = "run-past-limit",

    // Replays and watches.
    MalformedReplay = "malformed-replay",
    MissingGame = "missing-game",
    NoSuchInstance = "no-such-instance",
    NotInProbe = "not-in-probe",
    CheckFailed = "check-failed",

    // Likely mistakes.
    PartedConditions = "parted-conditions",
    OutsideRepeat = "outside-repeat",
    LostFraction = "lost-fraction",
    WholeDivision = "whole-division",
    UnmatchedRoutine = "unmatched-routine",
    NeverStopped = "never-stopped",
    NeverRead = "never-read",
    NeverActivated = "never-activated",
    NeverRuns = "never-runs",
    TestsDestroyed = "tests-destroyed",
    DestroysOnlyNew = "destroys-only-new",
    EmptiedByOr = "emptied-by-or",
    SharedLoopCount = "shared-loop-count",
    SizeNotFromMap = "size-not-from-map",
    NegatedOverlap = "negated-overlap",
    StopsShort = "stops-short",
    NothingChased = "nothing-chased",
    CalledOnce = "called-once",
    WholeFamily = "whole-family",
    OnceForAll = "once-for-all",
    PairedByOrder = "paired-by-order",
    NeverThatText = "never-that-text",
    SharedByAll = "shared-by-all",
    NameForSelf = "name-for-self",
    NothingReturned = "nothing-returned",
    MissingLetters = "missing-letters",

    // Importing.
    ImportGuessed = "import-guessed",
    ImportLeftOut = "import-left-out",
    ImportLookalike = "import-lookalike",

    // Renaming.
    RenameRefused = "rename-refused",
    RenameIncomplete = "rename-incomplete",

    // Commands.
    WouldOverwrite = "would-overwrite",
    UnwritableFile = "unwritable-file",
    WrongKindOfFile = "wrong-kind-of-file",
    NothingFound = "nothing-found",
    GameHasErrors = "game-has-errors",
    NoReplay = "no-replay",
    NoWindow = "no-window",
    MissingPlayer = "missing-player",
    PlayerNotBuilt = "player-not-built",
    ServerStopped = "server-stopped",
}

impl std::fmt::Display for DiagnosticCode {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(self.name())
    }
}

#[cfg(test)]
mod tests {
    use super::DiagnosticCode;
    use std::collections::BTreeSet;

    #[test]
    fn each_code_has_a_kebab_case_name_of_its_own() {
        let mut seen = BTreeSet::new();
        for code in DiagnosticCode::ALL {
            let is_word = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
            assert!(code.name().split('-').all(is_word), "{code}");
            assert!(seen.insert(code.name()), "{code}");
        }
    }
}
