//! How things stand before anything runs: the keywords of `add` lines, and the `scene` line.

use runaway_model::Role;

use crate::table::{self, Choice, Op, Param, SETTINGS, SceneryOp};
use crate::{Argument, Binding, BlockId, Expr, ExprKind};

/// The settings of an `add` line, besides its place and its yaw.
#[derive(Clone, Debug)]
pub struct Start {
    pub pitch: f64,
    pub roll: f64,
    pub size: f64,
    /// How many times as wide, as high and as deep as its model it is.
    pub sides: [f64; 3],
    pub colour: Option<[u8; 3]>,
    pub opacity: f64,
    pub is_shown: bool,
    pub text: String,
    pub brightness: f64,
    pub zoom: f64,
}

/// The `scene` line, read. Its words are those of their [`Choice`]s, or the names of pictures.
#[derive(Clone, Debug)]
pub struct Scene {
    /// `None` if the program has no such line.
    pub block: Option<BlockId>,
    pub sky: String,
    pub ground: String,
    pub weather: String,
    pub fog: f64,
}

/// What a keyword is when it is left out. A camera starts where it can see the middle of the stage.
pub fn usual_setting(param: &Param<'_>, role: Role) -> Expr {
    match (role, param.name) {
        (Role::Camera | Role::View, "y") => Expr::number(1.5),
        (Role::Camera | Role::View, "z") => Expr::number(6.0),
        (Role::Camera | Role::View, "yaw") => Expr::number(180.0),
        (Role::Camera | Role::View, "pitch") => Expr::number(5.0),
        (Role::Sun, "yaw") => Expr::number(-135.0),
        (Role::Sun, "pitch") => Expr::number(53.0),
        _ => param.preset_value(),
    }
}

/// Whether a model of this role has any use for the keyword of an `add` line.
pub fn takes_setting(role: Role, keyword: &str) -> bool {
    match keyword {
        "yaw" | "pitch" => true,
        "x" | "y" | "z" | "roll" => role != Role::Sun,
        "colour" => !matches!(role, Role::Camera | Role::View),
        "text" => role == Role::Sign,
        "brightness" => matches!(role, Role::Sun | Role::Lamp),
        "zoom" => matches!(role, Role::Camera | Role::View),
        _ => !role.is_equipment(),
    }
}

/// The keywords of one line. A value that cannot be used reads as if it were left out; the checks
/// report it.
pub(crate) struct Keywords<'a> {
    given: Vec<(Param<'static>, Option<&'a Expr>)>,
    role: Role,
}

impl<'a> Keywords<'a> {
    fn new(params: &[Param<'static>], arguments: &'a [Argument], role: Role) -> Self {
        Self { given: Binding::new(params.to_vec(), arguments).values(arguments).collect(), role }
    }

    pub fn of_character(settings: &'a [Argument], role: Role) -> Self {
        Self::new(SETTINGS, settings, role)
    }

    fn read<T: Default>(&self, name: &str, read: impl Fn(&Param<'_>, &Expr) -> Option<T>) -> T {
        let Some((param, given)) = self.given.iter().find(|(param, _)| param.name == name) else {
            return T::default();
        };
        given
            .and_then(|given| read(param, given))
            .or_else(|| read(param, &usual_setting(param, self.role)))
            .unwrap_or_default()
    }

    pub fn number(&self, name: &str) -> f64 {
        self.read(name, |param, value| {
            value.as_number().filter(|&number| param.takes.check_amount(number).is_ok())
        })
    }

    fn word(&self, name: &str, choice: Choice) -> String {
        self.read(name, |_, value| choice.written(value).map(str::to_owned))
    }

    pub fn start(&self) -> Start {
        Start {
            pitch: self.number("pitch"),
            roll: self.number("roll"),
            size: self.number("size"),
            sides: ["width", "height", "depth"].map(|side| self.number(side)),
            colour: table::colour(&self.word("colour", Choice::Colour)),
            opacity: self.number("opacity"),
            is_shown: self.read("shown", |_, value| Some(value.kind != ExprKind::Bool(false))),
            text: self.read("text", |_, value| {
                if let ExprKind::Text(text) = &value.kind { Some(text.clone()) } else { None }
            }),
            brightness: self.number("brightness"),
            zoom: self.number("zoom"),
        }
    }
}

impl Scene {
    pub(crate) fn new(block: Option<BlockId>, arguments: &[Argument]) -> Self {
        let keywords = Keywords::new(
            table::row(Op::Scenery(SceneryOp::Scene)).params,
            arguments,
            Role::Figure,
        );
        Self {
            block,
            sky: keywords.word("sky", Choice::Sky),
            ground: keywords.word("ground", Choice::Ground),
            weather: keywords.word("weather", Choice::Weather),
            fog: keywords.number("fog"),
        }
    }
}

impl Default for Scene {
    fn default() -> Self {
        Self::new(None, &[])
    }
}

impl Default for Start {
    fn default() -> Self {
        Keywords::of_character(&[], Role::Figure).start()
    }
}
