//! What must hold of every gesture on every program, tried on seeded random ones.

use std::rc::Rc;

use rand_core::RngCore as _;
use rand_pcg::Pcg32;
use runaway_editor::export::{ExportOptions, Kind};
use runaway_editor::{Action, BlockAction, Launch, Naming, PlayAction};
use runaway_export::Format;
use runaway_platform::fake::Fake;
use runaway_program::{BlockId, Statement};
use runaway_project::Edit;
use runaway_project::refactor::Named;
use runaway_runtime::{Input, Key, Outcome, Run, Settings, Time, compile};

use crate::driver::{Driver, editor};
use crate::exporting::export;

/// Few, so that they meet, and with some that mean something already.
const NAMES: [&str; 10] = ["a", "b", "c", "i", "n", "f", "red", "time", "wait", "fresh"];

struct Dice(Pcg32);

impl Dice {
    fn new(seed: u64) -> Self {
        Self(Pcg32::new(seed, 1))
    }

    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn pick<'a>(&mut self, words: &[&'a str]) -> &'a str {
        words[self.below(words.len())]
    }

    /// `names` are the variables in reach.
    fn lines(&mut self, depth: usize, names: &[&str], may_call: bool) -> String {
        (0..=self.below(3)).map(|_| self.block(depth, names, may_call)).collect()
    }

    fn block(&mut self, depth: usize, names: &[&str], may_call: bool) -> String {
        let indent = "    ".repeat(depth);
        let [one, other] = [self.pick(names), self.pick(names)];
        let inner = |dice: &mut Self| dice.lines(depth + 1, names, may_call);
        let line = match self.below(if depth < 3 { 12 } else { 6 }) {
            0 => format!("print({one} + time)\n"),
            1 => format!("{one} += {other} + 1\n"),
            2 => format!("ada.yaw({one}, seconds=0.5)\n"),
            3 => "ada.colour(c, seconds=0)\n".to_owned(),
            4 if may_call => format!("f(n={one})\n"),
            4 | 5 => format!("wait(1)  # {one}\n"),
            6 => format!("repeat 2:\n{}", inner(self)),
            7 => format!("simultaneous:\n{}", inner(self)),
            8 => format!(
                "for i in [1, 2]:\n{}",
                self.lines(depth + 1, &[names, &["i"]].concat(), may_call)
            ),
            9 => {
                format!("if {one} > 2:\n{}{indent}elif {other} > 1:\n{}", inner(self), inner(self))
            }
            _ => format!("if {one} > {other}:\n{}{indent}else:\n{}", inner(self), inner(self)),
        };
        format!("{}{indent}{line}", if self.below(8) == 0 { "\n" } else { "" })
    }

    fn program(&mut self) -> String {
        let main = self.lines(0, &["a", "b"], true);
        let function = self.lines(1, &["a", "b", "n"], false);
        let last = self.lines(0, &["a", "b"], true);
        format!(
            "add ada = humanoid()\n\na = 1\nb = 2\nc = \"blue\"\n{main}\n\
             def f(n):\n    local b = 3\n{function}\n{last}print([a, b])\n"
        )
    }

    /// Rows that follow one another, as Shift and a click select them.
    fn select(&mut self, driver: &mut Driver) -> Vec<BlockId> {
        let count = driver.document().program.walk().count();
        let first = 2 + self.below(count - 1);
        driver.select_blocks(first..=count.min(first + self.below(5)));
        driver.session().selection.blocks.clone()
    }
}

/// Gives `check` many programs, each in the same editor.
fn for_each_program(mut check: impl FnMut(&mut Driver, &mut Dice)) {
    let mut driver = editor("add ada = humanoid()\n");
    for seed in 0..250 {
        let mut dice = Dice::new(seed);
        driver.act(Action::Type(dice.program())).effects.clear();
        check(&mut driver, &mut dice);
    }
}

/// What it prints, when it ends, and how its one character then stands.
fn result(driver: &Driver) -> String {
    let workspace = &driver.session().workspace;
    let code = compile(workspace.program(), &workspace.library)
        .unwrap_or_else(|errors| panic!("{errors:?}\n{}", driver.text()));
    let mut run = Run::new(code, Settings::default());
    run.play_to(Time::from_seconds(3600.0));
    let parts: Vec<_> = run.sample()["parts"].as_object().unwrap().values().cloned().collect();
    format!(
        "{:?} {:?} {} {parts:?}",
        run.journal().output(),
        run.now(),
        run.outcome() == Some(&Outcome::Finished)
    )
}

#[test]
fn cut_then_paste_and_duplicate_then_delete_change_nothing() {
    let mut duplicated = 0;
    for_each_program(|driver, dice| {
        let before = driver.document().text();
        dice.select(driver);
        assert_ne!(driver.act(BlockAction::Cut).document().text(), before);
        assert_eq!(driver.paste().document().text(), before);

        dice.select(driver);
        if driver.act(BlockAction::Duplicate).document().text() != before {
            duplicated += 1;
            assert_eq!(driver.act(BlockAction::Delete).document().text(), before);
        }
    });
    assert!(duplicated > 200, "{duplicated}");
}

#[test]
fn a_rename_a_wrap_or_a_new_function_never_changes_a_run() {
    let mut made = [0; 3];
    for_each_program(|driver, dice| {
        let expected = result(driver);
        for kind in [0, 0, 0, 1, 2, 0] {
            let before = driver.text();
            let blocks = dice.select(driver);
            let workspace = &driver.session().workspace;
            let (block, scope) = workspace.scope_at(blocks[0]).unwrap();
            let names: Vec<_> = scope.names().cloned().collect();
            let named = match block.statement() {
                Statement::Def { name, .. } => {
                    Named::Function { name: name.clone(), block: block.id }
                }
                _ => Named::Value { name: names[dice.below(names.len())].clone(), block: block.id },
            };
            // Putting branches in order is what that wrap is for.
            let is_branch = scope.within.iter().any(|outer| outer.statement().starts_branches());
            let action = match kind {
                0 => Naming::Rename(named).action(dice.pick(&NAMES), workspace).ok(),
                1 => (!is_branch).then(|| BlockAction::Wrap(Statement::Iterative).into()),
                _ => Naming::FunctionFrom(blocks).action(dice.pick(&NAMES), workspace).ok(),
            };
            let Some(action) = action else { continue };
            made[kind] += usize::from(driver.act(action).text() != before);
            assert_eq!(result(driver), expected, "{before}\nbecame\n{}", driver.text());
        }
    });
    assert!(made.iter().all(|&count| count > 25), "{made:?}");
}

#[test]
fn a_link_and_every_export_show_the_run_that_the_editor_showed() {
    let game = "\
add ada = humanoid()

repeat 4:
    ada.move(forward, random(0.1, 0.9), seconds=0.3)
ada.say(\"at \" + ada.x + \" \" + ada.z, seconds=0.2)
stop()

on key(\"a\"):
    ada.yaw(random(10, 80), seconds=0.1)
";
    let tab = Rc::new(Fake::default());
    tab.site.borrow_mut().insert("game.rwy".to_owned(), game.into());
    let mut driver =
        Driver::visit(tab, Launch { open: Some("game.rwy".to_owned()), ..Launch::default() });
    let key = Key::named("a").unwrap();
    for seed in 0..4 {
        let mut dice = Dice::new(seed);
        driver.act(PlayAction::PlayOrPause);
        for input in
            [Input::Press, Input::Release, Input::Press, Input::Release].map(|input| input(key))
        {
            driver.pass_seconds(0.05 * dice.below(4) as f64).act(PlayAction::Input(input));
        }
        let shown = driver.pass_seconds(2.0).editor.sample();
        let [x, _, z]: [f64; 3] =
            serde_json::from_value(shown["parts"]["ada"]["position"].clone()).unwrap();
        assert_ne!(x, 0.0);
        driver.act(PlayAction::Stop).act(Edit::Rename(format!("Take {seed}")));

        let share = driver.share();
        assert!(!share.prefers_replay, "a game is for playing");
        assert_eq!(Driver::follow(&share.replay.unwrap()).play_to_end().editor.sample(), shown);
        assert_ne!(Driver::follow(&share.link.unwrap()).play_to_end().editor.sample(), shown);

        export(&mut driver, |usual| usual);
        let photographs = driver.studio.photographs.take();
        let said = &photographs.last().unwrap().captions.bubbles[0].text;
        let numbers: Vec<f64> = said.split(' ').skip(1).map(|word| word.parse().unwrap()).collect();
        assert!((numbers[0] - x).abs() + (numbers[1] - z).abs() < 1e-6, "{said}");

        export(&mut driver, |usual| ExportOptions { kind: Kind::Baked(Format::Csv), ..usual });
        let table = String::from_utf8(driver.tab.downloads.take().pop().unwrap().1).unwrap();
        let last = table.lines().next_back().unwrap();
        let has = |metres: f64| {
            last.split(',')
                .any(|cell| cell.parse().is_ok_and(|number: f64| (number - metres).abs() < 1e-3))
        };
        assert!(has(x) && has(z), "{last}");
        driver.act(runaway_editor::ExportAction::Close);
    }
}
