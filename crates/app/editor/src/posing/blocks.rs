//! A pose as the blocks that make it.

use glass_case::Axis;
use runaway_program::table::{self, Op, PartOp};
use runaway_program::{Argument, Block, BlockId, Expr, Name, Parameter, Statement};
use runaway_runtime::PartRef;

use super::{Posing, angle, find};
use crate::selection::PartId;
use crate::workspace::Workspace;

const WHO: &str = "who";
const SECONDS: &str = "seconds";

fn command(subject: Expr, op: Op, arguments: Vec<Argument>) -> Block {
    Statement::Do(Expr::call(Some(subject), table::row(op).name, arguments)).into()
}

fn at_once(body: Vec<Block>) -> Block {
    Block { body, ..Statement::Simultaneous.into() }
}

impl Posing {
    /// A simultaneous block that takes the scene from how it stands at the cursor to the pose.
    pub fn block(&self, workspace: &Workspace) -> Option<Block> {
        let turn = |(part_id, axis, degrees): (PartId, Axis, f64)| {
            Some(command(
                part_id.expr(workspace)?,
                Op::Part(PartOp::TurnTo(axis)),
                vec![Expr::number(degrees).into()],
            ))
        };
        Some(at_once(self.changes().filter_map(turn).collect()))
            .filter(|block| !block.body.is_empty())
    }

    /// A function that takes such a character from any pose to this one's, and a call of it.
    pub(super) fn function(&self, character: BlockId, name: &Name) -> Option<(Block, Block)> {
        let index = find(&self.stage, PartId::body(character))?.body();
        let body = &self.stage.bodies()[index];
        let mut lines = Vec::new();
        let model = &body.model;
        let rest = body.model.rest_pose();
        let angle = |part: usize, axis| angle(&self.stage, PartRef::new(index, part), axis);
        let is_at_rest = |top: usize| {
            model.skeleton.subtree(top).all(|part| {
                Axis::ALL.iter().all(|&axis| (angle(part, axis) - rest[part][axis]).abs() < 0.005)
            })
        };
        let mut pending = vec![0];
        while let Some(part) = pending.pop() {
            let subject = || Expr::name(WHO).member(model.path(part));
            let seconds = || Argument { keyword: Some(SECONDS.into()), value: Expr::name(SECONDS) };
            if part > 0 && is_at_rest(part) {
                lines.push(command(subject(), Op::Part(PartOp::Reset), vec![seconds()]));
                continue;
            }
            // The way that the body faces is part of the pose only if it was turned for it.
            let was_turned = |axis| {
                self.changes().any(|(part_id, turned, _)| {
                    (part_id, turned) == (PartId::body(character), axis)
                })
            };
            let is_posed = |&axis: &Axis| (part, axis) != (0, Axis::Yaw) || was_turned(axis);
            for axis in model.joint(part).axes().filter(is_posed) {
                let degrees = Expr::number((angle(part, axis) * 100.0).round() / 100.0 + 0.0);
                lines.push(command(
                    subject(),
                    Op::Part(PartOp::TurnTo(axis)),
                    vec![degrees.into(), seconds()],
                ));
            }
            pending.extend(model.parts[part].children.iter().rev());
        }
        let parameters = vec![
            Parameter::new(WHO.into(), Some(model.name.clone())),
            Parameter::new(SECONDS.into(), None),
        ];
        let function = Block {
            body: vec![at_once(lines)],
            ..Statement::Def { name: name.clone(), parameters }.into()
        };
        let call = Expr::call(
            None,
            name.clone(),
            vec![Expr::name(body.name.clone()).into(), Expr::number(1.0).into()],
        );
        Some((function, Statement::Do(call).into()))
    }
}
