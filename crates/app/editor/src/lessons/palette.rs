//! The blocks that a lesson offers.

use runaway_lesson::{value_word, word};
use runaway_program::{Call, Meaning, Scope, Statement};

use super::Lessons;
use crate::palette::{Payload, Section, Tool};
use crate::workspace::Workspace;

impl Lessons {
    /// Whether blocks with this [word] are on offer.
    pub fn allows(&self, word: &str) -> bool {
        self.words().is_empty() || self.words().iter().any(|own| own.eq_ignore_ascii_case(word))
    }

    /// Empty if the whole palette is on offer.
    fn words(&self) -> &[String] {
        self.open().map_or(&[], |open| &open.lesson.palette)
    }

    pub fn cuts_palette(&self) -> bool {
        !self.words().is_empty()
    }

    /// Leaves only what the lesson offers.
    pub fn cut_down(&self, mut sections: Vec<Section>, workspace: &Workspace) -> Vec<Section> {
        if !self.cuts_palette() {
            return sections;
        }
        for section in &mut sections {
            section.offers.retain(|offer| {
                self.offers(&offer.payload, workspace)
                    && offer.kept_command().is_none_or(|name| self.allows(name))
            });
            let has_offers = !section.offers.is_empty();
            section.tools.retain(|tool| match tool {
                Tool::MakeVariable | Tool::MakeList | Tool::MakeOwnValue(_) => has_offers,
                Tool::MakeFunction => self.allows("def"),
                Tool::Recording | Tool::Record => {
                    ["play_sound", "make_sound", "speak"].iter().any(|name| self.allows(name))
                }
                Tool::Add(_) => {
                    self.allows("add") || tool.unlocks().any(|row| self.allows(row.name))
                }
                Tool::AddPlace
                | Tool::Scenery
                | Tool::Starts
                | Tool::Maker
                | Tool::SwapShape(_) => self.allows("add"),
                Tool::WholeBody(_) => false,
            });
        }
        sections.retain(|section| !section.is_empty());
        sections
    }

    /// A lesson that lets functions be made also lets them be called.
    pub fn offers(&self, payload: &Payload, workspace: &Workspace) -> bool {
        let declarations = &workspace.declarations;
        let is_own =
            |call: &Call| call.subject.is_none() && declarations.function(&call.name).is_some();
        match payload {
            Payload::New { block, .. } => {
                let statement = block.statement();
                let sets_item = matches!(
                    statement,
                    Statement::Set { target, .. } if value_word(target) == "list"
                );
                let is_listed = self.allows(word(statement)) && (!sets_item || self.allows("list"));
                is_listed || self.allows("def") && statement.call().is_some_and(is_own)
            }
            Payload::Value { value, .. } => {
                match value.as_name().map(|name| Scope::shared(declarations).meaning(name)) {
                    Some(Meaning::Builtin(reading)) => self.allows(reading.name),
                    _ if self.allows("def") && value.as_call().is_some_and(is_own) => true,
                    _ => self.allows(value_word(value)),
                }
            }
            Payload::Placed(_) | Payload::Model(_) => true,
        }
    }
}
