//! Ways to name something on the page, or a point of it, without yet looking for it.

use egui::accesskit::Role;
use egui::{Pos2, Vec2, vec2};
use wildmatch::WildMatch;

/// In a pattern, `*` stands for any text and `?` for any one letter.
pub fn is_like(text: &str, pattern: &str) -> bool {
    WildMatch::new(pattern).matches(text)
}

#[derive(Clone, Debug)]
pub struct Query {
    /// Empty for any role.
    pub roles: &'static [Role],
    pub pattern: String,
    pub region: Option<&'static str>,
    /// Its region is a list, which may have to be scrolled to bring it into view.
    pub scrolls: bool,
}

pub fn with_role(roles: &'static [Role], pattern: &str) -> Query {
    Query { roles, pattern: pattern.to_owned(), region: None, scrolls: false }
}

/// Anything at all that reads like the pattern.
pub fn words(pattern: &str) -> Query {
    with_role(&[], pattern)
}

pub fn button(pattern: &str) -> Query {
    with_role(&[Role::Button, Role::ComboBox], pattern)
}

pub fn menu_item(pattern: &str) -> Query {
    with_role(&[Role::MenuItem, Role::MenuItemRadio, Role::ListBoxOption], pattern)
}

pub fn field(pattern: &str) -> Query {
    with_role(&[Role::TextInput, Role::MultilineTextInput, Role::SpinButton], pattern)
}

pub fn slider(pattern: &str) -> Query {
    with_role(&[Role::Slider], pattern)
}

pub fn image(pattern: &str) -> Query {
    with_role(&[Role::Canvas, Role::Image], pattern)
}

pub fn region(pattern: &str) -> Query {
    with_role(&[Role::Region], pattern)
}

pub fn alert(pattern: &str) -> Query {
    with_role(&[Role::Alert], pattern)
}

pub fn dialog(pattern: &str) -> Query {
    with_role(&[Role::Dialog], pattern)
}

/// A remark under a block.
pub fn note(pattern: &str) -> Query {
    with_role(&[Role::Note], pattern)
}

pub fn row(pattern: &str) -> Query {
    with_role(&[Role::TreeItem], pattern)
}

/// A block of the program, as it reads aloud.
pub fn block(pattern: &str) -> Query {
    row(pattern).within("Program")
}

/// A row of the Character Model Tree.
pub fn part(pattern: &str) -> Query {
    row(pattern).in_list("Character Model Tree")
}

/// A tab of the palette.
pub fn tab(name: &str) -> Query {
    button(name).within("Kinds of block")
}

/// A block or a button on the palette's open page.
pub fn command(pattern: &str) -> Query {
    button(pattern).in_list("Commands")
}

impl Query {
    pub fn within(self, region: &'static str) -> Self {
        Self { region: Some(region), ..self }
    }

    pub fn in_list(self, region: &'static str) -> Self {
        Self { scrolls: true, ..self.within(region) }
    }

    /// A point of it, by shares of its width and its height.
    pub fn at(self, across: f32, down: f32) -> Target {
        Target::On { query: self, shares: vec2(across, down), offset: Vec2::ZERO }
    }

    /// A point of a block's left edge, where there is no slot.
    pub fn edge(self, down: f32) -> Target {
        Target::On { query: self, shares: vec2(0.0, down), offset: vec2(5.0, 0.0) }
    }
}

/// Somewhere to press.
#[derive(Clone, Debug)]
pub enum Target {
    Point(Pos2),
    On { query: Query, shares: Vec2, offset: Vec2 },
}

impl From<Pos2> for Target {
    fn from(point: Pos2) -> Self {
        Self::Point(point)
    }
}

impl From<Query> for Target {
    fn from(query: Query) -> Self {
        query.at(0.5, 0.5)
    }
}
