//! Who has the keyboard. A key goes to that owner alone, unless it is a shortcut that the owner
//! lets through.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Owner {
    /// They are on view, and nothing else has claimed it.
    #[default]
    Blocks,
    /// The program's text is being typed.
    Text,
    /// A game is being played on it, or the viewer is walking about it.
    Stage,
    /// A text field, a slot that is being changed, or a menu.
    Field,
    /// The graph, the stage at other times, what a search has found, or any panel while the blocks
    /// are out of view.
    Panel,
    Dialog,
}

/// How much of the page a shortcut works in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// It has a modifier that nothing else uses, so it works even in the middle of typing.
    Everywhere,
    Project,
    /// It acts on the selected blocks.
    Blocks,
}

impl Owner {
    pub fn lets_through(self, reach: Reach) -> bool {
        match self {
            Self::Blocks => true,
            Self::Panel => reach != Reach::Blocks,
            Self::Text | Self::Stage | Self::Field => reach == Reach::Everywhere,
            Self::Dialog => false,
        }
    }
}
