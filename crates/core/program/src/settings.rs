//! How things stand before anything runs: the keywords of `add` lines, and the `scene` line.

use runaway_model::Role;

use crate::table::{self, Choice, Op, Param, SETTINGS, SceneryOp};
use crate::{Argument, Binding, BlockId, Expr, ExprKind, Name, limits};

/// The settings of an `add` line, besides its place and its yaw.
#[derive(Clone, Debug, PartialEq)]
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
    pub is_solid: bool,
    pub has_physics: bool,
    /// The copies that it starts with.
    pub copies: Vec<Spot>,
    /// The Scene room selects all of one group together. Empty for none.
    pub group: String,
    /// The Scene room does not let it be dragged.
    pub is_locked: bool,
}

/// Where a copy starts, measured from its original along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spot {
    pub offset: [f64; 3],
    /// Added to the original's.
    pub yaw: f64,
    /// A multiple of the original's.
    pub size: f64,
}

impl Spot {
    /// Each is `[x, z]`, or `[x, y, z]` with perhaps a yaw and then a size after those.
    pub fn read_all(written: &Expr) -> Option<Vec<Self>> {
        let ExprKind::List(spots) = &written.kind else { return None };
        spots.iter().map(Self::read).collect()
    }

    fn read(written: &Expr) -> Option<Self> {
        let ExprKind::List(items) = &written.kind else { return None };
        let numbers: Vec<_> = items.iter().map(Expr::as_number).collect::<Option<_>>()?;
        let spot = match numbers[..] {
            [x, z] => Self { offset: [x, 0.0, z], yaw: 0.0, size: 1.0 },
            [x, y, z] => Self { offset: [x, y, z], yaw: 0.0, size: 1.0 },
            [x, y, z, yaw] => Self { offset: [x, y, z], yaw, size: 1.0 },
            [x, y, z, yaw, size] => Self { offset: [x, y, z], yaw, size },
            _ => return None,
        };
        let is_in_range = numbers.iter().all(|number| number.abs() <= limits::AMOUNT);
        (is_in_range && (0.0..=limits::TIMES).contains(&spot.size)).then_some(spot)
    }

    /// In its shortest form.
    pub fn written(self) -> Expr {
        let Self { offset: [x, y, z], yaw, size } = self;
        let numbers: &[f64] = match (y, yaw, size) {
            (0.0, 0.0, 1.0) => &[x, z],
            (_, 0.0, 1.0) => &[x, y, z],
            (_, _, 1.0) => &[x, y, z, yaw],
            _ => &[x, y, z, yaw, size],
        };
        ExprKind::List(numbers.iter().copied().map(Expr::number).collect()).into()
    }
}

/// A `place` line, read.
#[derive(Clone, Debug)]
pub struct Place {
    pub block: BlockId,
    pub name: Name,
    /// Its own `scene` line, or else the program's.
    pub scene: Scene,
}

/// With its name spelt the same, since a program can print that.
impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        (self.block, self.name.as_str(), &self.scene)
            == (other.block, other.name.as_str(), &other.scene)
    }
}

/// The `scene` line, read. Its words are those of their [`Choice`]s, or the names of pictures.
#[derive(Clone, Debug, PartialEq)]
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
        "yaw" | "pitch" | "group" | "locked" => true,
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

    fn truth(&self, name: &str) -> bool {
        self.read(
            name,
            |_, value| if let ExprKind::Bool(truth) = value.kind { Some(truth) } else { None },
        )
    }

    fn text(&self, name: &str) -> String {
        self.read(name, |_, value| {
            if let ExprKind::Text(text) = &value.kind { Some(text.clone()) } else { None }
        })
    }

    pub fn start(&self) -> Start {
        Start {
            pitch: self.number("pitch"),
            roll: self.number("roll"),
            size: self.number("size"),
            sides: ["width", "height", "depth"].map(|side| self.number(side)),
            colour: table::colour(&self.word("colour", Choice::Colour)),
            opacity: self.number("opacity"),
            is_shown: self.truth("shown"),
            text: self.text("text"),
            brightness: self.number("brightness"),
            zoom: self.number("zoom"),
            is_solid: self.truth("solid") && !self.role.is_equipment(),
            has_physics: self.truth("physics") && !self.role.is_equipment(),
            copies: self.read("copies", |_, value| {
                Spot::read_all(value).filter(|_| !self.role.is_equipment())
            }),
            group: self.text("group"),
            is_locked: self.truth("locked"),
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
