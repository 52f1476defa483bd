//! Which blocks really ran, and how often.

use std::collections::{BTreeMap, BTreeSet};

use runaway_program::{Block, BlockId, Call, Program, Statement, walk};
use runaway_runtime::Time;

use crate::check::Check;
use crate::trial::FreshIds;
use crate::words::{has_value, is_called};

/// The times of only so many beginnings of a block are kept.
const MOST_TIMES: usize = 100;

#[derive(Clone, Default)]
pub struct Count {
    pub total: usize,
    times: Vec<Time>,
}

#[derive(Default)]
pub struct Tally {
    /// For each block with a body, the empty block that has been put at the start of that.
    markers: BTreeMap<BlockId, BlockId>,
    begun: BTreeMap<BlockId, Count>,
}

impl Tally {
    /// A loop begins again at each test, and a function never does. So each body is given a block
    /// that does nothing, and that begins just once for each pass or call.
    pub fn of(program: &mut Program) -> Self {
        let mut fresh = FreshIds::after(program);
        let mut markers = BTreeMap::new();
        for top in &mut program.blocks {
            top.for_each_mut(&mut |block| {
                let statement = block.statement();
                let begins_once = matches!(
                    statement,
                    Statement::Iterative | Statement::Simultaneous | Statement::Meanwhile
                );
                if statement.has_body() && !statement.is_setting() && !begins_once {
                    let mut marker = Block::from(Statement::Iterative);
                    fresh.give(&mut marker);
                    markers.insert(block.id, marker.id);
                    block.body.insert(0, marker);
                }
            });
        }
        Self { markers, begun: BTreeMap::new() }
    }

    pub fn note(&mut self, block: BlockId, time: Time) {
        let count = self.begun.entry(block).or_default();
        count.total += 1;
        if count.times.len() < MOST_TIMES {
            count.times.push(time);
        }
    }

    /// A loop's passes, a function's calls, or how often any other block was carried out.
    pub fn of_block(&self, block: BlockId) -> Option<&Count> {
        self.begun.get(self.markers.get(&block).unwrap_or(&block))
    }

    /// Fails with the time at which it ran once too often, if that is what went wrong.
    pub fn judge(&self, check: &Check, program: &Program) -> Result<(), Option<Time>> {
        let least = check.least.unwrap_or(if check.most == Some(0.0) { 0.0 } else { 1.0 });
        let mut plain = Count::default();
        let (mut plain_blocks, mut holders) = (0, Vec::new());
        for (block, is_itself) in chosen(check, program) {
            let count = if is_itself { self.of_block(block.id) } else { self.begun.get(&block.id) };
            match count {
                Some(count) if is_itself && self.markers.contains_key(&block.id) => {
                    holders.push(count);
                }
                Some(count) => {
                    plain_blocks += 1;
                    plain.total += count.total;
                    plain.times.extend(&count.times);
                }
                None => {}
            }
        }
        plain.times.sort();
        // Commands count together, but two loops of two passes are not a loop of four.
        let counts = || holders.iter().map(|&count| (count, 1)).chain([(&plain, plain_blocks)]);
        let most = check.most.map_or(usize::MAX, |most| most as usize);
        if let Some((count, _)) = counts().find(|(count, _)| count.total > most) {
            return Err(count.times.get(most).copied());
        }
        let enough = counts().filter(|(count, _)| count.total as f64 >= least);
        let blocks: usize = enough.map(|(_, blocks)| blocks).sum();
        let wanted = check.different.unwrap_or(usize::from(least > 0.0));
        if blocks >= wanted { Ok(()) } else { Err(None) }
    }
}

/// The live blocks of a program, less its scene and the comments.
pub fn live_blocks(program: &Program) -> Vec<&Block> {
    fn gather<'a>(blocks: &'a [Block], found: &mut Vec<&'a Block>) {
        for block in blocks.iter().filter(|block| block.is_live() && !is_scene(block)) {
            found.push(block);
            gather(&block.body, found);
            gather(&block.arms, found);
        }
    }
    let mut found = Vec::new();
    gather(&program.blocks, &mut found);
    found
}

fn is_scene(block: &Block) -> bool {
    let statement = block.statement();
    statement.is_setting() || statement.call().is_some_and(Call::is_named_scene)
}

/// The blocks that a check is about, each with whether it is of that kind itself, and does not just
/// have such a value in a slot. A check that names no blocks is about them all.
pub fn chosen<'a>(check: &Check, program: &'a Program) -> Vec<(&'a Block, bool)> {
    let is_any = |block: &Block, words: &[String], test: fn(&Statement, &str) -> bool| {
        words.iter().any(|word| test(block.statement(), word))
    };
    let mut blocks = live_blocks(program);
    let defined: BTreeSet<_> = program.blocks.iter().filter_map(function_name).collect();
    if !check.inside.is_empty() {
        let holders = blocks.iter().filter(|block| is_any(block, &check.inside, is_called));
        let within: BTreeSet<_> = holders.flat_map(|it| walk(&it.body)).map(|it| it.id).collect();
        blocks.retain(|block| within.contains(&block.id));
    }
    // A function's calls are counted at its definition, and must not be counted again.
    let undefined: Vec<_> = (check.blocks.iter())
        .filter(|word| !check.inside.is_empty() || !defined.contains(&*word.to_lowercase()))
        .cloned()
        .collect();
    let sort = |block: &'a Block| {
        let words = if function_name(block).is_some() { &check.blocks } else { &undefined };
        let is_itself = check.blocks.is_empty() || is_any(block, words, is_called);
        (is_itself || is_any(block, &undefined, has_value)).then_some((block, is_itself))
    };
    blocks.into_iter().filter_map(sort).collect()
}

fn function_name(block: &Block) -> Option<&str> {
    if let Statement::Def { name, .. } = block.statement() { Some(name.key()) } else { None }
}

/// `program` with the blocks that a check is about doing nothing.
pub fn without(check: &Check, program: &Program) -> Program {
    let gone: BTreeSet<_> = chosen(check, program).iter().map(|(block, _)| block.id).collect();
    let mut program = program.clone();
    for top in &mut program.blocks {
        top.for_each_mut(&mut |block| match block.statement() {
            _ if !gone.contains(&block.id) => {}
            // Its calls would otherwise be mistakes.
            Statement::Def { .. } => block.body.clear(),
            _ => block.line.off = true,
        });
    }
    program
}
