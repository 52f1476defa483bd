//! What is asked over HTTP. Paths are from the server's address, and a failure's body is a
//! [`Refusal`](crate::Refusal).

use serde::{Deserialize, Serialize};

use crate::{ClassId, Code, Secret};

/// POST an [`Approach`], and get an [`Answer`].
pub const DOOR: &str = "class/door";
pub const SOCKET: &str = "class/socket";
/// PUT or GET `FILES/HASH`, with `Authorization: Bearer TOKEN`.
pub const FILES: &str = "class/files";
/// GET `LINKS/CLASS-ITEM`, which gives what follows the `#` of an ordinary share link.
pub const LINKS: &str = "class/links";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Approach {
    pub version: u32,
    pub wish: Wish,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wish {
    Start {
        name: String,
        password: String,
        secret: Secret,
    },
    Look {
        code: Code,
    },
    /// As a new student, or as one of the tutor's list whom nobody has been yet.
    Join {
        code: Code,
        name: String,
        secret: Secret,
    },
    /// To come back on this device, which the tutor must allow.
    Knock {
        code: Code,
        name: String,
        secret: Secret,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    /// `names` are those of the tutor's list that are still free.
    Seen { name: String, names: Vec<String>, is_locked: bool },
    /// With the secret, `class` makes a token.
    Entered { class: ClassId, name: String },
}
