//! Why a JSON file was refused, for someone who has never heard of Rust.

use crate::tr;

/// serde_json's words for an error, without its names for types, and without the line and the
/// column that they end with.
pub fn json_reason(error: &dyn std::fmt::Display) -> String {
    let words = error.to_string();
    let reason = words.rsplit_once(" at line ").map_or(words.as_str(), |(reason, _)| reason);
    reworded(reason).unwrap_or_else(|| reason.to_owned())
}

fn reworded(reason: &str) -> Option<String> {
    let after = |start: &str| reason.strip_prefix(start);
    if let Some(key) = after("missing field ") {
        return Some(tr!("json-missing", key = key.trim_matches('`')));
    } else if let Some(key) = after("duplicate field ") {
        return Some(tr!("json-twice", key = key.trim_matches('`')));
    } else if let Some(rest) = after("unknown field ").or(after("unknown variant ")) {
        let (found, known) = rest.rsplit_once(", expected ")?;
        let known = known.trim_start_matches("one of ").replace(" or ", ", ").replace('`', "\"");
        return Some(tr!("json-unknown", found = found.trim_matches('`'), known = known));
    }
    let (found, wanted) = reason.rsplit_once(", expected ")?;
    let found = match found.strip_prefix("invalid length ") {
        Some(count) => tr!("json-list-of", count = count),
        None => given(found.strip_prefix("invalid ")?.split_once(": ")?.1),
    };
    Some(tr!("json-wrong-kind", found = found, wanted = needed(wanted)))
}

/// From `sequence`, `string "a"`, ``integer `1` `` and the like.
fn given(found: &str) -> String {
    match found {
        "sequence" => tr!("json-list"),
        "map" => tr!("json-object"),
        "unit value" => "null".to_owned(),
        _ => {
            let start = found.find(['"', '`']).unwrap_or(0);
            found[start..].trim_matches('`').chars().take(40).collect()
        }
    }
}

fn needed(wanted: &str) -> String {
    let length =
        wanted.strip_prefix("an array of length ").or(wanted.strip_prefix("a tuple of size "));
    match wanted {
        _ if let Some(count) = length => tr!("json-list-of", count = count),
        "usize" | "u8" | "u16" | "u32" | "u64" => tr!("json-count"),
        "isize" | "i8" | "i16" | "i32" | "i64" => tr!("json-whole-number"),
        "f32" | "f64" => tr!("json-number"),
        "a string" | "a borrowed string" | "variant identifier" => tr!("json-text"),
        "a boolean" => tr!("json-truth"),
        "a sequence" => tr!("json-list"),
        _ if wanted == "a map" || wanted.contains("struct ") || wanted.contains("enum ") => {
            tr!("json-object")
        }
        // Our own readers say what they want in plain words.
        _ => wanted.to_owned(),
    }
}
