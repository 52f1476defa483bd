//! The slots that take one of a few words.

use runaway_model::Folder;

use crate::{Expr, ExprKind, Name};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Direction,
    Ease,
    /// Also any other one letter, such as `"è"`.
    Key,
    /// Also text such as `"#ff8800"`.
    Colour,
    /// Also the name of a picture that the project carries, and the same for the ground.
    Sky,
    Ground,
    Weather,
    Burst,
    /// Also the name of a recording that the project carries.
    Sound,
    Instrument,
    Drum,
    Mood,
    Feeling,
    Voice,
    /// Only the name of a recording.
    Recording,
    /// What a curve drives.
    Channel,
    CurveKind,
    /// Where a camera tracks a character from.
    Viewpoint,
}

/// A file that a project may carry besides its models.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Picture,
    Recording,
}

impl Medium {
    pub fn of(file: &str) -> Option<Self> {
        let ends_in = |endings: &[&str]| endings.iter().any(|ending| Folder::ends_in(file, ending));
        if ends_in(&["png", "jpg", "jpeg", "webp", "gif"]) {
            Some(Self::Picture)
        } else if ends_in(&["wav", "mp3", "ogg", "oga", "opus", "m4a", "aac", "flac"]) {
            Some(Self::Recording)
        } else {
            None
        }
    }
}

/// The first words of [`Choice::Colour`]. Its last, `original`, takes the paint off.
const COLOURS: [u32; 12] = [
    0xE5_3935, 0xFB_8C00, 0xFD_D835, 0x43_A047, 0x1E_88E5, 0x8E_24AA, 0xF4_8FB1, 0x79_5548,
    0xD4_AF37, 0xFF_FFFF, 0x9E_9E9E, 0x21_2121,
];

/// The red, green and blue of a colour's word, `#rgb` or `#rrggbb`.
pub fn colour(text: &str) -> Option<[u8; 3]> {
    let digits = text
        .strip_prefix('#')
        .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
    let number = match digits {
        Some(short) if short.len() == 3 => {
            u32::from_str_radix(&short.chars().flat_map(|digit| [digit; 2]).collect::<String>(), 16)
                .ok()
        }
        Some(long) if long.len() == 6 => u32::from_str_radix(long, 16).ok(),
        _ => COLOURS.get(Choice::Colour.position(text)?).copied(),
    };
    number.map(u32::to_be_bytes).map(|[_, red, green, blue]| [red, green, blue])
}

/// The lower case of `text`, if it is one letter of any alphabet.
pub fn key_letter(text: &str) -> Option<char> {
    text.parse::<char>().ok().filter(|letter| letter.is_alphabetic())?.to_lowercase().next()
}

impl Choice {
    #[inline]
    pub fn words(self) -> &'static [&'static str] {
        match self {
            Self::Direction => &["forward", "backward", "left", "right", "up", "down", "ahead"],
            Self::Ease => {
                &["gentle", "linear", "ease_in", "ease_out", "anticipate", "overshoot", "bounce"]
            }
            Self::Key => &[
                "space", "enter", "left", "right", "up", "down", "a", "b", "c", "d", "e", "f", "g",
                "h", "i", "j", "k", "l", "m", "n", "o", "p", "q", "r", "s", "t", "u", "v", "w",
                "x", "y", "z", "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
            ],
            Self::Colour => &[
                "red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "gold",
                "white", "grey", "black", "original",
            ],
            Self::Sky => &["meadow", "desert", "snow", "night", "space", "sunset", "underwater"],
            Self::Ground => &[
                "meadow", "desert", "snow", "night", "space", "floor", "paving", "beach", "sea",
                "seabed", "none",
            ],
            Self::Weather => &["clear", "rain", "snow", "storm"],
            Self::Burst => &["sparkles", "confetti", "smoke", "fire", "splash", "hearts"],
            Self::Sound => &[
                "pop", "ding", "boing", "whoosh", "thud", "click", "coin", "buzz", "whistle",
                "fanfare", "cheer", "creak", "thunder", "rain",
            ],
            Self::Instrument => &["piano", "flute", "bell", "guitar", "beep"],
            Self::Drum => &[
                "kick",
                "snare",
                "hi_hat",
                "open_hat",
                "clap",
                "tom",
                "cymbal",
                "cowbell",
                "woodblock",
                "shaker",
            ],
            Self::Mood => {
                &["happy", "calm", "sad", "spooky", "action", "mystery", "party", "heroic"]
            }
            Self::Feeling => &[
                "happy",
                "sad",
                "angry",
                "scared",
                "surprised",
                "laughing",
                "sleepy",
                "thinking",
                "calm",
            ],
            Self::Voice => &["own", "squeaky", "high", "low", "deep", "robot", "silent"],
            Self::Recording => &[],
            Self::Channel => &[
                "yaw", "pitch", "roll", "x", "y", "z", "colour", "opacity", "size", "left", "up",
                "forward", "turn",
            ],
            Self::Viewpoint => &["behind", "above", "side", "eyes"],
            Self::CurveKind => {
                &["natural", "catmull_rom", "linear", "bezier", "b_spline", "subdivision"]
            }
        }
    }

    /// The files that may be named in place of a word.
    pub fn medium(self) -> Option<Medium> {
        match self {
            Self::Sky | Self::Ground => Some(Medium::Picture),
            Self::Sound | Self::Recording => Some(Medium::Recording),
            _ => None,
        }
    }

    /// Whether a word gives way to a variable of that name, as those do that came after the
    /// first release. A burst's do not, since `hearts` is what a game calls its lives.
    pub(crate) fn gives_way(self, word: &Name) -> bool {
        /// How many skies and grounds the first release had.
        const FIRST_SCENERY: usize = 6;
        let is_late = || self.position(word.key()).is_some_and(|place| place >= FIRST_SCENERY);
        matches!(self, Self::Drum | Self::Mood | Self::Feeling | Self::Voice)
            || matches!(self, Self::Sky | Self::Ground) && is_late()
            || super::respelt(word.key()).is_some()
            || word.key() == "ahead"
    }

    /// Whether `text` may stand here though it is none of the words.
    pub fn admits(self, text: &str) -> bool {
        if self == Self::Colour {
            colour(text).is_some()
        } else if self == Self::Key {
            key_letter(text).is_some()
        } else {
            self.medium().is_some() && self.medium() == Medium::of(text)
        }
    }

    /// Where `word` stands in [`Self::words`], in any letter case.
    #[inline]
    pub fn position(self, word: &str) -> Option<usize> {
        let word = super::respelt(word).unwrap_or(word);
        self.words().iter().position(|known| known.eq_ignore_ascii_case(word))
    }

    /// Which word `expr` is, if it is one as it stands. Keys are always in quotes; other words need
    /// not be.
    pub fn spelt_by(self, expr: &Expr) -> Option<usize> {
        match &expr.kind {
            ExprKind::Text(text) => self.position(text),
            ExprKind::Name(name) if self != Self::Key => self.position(name.as_str()),
            _ => None,
        }
    }

    /// The word or the text that `expr` is, if it needs no working out and may stand here.
    pub fn written(self, expr: &Expr) -> Option<&str> {
        match (self.spelt_by(expr), &expr.kind) {
            (Some(word), _) => Some(self.words()[word]),
            (None, ExprKind::Text(text)) if self.admits(text) => Some(text),
            _ => None,
        }
    }

    /// How a program writes `word`.
    pub fn spell(self, word: &str) -> Expr {
        if self == Self::Key || self.position(word).is_none() {
            Expr::text(word)
        } else {
            Expr::name(word)
        }
    }
}
