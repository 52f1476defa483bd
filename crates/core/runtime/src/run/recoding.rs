//! Moves a run over to the code of its program after an edit.

use std::sync::Arc;

use super::Run;
use super::scripts::{Script, Wait};
use crate::Code;
use crate::alignment::Alignment;
use crate::code::{Address, LAST_END};
use crate::value::Value;

impl Run {
    /// The run that `code` would be by now. `None` if this one has come to something that the edit
    /// has changed, or is over.
    pub(crate) fn recoded(mut self, code: &Arc<Code>, alignment: &Alignment<'_>) -> Option<Self> {
        if self.outcome.is_some() || alignment.changed.iter().any(|&it| self.ran[it as usize]) {
            return None;
        }
        let ran = std::mem::replace(&mut self.ran, vec![false; code.instructions.len()]);
        for (old, _) in (0..).zip(ran).filter(|&(_, has_run)| has_run) {
            self.ran[alignment.address(old)? as usize] = true;
        }

        let count = code.variables.len() + code.hidden_variables;
        let variables = std::mem::replace(&mut self.variables, vec![Value::Unset; count]);
        for (old, value) in (0..).zip(variables).filter(|(_, value)| *value != Value::Unset) {
            self.variables[alignment.variable(old)? as usize] = value;
        }
        self.own.rename(alignment)?;
        self.display.rename(alignment)?;

        let renumber_text = self.heap.replace_constants(&code.heap, &alignment.texts);
        let renumber = |value: &mut Value| {
            *value = match *value {
                Value::Text(text) => Value::Text(renumber_text(text)),
                other => alignment.named(other)?,
            };
            Some(())
        };
        self.variables.iter_mut().try_for_each(renumber)?;
        self.own.values_mut().try_for_each(renumber)?;
        self.heap.all_items_mut().try_for_each(renumber)?;
        for script in self.scripts.iter_mut().filter(|it| !matches!(it.wait, Wait::Gone)) {
            script.stack.iter_mut().try_for_each(renumber)?;
            script.recode(alignment)?;
        }
        self.code = code.clone();
        Some(self)
    }
}

impl Script {
    /// Gives each of its frames its new place in the code, and its new size.
    fn recode(&mut self, alignment: &Alignment<'_>) -> Option<()> {
        // It has been stopped, and has no more use for its frame.
        if self.next <= LAST_END {
            return Some(());
        }
        let slots = |code: &Code, address: Address| {
            code.frames[code.sites[address as usize].frame as usize].slots as usize
        };
        let mut shift = 0;
        let callers = self.calls.iter_mut().map(|call| (&mut call.address, &mut call.base));
        for (address, base) in callers.chain([(&mut self.next, &mut self.base)]) {
            let before = slots(alignment.old, *address);
            *address = alignment.address(*address)?;
            *base = base.wrapping_add_signed(shift);
            let after = slots(alignment.new, *address);
            if after != before {
                let mut rest = self.stack.split_off(*base as usize + before);
                self.stack.resize(*base as usize + after, Value::Unset);
                self.stack.append(&mut rest);
                shift += after as i32 - before as i32;
            }
        }
        Some(())
    }
}
