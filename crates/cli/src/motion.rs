//! A project in which a humanoid performs a BVH file.

use std::path::Path;

use runaway_model::Name;
use runaway_model::rig::TEMPLATE;
use runaway_motion::{Bvh, Matching, function_name, perform};
use runaway_program::{Expr, Program, Statement, text};
use runaway_project::Document;
use runaway_words::tr;

use crate::models::Models;
use crate::source::read_bytes;

/// With what was left out. Otherwise the line and the words of why not.
pub fn open(path: &Path, models: &Models) -> Result<(Document, Vec<String>), (usize, String)> {
    let bvh =
        Bvh::parse(&read_bytes(path)?).map_err(|error| (error.line, error.fault.to_string()))?;
    let matching = Matching::guess(&bvh);
    let kind = Name::new(TEMPLATE);
    let mut models = models.clone();
    models.load(&kind);
    let model =
        models.library.get(&kind).ok_or_else(|| (1, tr!("motion-no-performer", model = kind)))?;
    let left_out =
        if matching.has_limbs() { matching.left_out(&bvh) } else { vec![tr!("motion-no-limbs")] };
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let who = Name::new(&tr!("preset-performer"));
    let name = function_name(&stem, |name| *name == who);
    let blocks = vec![
        Statement::Add { name: who.clone(), model: kind.clone(), settings: Vec::new() }.into(),
        Statement::Do(Expr::call(None, name.clone(), vec![Expr::name(who).into()])).into(),
        perform(&bvh, &matching, name, model, &kind),
    ];
    // Reading it back gives each block an id.
    let program = text::parse(&text::print(&Program { blocks })).program;
    let folded = program.blocks.last().map(|function| function.id).into_iter().collect();
    Ok((Document { name: stem.into_owned(), program, folded, ..Document::default() }, left_out))
}
