//! The page's Content-Security-Policy lets it reach no other site, but for a class server that the
//! site's `settings.json` names.

use std::fs;
use std::io::{Error, Result};
use std::path::Path;

use serde_json::Value;

const DIRECTIVE: &str = "connect-src 'self'";

pub fn allow_class_server(site: &Path) -> Result<()> {
    let Ok(page) = fs::read_to_string(site.join("index.html")) else { return Ok(()) };
    let settings = fs::read_to_string(site.join("settings.json")).unwrap_or_else(|_| "{}".into());
    let wrong = |reason: &dyn std::fmt::Display| Error::other(format!("settings.json: {reason}"));
    let settings: Value =
        serde_json::from_str(settings.trim_start_matches('\u{feff}')).map_err(|it| wrong(&it))?;
    let sources = sources(&settings["class"]).ok_or_else(|| {
        wrong(&"\"class\" must be an address such as \"https://class.example.org/\"")
    })?;
    let changed = with_sources(&page, &sources);
    if changed == page { Ok(()) } else { crate::replace(&site.join("index.html"), changed) }
}

/// What to add to the policy, which is nothing for no server, or for one on the site's own host.
fn sources(address: &Value) -> Option<String> {
    let address = if address.is_null() { "./" } else { address.as_str()? };
    if address.starts_with(['.', '/']) && !address.starts_with("//") {
        return Some(String::new());
    }
    let (secure, rest) = address.strip_prefix("http")?.split_once("://")?;
    let host = rest.split('/').next()?;
    let is_host = |letter: char| letter.is_ascii_alphanumeric() || ".-:".contains(letter);
    (matches!(secure, "" | "s") && !host.is_empty() && host.chars().all(is_host))
        .then(|| format!(" http{secure}://{host} ws{secure}://{host}"))
}

fn with_sources(page: &str, sources: &str) -> String {
    let Some((before, rest)) = page.split_once(DIRECTIVE) else { return page.to_owned() };
    format!("{before}{DIRECTIVE}{sources}{}", &rest[rest.find([';', '"']).unwrap_or(0)..])
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn only_the_named_server_is_allowed_and_only_while_it_is_named() {
        let page = "<meta content=\"connect-src 'self'; img-src 'self'\">";
        let allowed =
            with_sources(page, &sources(&json!("https://class.example.org:8/a/")).unwrap());
        let both = "'self' https://class.example.org:8 wss://class.example.org:8; img";
        assert!(allowed.contains(both), "{allowed}");
        assert_eq!(with_sources(&allowed, &sources(&Value::Null).unwrap()), page);
        for wrong in [json!("https://a; script-src *"), json!("class.example.org"), json!(true)] {
            assert_eq!(sources(&wrong), None, "{wrong}");
        }
    }
}
