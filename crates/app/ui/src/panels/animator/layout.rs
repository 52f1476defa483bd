//! The program laid out as rows, with the gaps between them. It is all data: nothing here paints.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash as _, Hasher as _};
use std::ops::Range;
use std::rc::Rc;

use egui::{Color32, Context, Rangef};
use runaway_editor::sentence::{Detail, Look, Sentence};
use runaway_editor::{OpenedMove, Session, Workspace};
use runaway_program::{Block, BlockId, Diagnostic, Line, Scope, Statement};
use runaway_project::Place;
use runaway_words::tr;

use super::remark::{REMARK_PADDING, has_remedy};
use crate::blocks::{BlockLayout, Metrics};
use crate::theme::{self, Theme};

/// The side of a block that holds others.
pub const SPINE: f32 = 12.0;
pub const SPACING: f32 = 4.0;
pub const MARGIN: f32 = 4.0;
const FOOT: f32 = 12.0;
const BETWEEN_SCRIPTS: f32 = 12.0;
const LEAST_SHELL_WIDTH: f32 = 190.0;
/// Blocks that are nested so deeply that they would be narrower than this make the tree scroll
/// sideways.
const LEAST_ROW_WIDTH: f32 = 230.0;
/// A row's pieces take far more memory than its block does. So past this many rows, which is more
/// than a picture of the blocks can hold, they are kept only once the row has come into view.
const MOST_FILLED_ROWS: usize = 2500;

pub struct LineRow {
    pub id: BlockId,
    pub layout: Rc<BlockLayout>,
    /// Its depth, its place among its siblings, and how many of those there are.
    pub position: [usize; 3],
    /// `None` for a block that holds nothing.
    pub is_open: Option<bool>,
    /// It, or a block that holds it, is switched off.
    pub is_off: bool,
    /// For an `elif` or `else`, its `if`.
    pub owner: BlockId,
    /// The rows that it and all that it holds take up.
    pub extent: Range<usize>,
}

pub enum Content {
    Line(LineRow),
    /// An empty body.
    Hollow {
        place: Place,
        name: String,
    },
    /// The bottom edge of a block that holds others, with the gap after it.
    Foot {
        after: Place,
        owner: BlockId,
    },
    /// A fault of the block above.
    Remark {
        diagnostic: Diagnostic,
        text: String,
    },
}

pub struct Row {
    pub left: f32,
    pub top: f32,
    pub width: f32,
    pub height: f32,
    pub content: Content,
}

impl Row {
    pub fn block(&self) -> Option<BlockId> {
        if let Content::Line(line) = &self.content { Some(line.id) } else { None }
    }
}

/// The C shape round a body.
pub struct Shell {
    pub rows: Range<usize>,
    pub color: Color32,
}

/// Somewhere that a block can be dropped.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gap {
    pub place: Place,
    /// The row that moves down to make room. For an empty body, its hollow, which is room enough.
    pub row: usize,
    pub left: f32,
    pub span: Rangef,
}

#[derive(Default)]
pub struct TreeLayout {
    pub rows: Vec<Row>,
    pub shells: Vec<Shell>,
    /// From the top down.
    pub gaps: Vec<Gap>,
    pub width: f32,
    pub height: f32,
    pub row_of: HashMap<BlockId, usize>,
    /// Layouts are kept while their lines, their room and the program's names stay the same.
    layouts: HashMap<BlockId, Kept>,
    names: String,
}

/// A block's layout, and what it was made for.
struct Kept {
    layout: Rc<BlockLayout>,
    line_hash: u64,
    room: f32,
    is_folded: bool,
}

impl Kept {
    fn new(
        metrics: &Metrics,
        block: &Block,
        scope: &Scope<'_>,
        room: f32,
        is_folded: bool,
    ) -> Self {
        let mut sentence = Sentence::of_block(block, scope, Detail::Full, is_folded);
        if block.id.is_in_move() {
            // It cannot be changed, so it has no buttons.
            sentence.pieces.retain(|piece| !matches!(piece.look, Look::Icon(_)));
        }
        let layout = metrics.lay_out(&sentence, room);
        Self { layout: Rc::new(layout), line_hash: hash(&block.line), room, is_folded }
    }
}

fn hash(line: &Line) -> u64 {
    let mut hasher = DefaultHasher::new();
    line.hash(&mut hasher);
    hasher.finish()
}

struct Builder<'a> {
    tree: TreeLayout,
    old_layouts: HashMap<BlockId, Kept>,
    faults: BTreeMap<BlockId, &'a Diagnostic>,
    metrics: Metrics,
    context: &'a Context,
    session: &'a Session,
    /// The least height of anything that can be pressed.
    row_height: f32,
    right: f32,
}

/// Where a list of blocks stands.
#[derive(Clone, Copy)]
struct Nest {
    parent: Option<BlockId>,
    depth: usize,
    is_off: bool,
}

impl Nest {
    const TOP: Self = Self { parent: None, depth: 0, is_off: false };

    fn left(self) -> f32 {
        MARGIN + self.depth as f32 * (SPINE + SPACING)
    }
}

impl TreeLayout {
    pub fn rebuild(&mut self, context: &Context, session: &Session, width: f32) {
        let program = session.workspace.program();
        let declarations = &session.workspace.declarations;
        let heads = program.walk().filter(|block| {
            matches!(
                block.statement(),
                Statement::Def { .. }
                    | Statement::Local { .. }
                    | Statement::For { .. }
                    | Statement::On(_, Some(_))
            )
        });
        let mut names: String = heads.map(|block| block.line.to_string()).collect();
        names.extend(declarations.characters.iter().map(|character| {
            format!("{} {} {},", character.name, character.model_name, character.model.is_some())
        }));
        names.extend(declarations.variables.iter().map(|name| format!("{name},")));
        names.extend(declarations.own_values.iter().map(|name| format!(".{name},")));

        // An error outranks a warning, and the first of each outranks the rest.
        let mut faults: BTreeMap<BlockId, &Diagnostic> = BTreeMap::new();
        for fault in session.faults() {
            let shown = faults.entry(fault.block).or_insert(fault);
            *shown = if shown.is_warning && !fault.is_warning { fault } else { shown };
        }
        let old_layouts =
            if names == self.names { std::mem::take(&mut self.layouts) } else { HashMap::new() };
        let mut builder = Builder { old_layouts, faults, ..Builder::new(context, session, width) };
        builder.blocks(&program.blocks, &Scope::main(program, declarations), Nest::TOP);
        *self = Self { names, ..builder.tree };
    }

    /// Its `def` block, and then those of its helpers.
    pub fn of_move(
        context: &Context,
        session: &Session,
        opened: OpenedMove<'_>,
        width: f32,
    ) -> Self {
        let mut builder = Builder::new(context, session, width);
        let scope = Scope::main(&opened.moves.program, &opened.moves.declarations);
        for block in opened.blocks() {
            builder.block(block, &scope, Nest::TOP, [0, 0, 1], Place { parent: None, index: 0 });
            builder.tree.height += BETWEEN_SCRIPTS;
        }
        builder.tree
    }

    /// Gives new layouts to the blocks whose numbers have changed. `None` if that would move other
    /// rows.
    pub fn retune(&mut self, context: &Context, workspace: &Workspace) -> Option<()> {
        let metrics = Metrics::new(context);
        for &id in &workspace.retuned {
            let (Some(&index), Some(kept)) = (self.row_of.get(&id), self.layouts.get_mut(&id))
            else {
                continue;
            };
            if kept.line_hash == hash(&workspace.program().find(id)?.line) {
                continue;
            }
            let (block, scope) = workspace.scope_at(id)?;
            *kept = Kept::new(&metrics, block, &scope, kept.room, kept.is_folded);
            let layout = &kept.layout;
            let row = &mut self.rows[index];
            match &mut row.content {
                Content::Line(line)
                    if layout.size.y == row.height && line.is_open != Some(true) =>
                {
                    line.layout = layout.clone();
                }
                _ => return None,
            }
            row.width = layout.size.x;
            self.width = self.width.max(row.left + row.width + MARGIN);
            for shell in (0..self.shells.len()).rev() {
                if self.shells[shell].rows.contains(&index) {
                    self.fit(shell);
                }
            }
        }
        Some(())
    }

    /// Gives these rows their pieces, if they were left without.
    pub fn fill(
        &mut self,
        context: &Context,
        workspace: &Workspace,
        rows: impl Iterator<Item = usize>,
    ) {
        let metrics = Metrics::new(context);
        for row in rows {
            if let Content::Line(line) = &mut self.rows[row].content
                && line.layout.pieces.is_empty()
                && let Some(kept) = self.layouts.get_mut(&line.id)
                && let Some((block, scope)) = workspace.scope_at(line.id)
            {
                *kept = Kept::new(&metrics, block, &scope, kept.room, kept.is_folded);
                line.layout = kept.layout.clone();
            }
        }
    }

    /// Makes a shell's bars as wide as all that it holds.
    fn fit(&mut self, shell: usize) {
        let rows = &mut self.rows[self.shells[shell].rows.clone()];
        let left = rows[0].left;
        let right = |row: &Row| match &row.content {
            _ if row.left > left => row.left + row.width + SPACING,
            Content::Line(line) => left + line.layout.size.x,
            Content::Foot { .. } => left,
            _ => left + row.width,
        };
        let width = (rows.iter().map(right).fold(0.0, f32::max) - left).max(LEAST_SHELL_WIDTH);
        let is_bar = |row: &&mut Row| {
            row.left == left && matches!(row.content, Content::Line(_) | Content::Foot { .. })
        };
        for bar in rows.iter_mut().filter(is_bar) {
            bar.width = width;
        }
        self.width = self.width.max(left + width + MARGIN);
    }

    pub fn line(&self, block: BlockId) -> Option<(&Row, &LineRow)> {
        let row = &self.rows[*self.row_of.get(&block)?];
        if let Content::Line(line) = &row.content { Some((row, line)) } else { None }
    }

    /// The block whose side is at `point`.
    pub fn spine_at(&self, point: egui::Pos2) -> Option<BlockId> {
        let ends = self
            .shells
            .iter()
            .map(|shell| (&self.rows[shell.rows.start], &self.rows[shell.rows.end - 1]));
        ends.into_iter()
            .find(|(head, foot)| {
                (head.left..=head.left + SPINE).contains(&point.x)
                    && (head.top..=foot.top).contains(&point.y)
            })?
            .0
            .block()
    }

    /// The rows that reach into `span`.
    pub fn rows_in(&self, span: Rangef) -> Range<usize> {
        self.rows.partition_point(|row| row.top + row.height < span.min)
            ..self.rows.partition_point(|row| row.top <= span.max)
    }

    /// The gap nearest to height `y`, among those that `allows`. The one that is open wins a close
    /// call.
    ///
    /// It is judged against the rows as they lie with no gap open, so opening one cannot change the
    /// answer.
    pub fn nearest_gap(
        &self,
        y: f32,
        open: Option<Gap>,
        allows: impl Fn(&Gap) -> bool,
    ) -> Option<Gap> {
        const LOYALTY: f32 = 5.0;
        let split = self.gaps.partition_point(|gap| gap.span.min <= y);
        let above = self.gaps[..split].iter().rfind(|gap| allows(gap));
        let below = self.gaps[split..].iter().find(|gap| allows(gap));
        let distance = |gap: &Gap| {
            (gap.span.clamp(y) - y).abs() - if Some(*gap) == open { LOYALTY } else { 0.0 }
        };
        above.into_iter().chain(below).copied().min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}

impl<'a> Builder<'a> {
    fn new(context: &'a Context, session: &'a Session, width: f32) -> Self {
        Self {
            tree: TreeLayout { height: MARGIN + SPACING, ..TreeLayout::default() },
            old_layouts: HashMap::new(),
            faults: BTreeMap::new(),
            metrics: Metrics::new(context),
            context,
            session,
            row_height: Theme::of(context).row(),
            right: width - MARGIN - 8.0,
        }
    }

    fn push(&mut self, left: f32, width: f32, height: f32, content: Content) -> usize {
        let tree = &mut self.tree;
        tree.rows.push(Row { left, top: tree.height, width, height, content });
        tree.width = tree.width.max(left + width + MARGIN);
        tree.height = tree.height + height + SPACING;
        tree.rows.len() - 1
    }

    fn gap(&mut self, nest: Nest, index: usize, height: f32) {
        let top = self.tree.height - SPACING / 2.0;
        let row = self.tree.rows.len();
        self.tree.gaps.push(Gap {
            place: Place { parent: nest.parent, index },
            row,
            left: nest.left(),
            span: Rangef::new(top, top + height),
        });
    }

    fn room(&self, nest: Nest) -> f32 {
        (self.right - nest.left() - nest.depth as f32 * SPACING).max(LEAST_ROW_WIDTH)
    }

    fn blocks(&mut self, blocks: &'a [Block], scope: &Scope<'a>, nest: Nest) {
        // At the top level, the `add` lines, the scene line and the places are the stage itself.
        let is_shown = |(_, block): &(usize, &Block)| {
            nest.depth > 0 || !scope.declarations.is_set_up(block) || block.line.off
        };
        let count = blocks.iter().enumerate().filter(is_shown).count();
        let mut was_script = false;
        for (place, (index, block)) in blocks.iter().enumerate().filter(is_shown).enumerate() {
            self.gap(nest, index, 0.0);
            if place > 0 && (was_script || block.statement().is_script()) {
                self.tree.height += BETWEEN_SCRIPTS;
            }
            was_script = block.statement().is_script();
            self.block(
                block,
                scope,
                nest,
                [nest.depth, place, count],
                Place { parent: nest.parent, index: index + 1 },
            );
        }
        if count > 0 {
            return self.gap(nest, blocks.len(), 0.0);
        }
        let place = Place { parent: nest.parent, index: blocks.len() };
        let height = self.row_height + 2.0;
        let (width, height) = if nest.depth == 0 {
            (self.room(nest), 3.5 * height)
        } else {
            (LEAST_SHELL_WIDTH - SPINE - 2.0 * SPACING, height)
        };
        let holder = nest.parent.and_then(|parent| self.tree.line(parent));
        let name = holder.map_or_else(
            || tr!("animator-first-place"),
            |(_, line)| tr!("animator-inside", block = line.layout.spoken),
        );
        self.gap(nest, blocks.len(), height + SPACING);
        self.push(nest.left(), width, height, Content::Hollow { place, name });
    }

    fn block(
        &mut self,
        block: &'a Block,
        scope: &Scope<'a>,
        nest: Nest,
        position: [usize; 3],
        after: Place,
    ) {
        let is_folded = self.session.workspace.document().folded.contains(&block.id)
            && block.statement().has_body();
        let nest = Nest { is_off: nest.is_off || block.line.off, ..nest };
        let first = self.line(block, block.id, scope, nest, position, is_folded);
        if block.statement().has_body() && !is_folded {
            let shell = self.tree.shells.len();
            let mut head = first;
            let color = self
                .tree
                .line(block.id)
                .and_then(|(_, line)| line.layout.color)
                .filter(|_| !nest.is_off);
            self.tree
                .shells
                .push(Shell { rows: first..first, color: color.unwrap_or(theme::SWITCHED_OFF) });
            for arm in std::iter::once(block).chain(&block.arms) {
                let nest = Nest { is_off: nest.is_off || arm.line.off, ..nest };
                let is_arm_folded = arm.id != block.id
                    && self.session.workspace.document().folded.contains(&arm.id);
                if arm.id != block.id {
                    head = self.line(arm, block.id, scope, nest, position, is_arm_folded);
                }
                if !is_arm_folded {
                    self.blocks(
                        &arm.body,
                        &scope.inside(arm),
                        Nest { parent: Some(arm.id), depth: nest.depth + 1, ..nest },
                    );
                }
                self.close(head);
            }
            self.push(nest.left(), 0.0, FOOT, Content::Foot { after, owner: block.id });
            self.tree.shells[shell].rows.end = self.tree.rows.len();
            self.tree.fit(shell);
            self.close(first);
        }
    }

    /// Notes that the line in `row` holds all the rows so far.
    fn close(&mut self, row: usize) {
        let end = self.tree.rows.len();
        if let Content::Line(line) = &mut self.tree.rows[row].content {
            line.extent.end = end;
        }
    }

    fn line(
        &mut self,
        block: &Block,
        owner: BlockId,
        scope: &Scope<'_>,
        nest: Nest,
        position: [usize; 3],
        is_folded: bool,
    ) -> usize {
        let room = self.room(nest);
        let index = self.tree.rows.len();
        let kept = self.old_layouts.remove(&block.id).filter(|kept| {
            (kept.room, kept.is_folded, kept.line_hash) == (room, is_folded, hash(&block.line))
        });
        let entry = kept.unwrap_or_else(|| {
            let mut made = Kept::new(&self.metrics, block, scope, room, is_folded);
            if index >= MOST_FILLED_ROWS {
                Rc::make_mut(&mut made.layout).pieces = Vec::new();
            }
            made
        });
        let layout = entry.layout.clone();
        self.tree.layouts.insert(block.id, entry);
        self.tree.row_of.insert(block.id, index);
        let size = layout.size;
        let is_open = block.statement().has_body().then_some(!is_folded);
        let line = LineRow {
            id: block.id,
            layout,
            position,
            is_open,
            is_off: nest.is_off,
            owner,
            extent: index..index + 1,
        };
        self.push(nest.left(), size.x, size.y, Content::Line(line));

        // A folded block speaks for what it hides.
        let hidden = runaway_program::walk(std::slice::from_ref(block)).take(if is_folded {
            usize::MAX
        } else {
            1
        });
        if let Some(&diagnostic) = hidden
            .filter_map(|inner| self.faults.get(&inner.id))
            .min_by_key(|fault| fault.is_warning)
        {
            let inner =
                if is_open == Some(true) { Nest { depth: nest.depth + 1, ..nest } } else { nest };
            let text = format!("{} {diagnostic}", crate::icons::WARNING);
            let width = self.room(inner).min(380.0);
            let words = self.context.fonts_mut(|fonts| {
                fonts
                    .layout(
                        text.clone(),
                        theme::sans(13.0),
                        Color32::WHITE,
                        width - 2.0 * REMARK_PADDING,
                    )
                    .size()
                    .y
            });
            let button = if has_remedy(&self.session.workspace, diagnostic) {
                self.row_height + SPACING
            } else {
                0.0
            };
            self.push(
                inner.left(),
                width,
                (words + button + 2.0 * REMARK_PADDING).ceil(),
                Content::Remark { diagnostic: diagnostic.clone(), text },
            );
        }
        index
    }
}
