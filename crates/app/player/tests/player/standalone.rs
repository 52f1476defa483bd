//! A project as one web page. The browser's tests open a real one.

use std::collections::BTreeMap;
use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use miniz_oxide::inflate::decompress_to_vec_zlib;
use runaway_model::{Folder, Library, Name};
use runaway_platform::fake::root;
use runaway_player::site::Site;
use runaway_player::standalone::{Page, TEMPLATE};
use runaway_project::{Document, link};
use runaway_runtime::Take;

fn built_in(model: &str) -> Folder {
    let entries = fs::read_dir(root().join("assets/models").join(model)).unwrap();
    let mut folder = Folder::default();
    for entry in entries.map(Result::unwrap) {
        folder.insert(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap());
    }
    folder
}

fn page(title: &str, document: &Document, take: Option<&Take>) -> Page {
    let mut library = Library::default();
    library.supply_codecs(Some(runaway_codecs::linked()));
    for model in ["humanoid", "footballer", "spider"] {
        library.supply(Name::new(model), Ok(built_in(model)));
    }
    document.stock(&mut library);
    for model in library.names().cloned().collect::<Vec<_>>() {
        library.load(&model);
    }
    Page::new(title, document, take, &library, &Site::default())
}

fn write(page: Page) -> String {
    let content = |path: &String| {
        if path == TEMPLATE { "<title><!--title--></title>\n<!--files-->" } else { path }.into()
    };
    let fetched = page.wanted().iter().map(content).collect();
    page.write(fetched).unwrap()
}

fn files(html: &str) -> BTreeMap<&str, Vec<u8>> {
    let holders = html.lines().filter_map(|line| line.split_once("data-path=\""));
    let files = holders.map(|(_, rest)| {
        let (path, rest) = rest.split_once("\">").unwrap();
        let packed = BASE64_STANDARD.decode(rest.strip_suffix("</script>").unwrap()).unwrap();
        (path, decompress_to_vec_zlib(&packed).unwrap())
    });
    files.collect()
}

#[test]
fn a_page_has_the_project_its_take_and_only_the_models_that_it_needs() {
    let mut document = Document::from_text("Match", "add kit = footballer()\n");
    document.media.insert("cheer.wav", b"RIFF".to_vec());
    let html = write(page("Match", &document, Some(&Take::new(7))));
    let files = files(&html);
    let shared = link::read(str::from_utf8(&files["project.runaway"]).unwrap()).unwrap();
    assert_eq!(shared.document.media, document.media);
    assert_eq!(Take::from_json(&shared.take.unwrap()), Some(Take::new(7)));

    let site: Site = serde_json::from_slice(&files["assets/index.json"]).unwrap();
    let names: Vec<_> = site.models.iter().map(|listing| &listing.name).collect();
    assert_eq!(names, ["footballer", "humanoid"]);
    for listing in &site.models {
        for file in &listing.files {
            let path = format!("assets/models/{}/{file}", listing.name);
            let own = fs::read(root().join(&path)).unwrap();
            // A scene is carried as the player reads it.
            assert!(if file.ends_with(".glb") {
                files[&*path].starts_with(b"RWsc")
            } else {
                files[&*path] == own
            });
        }
    }
    assert!(files.contains_key("player.wasm") && !files.contains_key("codecs.wasm"));
}

#[test]
fn the_codecs_come_along_when_a_model_needs_them() {
    let mut document = Document::from_text("", "add thing = crate()\n");
    let mut folder = Folder::default();
    folder.insert("crate.wrl", b"#VRML V2.0 utf8\nShape { geometry Box {} }\n".to_vec());
    document.models.insert(Name::new("crate"), folder);
    assert!(files(&write(page("", &document, None))).contains_key("codecs.wasm"));
}

#[test]
fn what_a_user_wrote_stays_text() {
    let title = "</title><script>alert(1)</script><!--files-->";
    let html = write(page(title, &Document::from_text(title, "print(\"</script><b>\")\n"), None));
    let first_line = html.lines().next().unwrap();
    assert_eq!(first_line.matches('<').count(), 2, "{first_line}");
    assert!(!html.contains("<b>"));
}

#[test]
fn a_front_page_in_place_of_the_template_is_refused() {
    let page = page("", &Document::default(), None);
    let fetched = page.wanted().iter().map(|_| "<!doctype html>".into()).collect();
    assert!(page.write(fetched).unwrap_err().to_string().contains(TEMPLATE));
}
