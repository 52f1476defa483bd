//! A lesson's rubric, and handing work in with no class server.

use egui::accesskit::Role;
use egui::{Id, Label, RichText, Ui, WidgetInfo};
use runaway_editor::lessons::hand_in::{HandIn, MOST_LETTERS};
use runaway_editor::{LessonAction, ProjectAction};
use runaway_words::tr;

use crate::forms::{Field, alert, paragraph, primary, status};
use crate::view::View;
use crate::widgets::{Button, field, hint, warning};
use crate::{icons, theme};

/// Returns whether it is done with.
pub fn rubric(ui: &mut Ui, view: &View<'_>) -> bool {
    let Some(open) = view.lessons.open() else { return true };
    let (lesson, theme) = (&open.lesson, view.theme);
    let most = lesson.points();
    hint(ui, &tr!("lesson-to-pass", points = lesson.pass.unwrap_or(most), most = most));
    let report = open.report().filter(|_| !view.lessons.is_checking());
    if let Some(trouble) = report.and_then(|report| report.trouble.as_ref()) {
        warning(ui, theme, &trouble.hint);
    }
    for (index, check) in lesson.checks.iter().enumerate() {
        let miss = report.map(|report| report.misses[index].as_ref());
        let line = tr!("lesson-rubric-line", title = check.label(), points = check.points());
        let (icon, color, spoken) = match miss {
            None => (icons::MINUS, theme.text, line.clone()),
            Some(None) => (icons::CHECK_CIRCLE, theme.good(), tr!("lesson-done", lesson = line)),
            Some(Some(_)) => (icons::WARNING, theme.warning, line.clone()),
        };
        let words = RichText::new(format!("{icon} {line}")).font(theme::bold(14.0)).color(color);
        ui.add(Label::new(words).wrap())
            .widget_info(|| WidgetInfo::labeled(Role::Label, true, &spoken));
        if miss != Some(None) {
            hint(ui, &check.hint);
        }
    }
    ui.horizontal_wrapped(|ui| {
        if primary(&tr!("lesson-check")).icon(icons::CHECK).show(ui).clicked() {
            view.emit(LessonAction::Check);
        }
        if let Some(report) = report {
            let color = if report.is_passed { theme.good() } else { theme.text };
            status(ui, "", &tr!("lesson-points", points = report.points, most = most), color);
        }
    });
    false
}

pub struct HandInForm {
    name: Field,
    refusal: Option<String>,
    /// The one that was last copied, so that it can be copied by hand too.
    link: Option<String>,
}

impl HandInForm {
    pub fn new(view: &View<'_>) -> Self {
        let name = Field::new(HandIn::last_name(view.platform), MOST_LETTERS).focused();
        Self { name, refusal: None, link: None }
    }

    /// Returns whether it is done with.
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>) -> bool {
        paragraph(ui, &tr!("lesson-hand-in-hint"));
        let before = self.name.text.clone();
        let mut is_saved = self.name.show(ui, &tr!("lesson-your-name"));
        if self.name.text != before {
            (self.refusal, self.link) = (None, None);
        }
        if view.workspace.document().drafts.unfinished.is_some() {
            warning(ui, view.theme, &tr!("text-left-out"));
        }
        let mut is_linked = false;
        ui.horizontal_wrapped(|ui| {
            is_saved |= primary(&tr!("order-save-file")).icon(icons::DOWNLOAD).destroys(ui);
            is_linked = Button::new(&tr!("share-copy")).icon(icons::COPY).show(ui).clicked();
        });
        self.refusal.iter().for_each(|refusal| alert(ui, refusal));
        if let Some(mut link) = self.link.as_deref() {
            let width = ui.available_width();
            field(ui, Id::unique("hand-in link"), &mut link, &tr!("share-link"), width);
        }
        if !is_saved && !is_linked {
            return false;
        }
        let Some(work) = HandIn::new(view.workspace.document(), &self.name.text, view.platform)
        else {
            self.refusal = Some(tr!("lesson-needs-your-name"));
            self.name.focus();
            return false;
        };
        if is_saved {
            work.save(view.platform);
            return true;
        }
        self.link = work.link(view.platform);
        match &self.link {
            Some(link) => view.emit(ProjectAction::CopyShared(link.clone())),
            None => self.refusal = Some(tr!("author-too-large")),
        }
        false
    }
}
