//! What each tab of the palette holds.

use runaway_model::Role;
use runaway_program::table::{Category, Command, Op, PairOp, PartOp, Subject};
use runaway_program::{Expr, Scope};
use runaway_words::tr;

use super::forms::forms;
use super::moves::Repertoire;
use super::offer::Offer;
use super::parts::Rows;
use super::tab::{Tab, category_label};
use super::tool::Tool;
use crate::selection::PartId;
use crate::session::Session;

/// Under World, so many lamps and so many signs have their commands. Any can be selected.
const MOST_OF_A_ROLE: usize = 3;

/// A run of blocks that belong together.
#[derive(Clone, Debug, Default)]
pub struct Section {
    /// `None` for the first of a page, which the page's own heading names.
    pub title: Option<String>,
    pub offers: Vec<Offer>,
    pub tools: Vec<Tool>,
    pub note: Option<String>,
}

impl Section {
    fn titled(title: String, offers: Vec<Offer>) -> Self {
        Self { title: Some(title), offers, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.offers.is_empty() && self.tools.is_empty()
    }
}

pub struct Pages<'a> {
    session: &'a Session,
    /// The variables on offer are those in reach of the cursor.
    scope: Scope<'a>,
}

impl<'a> Pages<'a> {
    pub fn new(session: &'a Session) -> Self {
        let workspace = &session.workspace;
        let scope = match session.selection.current().and_then(|block| workspace.scope_at(block)) {
            Some((block, scope)) if block.statement().has_body() => scope.inside(block),
            Some((_, scope)) => scope,
            None => Scope::shared(&workspace.declarations),
        };
        Self { session, scope }
    }

    /// For the selected part.
    pub fn page(&self, tab: Tab) -> Vec<Section> {
        self.page_about(self.session.selection.part, tab)
    }

    /// Every page, with every section titled, for the search. If only a limb is selected, it also
    /// has the commands that just its whole character can take.
    pub fn everything(&self) -> Vec<Section> {
        let workspace = &self.session.workspace;
        let selected = self.session.selection.part;
        let name = |part: Option<PartId>| Some(part?.expr(workspace)?.to_string());
        let mut all = Vec::new();
        for tab in Tab::ALL {
            let heading = name(selected).filter(|_| tab.is_about_part());
            let heading = heading.unwrap_or_else(|| tab.label());
            all.extend(self.page(tab).into_iter().map(|section| Section {
                title: section.title.or_else(|| Some(heading.clone())),
                note: None,
                ..section
            }));
        }

        let body = selected.filter(|part| part.part > 0).map(|part| PartId::body(part.character));
        if let Some(title) = name(body) {
            let is_new = |offer: &Offer| {
                all.iter().flat_map(|section| &section.offers).all(|old| old.topic != offer.topic)
            };
            let sections = Tab::ALL.into_iter().flat_map(|tab| self.page_about(body, tab));
            let offers = sections.flat_map(|section| section.offers).filter(is_new).collect();
            all.push(Section::titled(title, offers));
        }
        all
    }

    fn page_about(&self, part: Option<PartId>, tab: Tab) -> Vec<Section> {
        let rows = Rows::about(part, self.session, &self.scope);
        let mut sections = match tab {
            Tab::Move => self.moving(&rows),
            Tab::World => self.world(&rows),
            _ => tab.categories().iter().map(|&category| self.category(category, &rows)).collect(),
        };
        let limb = part.filter(|part| part.part > 0);
        let last_tools: Vec<_> = match (tab, limb) {
            (Tab::Move, Some(limb)) => vec![Tool::WholeBody(limb)],
            (Tab::Move, None) => part.map(|_| Tool::Starts).into_iter().collect(),
            (Tab::Looks, Some(limb)) => vec![Tool::SwapShape(limb), Tool::WholeBody(limb)],
            (Tab::Sound, Some(limb)) => vec![Tool::Recording, Tool::WholeBody(limb)],
            (Tab::Sound, None) => vec![Tool::Recording],
            _ => Vec::new(),
        };
        sections.push(Section { tools: last_tools, ..Section::default() });
        sections.retain(|section| !section.is_empty());
        sections
    }

    fn category(&self, category: Category, rows: &Rows<'_>) -> Section {
        let own = forms(category, &rows.cast, &self.scope);
        let role = rows.part.as_ref().map(|(character, _)| character.role());
        let from_table = rows.all(|row| row.category_for(role) == category);
        // `wait` is wanted sooner than any loop.
        let offers = if category == Category::Control {
            let (wait, rest) = from_table.split_at(from_table.len().min(1));
            [wait, &own, rest].concat()
        } else if category == Category::Asking {
            [from_table, own].concat()
        } else {
            [own, from_table].concat()
        };
        let tool = match category {
            Category::Variables => Some(Tool::MakeVariable),
            Category::Lists => Some(Tool::MakeList),
            Category::Functions => Some(Tool::MakeFunction),
            Category::Outfit => (!offers.is_empty()).then_some(Tool::Maker),
            Category::Sound => Some(Tool::Record),
            _ => None,
        };
        let is_first = Tab::ALL.iter().any(|tab| tab.categories()[0] == category);
        let is_titled = tool.is_some_and(|tool| tool != Tool::Record) || !is_first;
        let owner = rows.part.as_ref().filter(|_| category == Category::Variables);
        let own_value = owner.map(|(character, _)| Tool::MakeOwnValue(character.block));
        Section {
            title: is_titled.then(|| category_label(category)),
            offers,
            tools: tool.into_iter().chain(own_value).collect(),
            note: None,
        }
    }

    fn moving(&self, rows: &Rows<'_>) -> Vec<Section> {
        const MOVE: Op = Op::Part(PartOp::Move);
        const FACE: Op = Op::Pair(PairOp::Face);
        const RESET: Op = Op::Part(PartOp::Reset);
        let Some((_, known)) = &rows.part else { return Vec::new() };
        let workspace = &self.session.workspace;
        let turns = rows.turns();
        let mut first = [rows.own(), rows.one(MOVE), turns.first].concat();
        // With no one to face, it waits among the rarer ones.
        let faces = rows.cast.other != Expr::EMPTY;
        if faces {
            first.extend(rows.one(FACE));
        }
        let mut moves = Vec::new();
        let mut tumbles = turns.tumbles;
        if known.part == 0 {
            moves = Repertoire::of(&known.model, workspace).offers(&rows.cast);
            tumbles.extend(rows.one(RESET));
        } else {
            first.extend(rows.one(RESET));
        }
        let is_left = |row: &Command| match row.op {
            MOVE | RESET | Op::Part(PartOp::Turn(_)) => false,
            FACE => !faces,
            _ => matches!(row.category, Category::Moving | Category::Turning),
        };

        let note = turns.is_posed.then(|| tr!("part-posed"));
        let mut sections = vec![
            Section { offers: first, note, ..Section::default() },
            Section::titled(tr!("part-moves"), moves),
            Section::titled(
                category_label(Category::Solids),
                rows.all(|row| row.category == Category::Solids),
            ),
            Section::titled(tr!("part-tumbles"), tumbles),
            Section::titled(tr!("part-more"), rows.all(is_left)),
        ];
        let others = Tab::Move.categories().iter().copied();
        for category in others
            .filter(|own| !matches!(own, Category::Moving | Category::Turning | Category::Solids))
        {
            let offers = rows.all(|row| row.category == category);
            sections.push(Section::titled(category_label(category), offers));
        }
        sections
    }

    /// The sky and the weather, and then the camera, the lights and the signs, selected or not.
    fn world(&self, rows: &Rows<'_>) -> Vec<Section> {
        let scenery =
            rows.all(|row| row.category == Category::Scene && row.subject == Subject::None);
        let mut sections = vec![
            Section::titled(tr!("scenery-title"), scenery),
            Section { tools: vec![Tool::Scenery, Tool::AddPlace], ..Section::default() },
        ];
        let declarations = &self.session.workspace.declarations;
        let mut missing = Vec::new();
        for role in [Role::Camera, Role::Sun, Role::Lamp, Role::Sign] {
            let most = if role.is_equipment() { 1 } else { MOST_OF_A_ROLE };
            let cast = declarations.characters.iter().filter(|character| character.role() == role);
            for character in cast.take(most) {
                let part = PartId::body(character.block);
                let offers = Rows::about(Some(part), self.session, &self.scope).own();
                sections.push(Section::titled(character.name.to_string(), offers));
            }
            // Its model may still be on its way.
            let is_added = declarations.characters.iter().any(|character| {
                character.role() == role || character.model_name.key() == role.word()
            });
            if !is_added {
                missing.push(Tool::Add(role));
            } else if role == Role::Camera {
                sections.push(Section { tools: vec![Tool::Add(Role::View)], ..Section::default() });
            }
        }
        let title = Some(category_label(Category::Camera));
        sections.push(Section { title, tools: missing, ..Section::default() });
        sections
    }
}
