//! The rail down the side of the palette.

use runaway_program::table::Category;
use runaway_words::tr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tab {
    #[default]
    Move,
    Looks,
    Sound,
    Events,
    Control,
    Sense,
    Maths,
    Data,
    World,
    Mine,
}

impl Tab {
    pub const ALL: [Self; 10] = {
        use Tab::*;
        [Move, Looks, Sound, Events, Control, Sense, Maths, Data, World, Mine]
    };

    /// The categories that it holds, from the top of its page down. Each is on one tab.
    pub fn categories(self) -> &'static [Category] {
        use Category::*;
        match self {
            Self::Move => &[Moving, Turning, Solids, Together, Physics, Curves],
            Self::Looks => &[Looks, Face, Outfit, Pen],
            Self::Sound => &[Sound, Music],
            Self::Events => &[Events],
            Self::Control => &[Control, Copies],
            Self::Sense => &[Sensing, Asking],
            Self::Maths => &[Maths, Text],
            Self::Data => &[Variables, Lists, Charts],
            Self::World => &[Scene, Camera],
            Self::Mine => &[Functions],
        }
    }

    /// By the English name of the tab or of one of its categories, as a lesson gives it.
    pub fn named(name: &str) -> Option<Self> {
        let is_named = |own: &dyn std::fmt::Debug| format!("{own:?}").eq_ignore_ascii_case(name);
        let holds = |tab: &Self| tab.categories().iter().any(|category| is_named(category));
        Self::ALL.into_iter().find(|tab| is_named(tab) || holds(tab))
    }

    pub fn label(self) -> String {
        tr!(&format!("rail-{self:?}").to_lowercase())
    }

    /// Whether its page is headed by the selected part.
    pub fn is_about_part(self) -> bool {
        matches!(self, Self::Move | Self::Looks | Self::Sound | Self::Sense)
    }
}

pub fn category_label(category: Category) -> String {
    tr!(&format!("category-{category:?}").to_lowercase())
}
