//! An editor on a fake platform, and the gestures that tests make with it.

use std::cell::RefCell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use runaway_codecs::Picture;
use runaway_editor::player::State;
use runaway_editor::viewport::Screen;
use runaway_editor::{
    Action, BlockAction, Dialog, Editor, Effect, Launch, PartId, PlayAction, ProjectAction,
    Session, Share, Studio, StudioError, Tick,
};
use runaway_frame::{Camera, Frame};
use runaway_platform::Platform;
use runaway_platform::fake::Fake;
use runaway_program::BlockId;
use runaway_project::Document;
use runaway_scene::Captions;

pub const FRAME_SECONDS: f64 = 0.05;
/// Something that takes more frames than this is taken never to happen.
const MOST_FRAMES: usize = 5000;

/// What a picture was asked of.
pub struct Photograph {
    pub camera: Camera,
    pub captions: Captions,
    pub pixels: [u32; 2],
}

/// Its pictures are white.
#[derive(Default)]
pub struct FakeStudio {
    pub photographs: RefCell<Vec<Photograph>>,
}

impl Studio for FakeStudio {
    fn photograph(
        &self,
        frame: &Frame,
        captions: &Captions,
        pixels: [u32; 2],
    ) -> Result<Picture, StudioError> {
        self.photographs.borrow_mut().push(Photograph {
            camera: frame.camera,
            captions: captions.clone(),
            pixels,
        });
        let [width, height] = pixels;
        Ok(Picture { width, height, rgba: vec![255; 4 * (width * height) as usize] })
    }

    fn blocks(&self, _: &Session) -> Result<Picture, StudioError> {
        Ok(Picture { width: 1, height: 1, rgba: vec![255; 4] })
    }
}

pub struct Driver {
    pub editor: Editor,
    pub tab: Rc<Fake>,
    pub studio: Rc<FakeStudio>,
    /// All that the editor has asked for, oldest first.
    pub effects: Vec<Effect>,
    seconds: f64,
}

/// A new browser, with a copy of this program open.
pub fn editor(program: &str) -> Driver {
    Driver::open(Rc::default(), program)
}

impl Driver {
    /// As a visit to the page does. The project is ready when it returns.
    pub fn launch(tab: Rc<Fake>, launch: Launch) -> Self {
        Self::visit(tab, Launch { seed: Some(1), ..launch })
    }

    pub fn visit(tab: Rc<Fake>, launch: Launch) -> Self {
        let studio = Rc::new(FakeStudio::default());
        let editor = Editor::new(Platform::new(tab.clone()), studio.clone(), launch);
        let mut driver = Self { editor, tab, studio, effects: Vec::new(), seconds: 0.0 };
        driver.wait_for(Editor::is_ready).settle();
        driver
    }

    pub fn open(tab: Rc<Fake>, program: &str) -> Self {
        const PATH: &str = "program.rwy";
        tab.site.borrow_mut().insert(PATH.to_owned(), program.into());
        Self::launch(tab, Launch { open: Some(PATH.to_owned()), ..Launch::default() })
    }

    /// A new browser, at a share link.
    pub fn follow(link: &str) -> Self {
        let fragment = link.split_once('#').unwrap().1.to_owned();
        Self::visit(Rc::default(), Launch { fragment, seed: Some(2), ..Launch::default() })
    }

    #[track_caller]
    pub fn share(&mut self) -> Share {
        let Dialog::Share(share) = self.act(ProjectAction::Share).dialog() else { panic!() };
        share.clone()
    }

    /// Pastes what was last cut or copied.
    #[track_caller]
    pub fn paste(&mut self) -> &mut Self {
        let copied = self.effects.iter().rev().find_map(|effect| {
            if let Effect::Copy(text) = effect { Some(text.clone()) } else { None }
        });
        self.act(BlockAction::Paste(copied.unwrap()))
    }

    /// Another tab of the same browser, at the page's plain address.
    pub fn new_tab(&self) -> Self {
        Self::launch(Rc::new(self.tab.new_tab()), Launch::default())
    }

    pub fn frame(&mut self) -> &mut Self {
        self.tab.run_tasks();
        self.tab.pass_milliseconds(FRAME_SECONDS * 1000.0);
        self.seconds += FRAME_SECONDS;
        self.effects.extend(self.editor.tick(Tick { seconds: self.seconds, ..Tick::default() }));
        let frame_seconds = FRAME_SECONDS as f32;
        self.editor.compose(Screen { seconds: self.seconds, frame_seconds, ..Screen::default() });
        self
    }

    /// Enough frames for fetches and saves to finish.
    pub fn settle(&mut self) -> &mut Self {
        self.pass_seconds(0.4)
    }

    pub fn pass_seconds(&mut self, seconds: f64) -> &mut Self {
        for _ in 0..(seconds / FRAME_SECONDS).round() as usize {
            self.frame();
        }
        self
    }

    #[track_caller]
    pub fn wait_for(&mut self, is_true: impl Fn(&Editor) -> bool) -> &mut Self {
        let came_true = (0..MOST_FRAMES).any(|_| is_true(&self.frame().editor));
        assert!(came_true, "it never came true, after {:?}", self.effects);
        self
    }

    /// Applies an action, and runs the frame that shows it.
    pub fn act(&mut self, action: impl Into<Action>) -> &mut Self {
        self.effects.extend(self.editor.apply(action));
        self.frame()
    }

    pub fn play_to_end(&mut self) -> &mut Self {
        self.act(PlayAction::PlayOrPause)
            .wait_for(|editor| editor.session().player.state() == State::Over)
    }

    /// By its place among all of the program's blocks, counted from 1 in the order of their lines.
    pub fn block(&self, number: usize) -> BlockId {
        self.document().program.walk().nth(number - 1).unwrap().id
    }

    pub fn select_blocks(&mut self, numbers: RangeInclusive<usize>) -> &mut Self {
        let blocks = numbers.map(|number| self.block(number)).collect();
        self.act(Action::SelectBlocks(blocks))
    }

    /// By its dotted name.
    #[track_caller]
    pub fn part(&self, dotted: &str) -> PartId {
        let characters = &self.session().workspace.declarations.characters;
        let found = characters.iter().find_map(|character| {
            let model = character.model.as_ref()?;
            let part = (0..model.parts.len())
                .find(|&part| model.dotted_name(&character.name, part) == dotted)?;
            Some(PartId { character: character.block, part })
        });
        found.unwrap_or_else(|| panic!("there is no part {dotted}"))
    }

    #[track_caller]
    pub fn select_part(&mut self, dotted: &str) -> &mut Self {
        self.act(Action::SelectPart(self.part(dotted)))
    }

    pub fn session(&self) -> &Session {
        self.editor.session()
    }

    pub fn document(&self) -> &Document {
        self.session().workspace.document()
    }

    pub fn text(&self) -> String {
        self.editor.text()
    }

    /// The last dialog that was asked for.
    #[track_caller]
    pub fn dialog(&self) -> &Dialog {
        let mut effects = self.effects.iter().rev();
        effects
            .find_map(|effect| if let Effect::Open(dialog) = effect { Some(dialog) } else { None })
            .unwrap()
    }

    /// Every message that has been shown, passing or lasting.
    pub fn messages(&self) -> Vec<&str> {
        let messages = self.effects.iter().filter_map(|effect| match effect {
            Effect::Say(message) => Some(message.as_str()),
            Effect::Notify(notice) => Some(notice.message.as_str()),
            _ => None,
        });
        messages.collect()
    }
}
