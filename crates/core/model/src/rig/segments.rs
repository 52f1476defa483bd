//! A model as a folder of mesh files, one for each part, so that other programs can open it.

use glam::Affine3A;
use glass_case::Axis;
use serde_json::Value;

use crate::description::{At, Description};
use crate::{Folder, Mesh, Model};

/// The body's keys that say nothing of its meshes.
const KEPT: [&str; 9] =
    ["colliders", "gait", "solid", "names", "shelf", "role", "title", "credit", "license"];

/// Makes a named mesh into a glTF file.
type Writer<'a, E> = &'a dyn Fn(&str, Mesh) -> Result<Vec<u8>, E>;

impl Model {
    /// With each part as it usually looks, in a `.glb` file that `write` makes of its name and
    /// mesh.
    pub fn as_segments<E>(&self, write: Writer<'_, E>) -> Result<Folder, E> {
        let mut folder = Folder::default();
        let mut body = self.describe_plainly(0, &mut folder, write)?;
        let kept = self.description.others.iter().filter(|(key, _)| KEPT.contains(&key.as_str()));
        body.others.extend(kept.map(|(key, value)| (key.clone(), value.clone())));
        let seats = Vec::from_iter(self.seats().iter().map(|it| Value::from(&it.to_array()[..])));
        body.others.extend((!seats.is_empty()).then(|| ("seat".to_owned(), seats.into())));
        folder.insert(Folder::DESCRIPTION, body.write().into_bytes());
        if !self.moves.is_empty() {
            folder.insert(Folder::MOVES, self.moves.join("\n").into_bytes());
        }
        Ok(folder)
    }

    fn describe_plainly<E>(
        &self,
        part: usize,
        folder: &mut Folder,
        write: Writer<'_, E>,
    ) -> Result<Description, E> {
        let joint = self.joint(part);
        let mut own = Description::body();
        if part == 0 {
            own.pivot = Some(joint.pivot.into());
        } else {
            own = Description {
                name: self.parts[part].name.to_string(),
                at: Some(At::Point(joint.attach.into())),
                ..Description::default()
            };
            Axis::ALL.into_iter().for_each(|axis| own.set_limit(axis, joint.limit(axis)));
        }
        own.rest = Some(joint.rest.0).filter(|rest| *rest != [0.0; 3]);
        own.others.extend(
            self.shaper(part)
                .and_then(|it| it.others.get("rolls"))
                .map(|it| ("rolls".to_owned(), it.clone())),
        );
        let mesh = self.usual_mesh(part);
        if mesh.triangle_count() > 0 {
            // Names are only unique among siblings.
            let name = format!("{part:02}_{}", if part == 0 { "body" } else { &own.name });
            let file = format!("{name}.glb");
            folder.insert(&file, write(&name, mesh)?);
            own.mesh = Some(file);
        }
        for child in (part + 1..self.parts.len()).filter(|&it| self.joint(it).parent == Some(part))
        {
            own.parts.push(self.describe_plainly(child, folder, write)?);
        }
        Ok(own)
    }

    /// All that a part usually wears, with its named colours worked in.
    fn usual_mesh(&self, part: usize) -> Mesh {
        let outfit = &self.wardrobe.usual;
        let segment = self.parts[part].segment.as_ref();
        let skin = segment.filter(|_| self.skin.is_some()).map(|it| &it.cut);
        let pieces =
            self.wardrobe.worn(outfit).filter(|piece| piece.part == part).map(|piece| &piece.mesh);
        let mut whole = Mesh::default();
        for mesh in segment.map(|it| &it.mesh).into_iter().chain(skin).chain(pieces) {
            whole.append(mesh, Affine3A::IDENTITY);
        }
        whole.colors =
            (0..whole.colors.len()).map(|vertex| whole.color_in(vertex, outfit)).collect();
        whole.dyes.clear();
        whole
    }
}
