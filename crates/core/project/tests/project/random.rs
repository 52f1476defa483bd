//! Seeded edits of every kind.

use rand_core::RngCore as _;
use rand_pcg::Pcg32;
use runaway_model::{Folder, Library};
use runaway_program::{Block, BlockId, Declarations, Expr, ExprKind, Line, Statement, Step, text};
use runaway_project::refactor::{self, Named, Slot, Source};
use runaway_project::{Document, Edit, Place, Refusal};

use crate::support::{START, ids};

pub struct Random(Pcg32);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 1))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    /// It keeps the program at about `size` blocks. Many of its edits make no sense.
    pub fn edit(&mut self, document: &Document, size: usize) -> Result<Edit, Refusal> {
        let mut ids = ids(document);
        ids.push(BlockId(u64::MAX));
        let one = self.pick(&ids);
        let two = self.pick(&ids);
        let holders = document.program.walk().filter(|block| block.statement().has_body());
        let parents: Vec<_> =
            holders.map(|block| Some(block.id)).chain([None, Some(two)]).collect();
        let place = Place { parent: self.pick(&parents), index: self.below(3) };
        let name = format!("name{}", self.below(9)).as_str().into();
        let declarations = Declarations::of(&document.program, &Library::default());
        let source = Source { program: &document.program, declarations: &declarations };
        let line_of =
            |id| document.program.find(id).map(|block| block.line.clone()).ok_or(Refusal::Gone);

        Ok(match self.below(if ids.len() > size { 44 } else { 35 }) {
            0..4 => Edit::Insert { place, blocks: vec![self.sample()] },
            4 => Edit::InsertFolded { place, blocks: vec![self.sample(), self.sample()] },
            5..8 => Edit::Move { blocks: vec![one, two], place },
            8 => Edit::Wrap { blocks: vec![one, two], wrapper: Statement::If(Expr::EMPTY) },
            9 => Edit::Unwrap(one),
            10..12 => Edit::AddArm {
                block: one,
                arm: self.pick(&[Statement::Else, Statement::Elif(Expr::text("\n"))]),
            },
            12 => Edit::SetLine(one, line_of(two)?),
            13..20 => Edit::SetLine(one, self.altered_line(line_of(one)?)),
            20 => Edit::Fold(one, self.below(3) > 0),
            21 => Edit::Rename(format!("\"{name}\n")),
            22..26 => Edit::Type(self.altered_text(&text::print(&document.program))),
            26 => {
                let named =
                    Named::Value { name: self.pick(&["a", "n", "k", "times"]).into(), block: one };
                refactor::rename(source, &named, &name)?
            }
            27 => refactor::make_function(source, &[one], &name)?,
            28 => refactor::mirror(source, &[one, two])?,
            29 => refactor::change_speed(source, &[one], 2.0)?,
            30 => refactor::set_parameters(source, one, &[Slot::Kept(1), Slot::Kept(0)]),
            31 => Edit::Many(vec![Edit::Remove(vec![one]), Edit::Unwrap(two)]),
            32 => Edit::SetModel(
                self.pick(&["post", "Gate"]).into(),
                (self.below(4) > 0).then(|| self.folder()),
            ),
            33 => Edit::SetMedia(self.folder()),
            34 if self.below(4) == 0 => {
                let mut old = Document::from_text("old", START);
                old.lesson = self.pick(&[None, Some("lesson".to_owned())]);
                old.locked.extend(self.pick(&[None, Some(Document::POSING.to_owned())]));
                Edit::Restore(Box::new(old))
            }
            _ => Edit::Remove(vec![one, two]),
        })
    }

    fn sample(&mut self) -> Block {
        let program = text::parse(START).program;
        self.pick(&program.walk().collect::<Vec<_>>()).clone()
    }

    fn folder(&mut self) -> Folder {
        (0..self.below(3))
            .map(|_| (format!("{}.png", self.below(3)), vec![self.below(200) as u8]))
            .collect()
    }

    fn altered_line(&mut self, mut line: Line) -> Line {
        let number = Expr::number(self.below(1000) as f64);
        let keyword = Step::Keyword(self.pick(&["seconds", "style", "Style"]).into());
        match self.below(7) {
            0 => line.off = !line.off,
            1 => line.note = Some(format!(" {number}")),
            2 => {
                if let Some(value) = line.statement.at_mut(&[Step::Child(0), keyword]) {
                    *value = number;
                }
            }
            3 => {
                if let Statement::Do(Expr { kind: ExprKind::Call(call), .. }) = &mut line.statement
                    && !call.arguments.is_empty()
                {
                    call.arguments.remove(self.below(call.arguments.len()));
                }
            }
            _ => {
                let path: Vec<_> =
                    (0..3).map(|depth| Step::Child(self.below(depth.min(1) * 2 + 1))).collect();
                let length = (1..=3).rfind(|&length| line.statement.at(&path[..length]).is_some());
                if let Some(value) =
                    length.and_then(|length| line.statement.at_mut(&path[..length]))
                {
                    *value = number;
                }
            }
        }
        line
    }

    fn altered_text(&mut self, source: &str) -> String {
        let mut lines: Vec<_> = source.lines().chain(["wait(0)"]).map(str::to_owned).collect();
        for _ in 0..=self.below(2) {
            let at = self.below(lines.len());
            let other = self.below(lines.len());
            let indent = " ".repeat(lines[at].len() - lines[at].trim_start().len());
            match self.below(8) {
                0 => lines[at].clear(),
                1 => lines.swap(at, other),
                2 => lines.insert(at, format!("{indent}print({other})")),
                3 => lines[at] = lines[at].replace(char::is_numeric, &other.to_string()),
                4 => {
                    lines[at] = lines[at].replace("else", "elif n").replace("simultaneous", "if n");
                }
                5 => lines[at] = lines[at].replace("wait", "Wait").replace("n =", "# n ="),
                _ => {
                    let deeper = format!("{indent} ");
                    let held =
                        lines[at + 1..].iter().take_while(|line| line.starts_with(&deeper)).count();
                    for line in &mut lines[at..=at + held] {
                        line.insert_str(0, "    ");
                    }
                    lines.insert(at, format!("{indent}repeat {other}:"));
                }
            }
        }
        lines.join("\n")
    }
}
