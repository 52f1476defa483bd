//! Plays a changed copy of the program out of sight, to see how things stand at some place in it.

use std::sync::Arc;

use runaway_program::table::{self, Op, ScriptOp};
use runaway_program::{Block, BlockId, Expr, Program, Statement};
use runaway_project::{Document, Edit, Place, Project};
use runaway_runtime::{Moment, Reached, Run, Settings, Stage, Stops, Time, Tracing, trace};

use crate::workspace::Workspace;

/// Past these, the answer is not worth a pause to find.
const MOST_BLOCKS: usize = 1500;
const MOST_WORK: u32 = 300_000;
const MOST_SECONDS: f64 = 600.0;

/// A command that is being pointed at.
#[derive(Clone, Debug, PartialEq)]
pub enum Hovered {
    /// In a palette, with the functions that would be copied in for it.
    Offered {
        block: Box<Block>,
        borrowed: Vec<Block>,
    },
    Placed(BlockId),
}

fn copy(program: &Program) -> Option<Project> {
    let is_small = program.walk().nth(MOST_BLOCKS).is_none();
    is_small.then(|| Project::new(Document { program: program.clone(), ..Document::default() }))
}

fn insert(trial: &mut Project, place: Place, blocks: Vec<Block>) -> Option<Vec<BlockId>> {
    trial.apply(Edit::Insert { place, blocks }, None).ok()
}

fn command(op: Op) -> Vec<Block> {
    vec![Statement::Do(table::row(op).starter(None)).into()]
}

/// Why a scene may not be just what the program will have at some place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Doubt {
    /// Blocks with mistakes or empty slots were left out.
    Mistakes,
    /// The run did not get there, so it is the scene as it is set up.
    NotReached,
}

/// The scene when a run first reaches `place`.
pub(crate) fn stage_at(workspace: &Workspace, place: Place) -> (Stage, Option<Doubt>) {
    reach(workspace, place).unwrap_or_else(|| (workspace.set_up.clone(), Some(Doubt::NotReached)))
}

fn reach(workspace: &Workspace, place: Place) -> Option<(Stage, Option<Doubt>)> {
    /// Leaving out one block can make a mistake of another.
    const MOST_TRIES: usize = 4;
    let mut trial = copy(workspace.program())?;
    let stop = insert(&mut trial, place, command(Op::Script(ScriptOp::Stop)))?.pop()?;
    let mut doubt = None;
    for _ in 0..MOST_TRIES {
        match trace(&trial.document().program, &workspace.library, &Tracing::default()) {
            Ok(code) => {
                let mut run = Run::new(code, Settings::default());
                let end = Time::from_seconds(MOST_SECONDS);
                let stops = Stops::At(Arc::new([stop].into()));
                let is_there =
                    run.advance_to(Moment::after(end), &stops, MOST_WORK) == Reached::Stop;
                return (is_there && run.advance(end, MOST_WORK))
                    .then(|| (run.stage().clone(), doubt));
            }
            Err(errors) => {
                let faulty =
                    errors.iter().filter(|error| !error.is_warning).map(|error| error.block);
                trial.apply(Edit::Remove(faulty.collect()), None).ok()?;
                doubt = Some(Doubt::Mistakes);
            }
        }
    }
    None
}

/// A run that is about to do the command and nothing else: at its place in the program, or failing
/// that at the start.
pub fn before(workspace: &Workspace, hovered: &Hovered, cursor: Place) -> Option<Run> {
    let program = workspace.program();
    let (block, borrowed) = match hovered {
        Hovered::Offered { block, borrowed } => (&**block, &borrowed[..]),
        Hovered::Placed(id) => (program.find(*id)?, &[][..]),
    };
    if !matches!(block.statement(), Statement::Do(_)) {
        return None;
    }
    let put = |program: &Program, place: Place| {
        let mut trial = copy(program)?;
        insert(&mut trial, Place::top(program.blocks.len()), borrowed.to_vec())?;
        let id =
            insert(&mut trial, place, vec![Statement::clone(block.statement()).into()])?.pop()?;
        alone(workspace, trial, id)
    };
    // Functions with mistakes in them would stop it from running, so the last try does without
    // them.
    let bare = |with_functions: bool| {
        let is_kept = |block: &&Block| match block.statement() {
            Statement::Def { .. } => with_functions,
            statement => statement.is_setting(),
        };
        put(
            &Program { blocks: program.blocks.iter().filter(is_kept).cloned().collect() },
            Place::top(0),
        )
    };
    let in_place = match hovered {
        Hovered::Offered { .. } => put(program, cursor),
        Hovered::Placed(id) => copy(program).and_then(|trial| alone(workspace, trial, *id)),
    };
    in_place.or_else(|| bare(true)).or_else(|| bare(false))
}

fn alone(workspace: &Workspace, mut trial: Project, block: BlockId) -> Option<Run> {
    let parent = trial
        .apply(Edit::Wrap { blocks: vec![block], wrapper: Statement::Iterative }, None)
        .ok()?
        .pop();
    insert(&mut trial, Place { parent, index: 1 }, command(Op::Script(ScriptOp::Stop)))?;
    insert(&mut trial, Place { parent, index: 0 }, command(Op::Script(ScriptOp::StopOthers)))?;
    // The branches that start after this one must have started, if they are to be stopped.
    let instant = Expr::call(
        None,
        table::row(Op::Script(ScriptOp::Wait)).name,
        vec![Expr::number(Time::UNIT.seconds()).into()],
    );
    insert(&mut trial, Place { parent, index: 0 }, vec![Statement::Do(instant).into()])?;
    let code = trace(&trial.document().program, &workspace.library, &Tracing::default()).ok()?;
    let mut run = Run::new(code, Settings::default());
    let stops = Stops::At(Arc::new([block].into()));
    (run.advance_to(Moment::after(Time::from_seconds(MOST_SECONDS)), &stops, MOST_WORK)
        == Reached::Stop)
        .then_some(run)
}
