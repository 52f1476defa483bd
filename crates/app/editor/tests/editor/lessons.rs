use runaway_editor::site::ListedLesson;
use runaway_lesson::Lesson;
use serde_json::json;

/// Progress is stored by the one and looked up by the other.
#[test]
fn a_lesson_has_the_same_id_in_the_sites_list_as_in_its_file() {
    for (id, words, expected) in [
        (Some("own"), Some("course-wave"), "own"),
        (None, Some("course-wave"), "course-wave"),
        (None, None, "Wave"),
    ] {
        let listed = json!({ "file": "wave.lesson", "title": "Wave", "id": id, "words": words });
        let listed: ListedLesson = serde_json::from_value(listed).unwrap();
        let lesson = Lesson {
            title: "Wave".to_owned(),
            id: id.map(str::to_owned),
            words: words.map(str::to_owned),
            ..Lesson::default()
        };
        assert_eq!([listed.id(), lesson.id()], [expected; 2]);
    }
}
