//! What can be wrong with a program, before it runs or while it does.

use std::fmt;
use std::ops::Range;

use runaway_words::messages;

use crate::{BlockId, Name, Span};

messages! {
    pub enum Fault {
        // In the text form
        Unreadable { reason: String } = "fault-unreadable",
        StrangeLetter { letter: String } = "fault-strange-letter",
        UnclosedText = "fault-unclosed-text",
        UnclosedBracket { closer: String } = "fault-unclosed-bracket",
        NumberTooBig = "fault-number-too-big",
        ExpectedSymbol { symbol: String } = "fault-expected-symbol",
        ExpectedValue = "fault-expected-value",
        ExpectedName = "fault-expected-name",
        Unexpected { found: String } = "fault-unexpected",
        ReservedWord { word: String } = "fault-reserved-word",
        SingleEquals = "fault-single-equals",
        DecimalComma { number: String } = "fault-decimal-comma",
        BodyOnSameLine = "fault-body-on-same-line",
        DoesNothing = "fault-does-nothing",
        UnknownBlock { word: Name } = "fault-unknown-block",
        CannotAssign = "fault-cannot-assign",
        MissingBody = "fault-missing-body",
        UnexpectedIndent = "fault-unexpected-indent",
        UnevenIndent = "fault-uneven-indent",
        ArmWithoutIf = "fault-arm-without-if",
        NestedTooDeep { most: usize } = "fault-nested-too-deep",
        TooManyBlocks { most: String } = "fault-too-many-blocks",
        Python { advice: String } = "fault-python",

        // Found by the checks
        TooManyCharacters { most: String } = "fault-too-many-characters",
        EmptySlot = "fault-empty-slot",
        TopLevelOnly { word: String } = "fault-top-level-only",
        NameTaken { name: Name } = "fault-name-taken",
        UnknownModel { name: Name } = "fault-unknown-model",
        BrokenModel { name: Name, reason: String } = "fault-broken-model",
        ModelNotHere { name: Name } = "fault-model-not-here",
        ModelWarning { name: Name, reason: String } = "fault-model-warning",
        UnknownKind { name: Name } = "fault-unknown-kind",
        SettingNotWritten { wanted: String } = "fault-setting-not-written",
        SettingUnused { model: Name, keyword: String } = "fault-setting-unused",
        SecondScene = "fault-second-scene",
        NotInPlace = "fault-not-in-place",
        UnknownPlace { name: Name } = "fault-unknown-place",
        TooManyPlaces { most: usize } = "fault-too-many-places",
        BadSpots = "fault-bad-spots",
        SecondEquipment { first: Name } = "fault-second-equipment",
        NoEquipment { name: Name } = "fault-no-equipment",
        NoSuchFile { file: String } = "fault-no-such-file",
        NotForModel { command: String, model: Name } = "fault-not-for-model",
        UnknownName { name: Name } = "fault-unknown-name",
        UnknownFunction { name: Name } = "fault-unknown-function",
        UnknownCommand { name: Name } = "fault-unknown-command",
        MoveNeedsDot { name: Name, who: String } = "fault-move-needs-dot",
        BrokenMove { name: Name, model: Name, reason: String } = "fault-broken-move",
        UnclearPart { owner: Name, name: Name, ways: String } = "fault-unclear-part",
        CannotSet { name: Name } = "fault-cannot-set",
        UnknownEvent { name: Name } = "fault-unknown-event",
        UnknownPart { owner: Name, name: Name } = "fault-unknown-part",
        NeedsBrackets { name: Name } = "fault-needs-brackets",
        NeedsSubject { name: Name } = "fault-needs-subject",
        NeedsNoSubject { name: Name, subject: String } = "fault-needs-no-subject",
        NoSuchAxis { command: String, part: Name, turns: String } = "fault-no-such-axis",
        OnlyTheBody { command: String, part: Name } = "fault-only-the-body",
        MissingArgument { name: Name, param: String } = "fault-missing-argument",
        TooManyArguments { name: Name, most: usize } = "fault-too-many-arguments",
        NeedsKeyword { name: Name, keyword: String, value: String } = "fault-needs-keyword",
        UnknownKeyword { name: Name, keyword: Name } = "fault-unknown-keyword",
        GivenTwice { keyword: Name } = "fault-given-twice",
        WrongModel { name: Name, wanted: Name, found: Name } = "fault-wrong-model",
        WrongArgument { name: Name, wanted: String, found: String } = "fault-wrong-argument",
        NotAnOption { word: String, choice: Name, options: String } = "fault-not-an-option",
        NothingToWear { model: Name } = "fault-nothing-to-wear",
        WearNeedsKeyword = "fault-wear-needs-keyword",
        NoFace { model: Name } = "fault-no-face",
        NeedsQuotes { name: Name } = "fault-needs-quotes",
        NotARecording { word: String } = "fault-not-a-recording",
        NotAChoice { word: String, wanted: String, choices: String } = "fault-not-a-choice",
        GivesNoValue { name: Name } = "fault-gives-no-value",
        ValueUnused { name: Name } = "fault-value-unused",
        AnyOutOfPlace = "fault-any-out-of-place",
        NotSharedVariable = "fault-not-shared-variable",
        CannotChange { name: Name } = "fault-cannot-change",
        EventNeedsText = "fault-event-needs-text",
        FunctionInEvent { name: Name } = "fault-function-in-event",
        BreakOutsideLoop = "fault-break-outside-loop",
        BreakInBranch = "fault-break-in-branch",
        ReturnOutsideFunction = "fault-return-outside-function",
        ReturnInBranch = "fault-return-in-branch",
        ContinueOutsideLoop = "fault-continue-outside-loop",
        LeavesScript { word: String } = "fault-leaves-script",
        FunctionInDefault { name: Name } = "fault-function-in-default",
        VariableInDefault = "fault-variable-in-default",
        NothingToName = "fault-nothing-to-name",
        AfterRemoval { name: Name } = "fault-after-removal",
        NobodyListens { message: String } = "fault-nobody-listens",
        NoSuchButton { text: String } = "fault-no-such-button",
        SharedByMistake { name: Name } = "fault-shared-by-mistake",
        TextAgainstNumber = "fault-text-against-number",
        WholeRandom = "fault-whole-random",
        IgnoresCopies { name: Name } = "fault-ignores-copies",
        CopiesComeSecond { name: Name } = "fault-copies-come-second",

        // Met while running
        WithNearest { fault: String, right: Name } = "fault-with-fix",
        WrongType { wanted: String, found: String } = "fault-wrong-type",
        Unset { name: Name } = "fault-unset",
        DivideByZero = "fault-divide-by-zero",
        NotFinite = "fault-not-finite",
        NegativeRoot = "fault-negative-root",
        AmountTooBig { most: String } = "fault-amount-too-big",
        OutOfRange { least: String, most: String } = "fault-out-of-range",
        NegativeTime = "fault-negative-time",
        Removed { name: Name } = "fault-removed",
        CarriesItself { rider: Name, carrier: Name } = "fault-carries-itself",
        CarriedTooDeep { most: usize } = "fault-carried-too-deep",
        FacesItself { name: String, other: String } = "fault-faces-itself",
        NotPoints { wanted: String } = "fault-not-points",
        TooFewPoints = "fault-too-few-points",
        TooManyPoints { most: String } = "fault-too-many-points",
        PointOutOfOrder { place: usize } = "fault-point-out-of-order",
        BadMask { most: usize } = "fault-bad-mask",
        IndexOutOfRange { index: String, count: usize, last: usize } = "fault-index-out-of-range",
        IndexNotWhole { index: String } = "fault-index-not-whole",
        EmptyList = "fault-empty-list",
        NothingToTake = "fault-nothing-to-take",
        NotFound { item: String } = "fault-not-found",
        NotWhole { number: String } = "fault-not-whole",
        NotANumber { text: String } = "fault-not-a-number",
        EmptySeparator = "fault-empty-separator",
        ZeroStep = "fault-zero-step",
        MixedSort = "fault-mixed-sort",
        NoOwnValue { owner: String, name: Name } = "fault-no-own-value",
        TooManyValues { most: usize } = "fault-too-many-values",
        BadChoices { most: usize } = "fault-bad-choices",
        TooManyButtons { most: usize } = "fault-too-many-buttons",
        TooManyPens { most: usize } = "fault-too-many-pens",
        DrawingFull { most: String } = "fault-drawing-full",
        TooManyLines { most: usize } = "fault-too-many-lines",
        ChartFull { name: String, most: String } = "fault-chart-full",
        UnsuitableAnswer { answer: String } = "fault-unsuitable-answer",
        Unanswered = "fault-unanswered",
        ListInsideItself = "fault-list-inside-itself",
        CallsTooDeep { name: Name, most: String } = "fault-calls-too-deep",
        TooManyScripts { most: String } = "fault-too-many-scripts",
        TooManyItems { most: String } = "fault-too-many-items",
        MetLimit { part: String, axis: String, degrees: String } = "fault-met-limit",
        NoWay { name: Name, other: String } = "fault-no-way",
        TooBusy = "fault-too-busy",
        TooMuchOutput { megabytes: usize } = "fault-too-much-output",
    }
}

impl Fault {
    /// Whether it will go by itself, so that there is nothing for a student to mend.
    pub fn is_temporary(&self) -> bool {
        matches!(self, Self::ModelNotHere { .. })
    }
}

/// A change of one word that would mend a fault.
#[derive(Clone, Debug, PartialEq)]
pub struct Fix {
    pub wrong: Name,
    pub right: Name,
}

/// A fault, and where it is.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    pub block: BlockId,
    /// Empty when the fault is with the whole line.
    pub span: Span,
    pub fault: Fault,
    pub fix: Option<Fix>,
    /// A warning lets the program run.
    pub is_warning: bool,
}

impl Diagnostic {
    pub fn error(block: BlockId, span: Span, fault: Fault) -> Self {
        Self { block, span, fault, fix: None, is_warning: false }
    }

    pub fn warning(block: BlockId, span: Span, fault: Fault) -> Self {
        Self { is_warning: true, ..Self::error(block, span, fault) }
    }

    /// The line and the letters of it that are at fault. `lines` start with the block's first, and
    /// both count from 0.
    pub fn place<'a>(&self, lines: impl IntoIterator<Item = &'a str>) -> (usize, Range<usize>) {
        let mut first = 0;
        let mut place = (0, 0..0);
        for (down, line) in lines.into_iter().enumerate() {
            if self.span.is_empty() {
                let indent = line.chars().take_while(|letter| letter.is_whitespace()).count();
                return (0, indent..line.trim_end().chars().count());
            }
            place = (down, self.span.start as usize - first..self.span.end as usize - first);
            first += line.chars().count() + 1;
            if first > self.span.start as usize {
                break;
            }
        }
        place
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.fix {
            Some(fix) => {
                Fault::WithNearest { fault: self.fault.to_string(), right: fix.right.clone() }
                    .fmt(f)
            }
            None => self.fault.fmt(f),
        }
    }
}
