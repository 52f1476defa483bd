//! What is wrong with a line that is not shown as a block.

use egui::{Label, RichText, Ui};
use runaway_program::BlockId;

use crate::view::View;
use crate::{icons, theme};

const MOST_SHOWN: usize = 3;

pub fn show(ui: &mut Ui, view: &View<'_>, line: BlockId) {
    for fault in view.session.faults().filter(|fault| fault.block == line).take(MOST_SHOWN) {
        let color = if fault.is_warning { view.theme.warning } else { view.theme.error };
        let words = RichText::new(format!("{} {fault}", icons::WARNING));
        ui.add(Label::new(words.font(theme::small()).color(color)).wrap());
    }
}
