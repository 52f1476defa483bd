//! Recording a voice, and files that are made small as they arrive.

use runaway_editor::recording::{Edge, recordings};
use runaway_platform::MicrophoneFault;
use runaway_platform::fake::FakeMicrophone;

use crate::student::*;

const CAST: &str = "add ada = humanoid()\nadd bob = humanoid(x=2)\n";
const START: &str = "Start of the recording";
const END: &str = "End of the recording";

/// A hum, with a second of silence at each end.
fn line(seconds: usize) -> Vec<f32> {
    let rate = FakeMicrophone::RATE as usize;
    let hum = (0..seconds * rate).map(|index| 0.1 * ((index % 240) as f32 / 120.0 - 1.0));
    [vec![0.0; rate], hum.collect(), vec![0.0; rate]].concat()
}

/// As 16-bit PCM.
fn wav(samples: &[f32]) -> Vec<u8> {
    let header = b"RIFF\0\0\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x80\xbb\0\0\0\x77\x01\0\x02\0\x10\0\
        data\xff\xff\xff\xff";
    let data = samples.iter().flat_map(|sample| ((sample * 32767.0) as i16).to_le_bytes());
    header.iter().copied().chain(data).collect()
}

impl Student {
    /// It waits first, so as not to be half of a double click.
    fn press_later(&mut self, name: &str) -> &mut Self {
        self.frames(12).press(name)
    }

    fn speak(&mut self, samples: Vec<f32>) -> &mut Self {
        self.sees("Recording. Speak now.").tab.microphone.sound.replace(samples);
        self.frames(2)
    }

    fn record(&mut self, samples: Vec<f32>) -> &mut Self {
        self.frames(12).click(button("Record*")).speak(samples).press_later("Stop recording")
    }

    fn edges(&self) -> [f64; 2] {
        let take = self.editor().recorder().take().unwrap();
        [Edge::Start, Edge::End].map(|edge| (take.edge_seconds(edge) * 100.0).round() / 100.0)
    }

    fn sounds(&self) -> Vec<String> {
        let sounds = recordings(&self.editor().session().workspace);
        sounds.map(|(name, seconds)| format!("{name} {:.1}", seconds.unwrap())).collect()
    }

    fn media(&self) -> Vec<(&str, usize)> {
        let files = self.editor().session().workspace.document().media.files();
        files.map(|(name, bytes)| (name, bytes.len())).collect()
    }

    fn has_microphone(&self) -> bool {
        self.tab.microphone.users.get() > 0
    }
}

#[test]
fn a_line_is_recorded_trimmed_heard_and_kept_in_one_step() {
    let mut student = student(CAST);
    student.keys("v").record(line(2)).sees("2.3 s long*");
    assert!(!student.has_microphone());
    assert_eq!(student.edges(), [0.9, 3.2]);
    student.drag_by(slider(END), -98.0, 0.0).sees("1.3 s long*");

    student.press_later("Robot").finds(button("Stop listening"));
    assert_eq!(student.tab.voices.borrow().len(), 1);
    student.finds(button("Listen"));
    assert!(student.tab.voices.borrow().is_empty());

    student.press("Who speaks: ada").choose("bob");
    student.click(field("What is said")).types("Hello!");
    student.frames(12).double_click(button("Keep")).loses(dialog("*"));
    student.assert_text("*x=2)\n*bob.speak(\"voice 1.wav\", \"Hello!\")\n");
    assert_eq!(student.sounds(), ["voice 1.wav 1.3"]);
    assert!(student.media()[0].1 < 11_000);

    student.keys("Control+z").assert_text(CAST);
    assert!(student.sounds().is_empty());
    student.keys("Control+y").reload().frames(3);
    assert_eq!(student.sounds(), ["voice 1.wav 1.3"]);
    assert!(!student.has(words("*cannot open*")));
}

#[test]
fn it_can_all_be_done_with_keys_and_with_no_character() {
    let mut student = student("wait(1)\n");
    student.keys("v").frames(5).keys("Enter").speak(line(1)).keys("Enter Tab Tab");
    assert_eq!(student.focused().unwrap(), START);
    student.keys("ArrowRight ArrowRight Tab Shift+ArrowLeft");
    assert_eq!(student.edges(), [1.0, 1.7]);
    student.keys("Home");
    assert_eq!(student.edges(), [1.0, 1.1]);
    student.keys("End Tab Tab Tab Tab Tab Control+a").types("a/b.WAV").keys("Tab Tab Enter");
    student.loses(dialog("*")).assert_text("wait(1)\nplay_sound(\"a b.wav\")\n");
    assert_eq!(student.sounds(), ["a b.wav 2.0"]);
}

#[test]
fn a_finger_trims_it_on_a_phone() {
    let mut student = Student::open(Default::default(), Device::PHONE, CAST);
    student.keys("v").record(line(2));
    let from = student.point(slider(START));
    student.touch(from).slide(from + egui::vec2(40.0, 3.0)).slide(from + egui::vec2(80.0, 9.0));
    assert!((1.8..2.1).contains(&student.lift().edges()[0]), "{:?}", student.edges());
    student.tap(button("Keep")).assert_text("*ada.speak(*");
}

#[test]
fn each_fault_of_the_microphone_says_what_to_do() {
    let mut student = student(CAST);
    student.keys("v");
    for (fault, advice) in [
        (MicrophoneFault::Refused, "*allow the microphone*"),
        (MicrophoneFault::Forbidden, "*a tab of its own*"),
        (MicrophoneFault::Missing, "*Plug one in*"),
        (MicrophoneFault::Busy, "*Close any call*"),
        (MicrophoneFault::Insecure, "*https*"),
    ] {
        student.tab.microphone.fault.replace(Some(fault));
        student.press_later("Record").finds(alert(advice));
    }
    student.tab.microphone.fault.take();
    student.record(line(1)).loses(alert("*https*")).finds(slider(START));
}

#[test]
fn a_take_outlasts_closing_silence_and_a_double_click() {
    let mut student = student(CAST);
    student.keys("v").double_click(button("Record")).speak(line(1));
    assert_eq!(student.tab.microphone.users.get(), 1);
    student.keys("Escape").sees("Your recording is not in the project yet*");
    assert!(!student.has_microphone());
    student.keys("v").sees("1.3 s long*");
    student.record(line(0)).finds(alert("Nothing was heard*")).sees("1.3 s long*");
}

#[test]
fn the_microphone_is_let_go_however_a_recording_ends() {
    let mut student = student(CAST);
    student.tab.microphone.is_asking.set(true);
    student.keys("v").press("Record").sees("If your browser asks*").keys("Escape");
    student.tab.microphone.is_asking.set(false);
    assert!(!student.frames(3).has_microphone());

    student.keys("v").press_later("Record").sees("Recording. Speak now.");
    student.tab.microphone.sound.replace(line(70));
    student.sees("*one minute at most*").sees("59.1 s long*");
    assert!(!student.has_microphone());

    student.press_later("Record again").speak(line(1)).tab.microphone.is_unplugged.set(true);
    student.sees("*was switched off*").sees("1.3 s long*");
    assert!(!student.has_microphone());
}

#[test]
fn the_story_is_silent_while_the_recorder_is_open() {
    let mut student = student("play_sound(rain)\nwait(20)\n");
    student.press("Play").frames(5);
    assert!(!student.tab.voices.borrow().is_empty());
    student.keys("v").finds(dialog("Record a voice")).frames(2);
    assert!(student.tab.voices.borrow().is_empty());
}

#[test]
fn a_recording_is_never_replaced_by_name_but_can_be_changed_and_deleted() {
    let mut student = student(CAST);
    student.keys("v").record(line(2)).press_later("Keep");
    let program = student.text();
    student.keys("v").record(line(1));
    assert_eq!(student.value(field("Name")), "voice 2");
    student.click(field("Name")).keys("Control+a").types("Voice 1");
    student.finds(alert("There is already a voice 1.wav*")).press_later("Keep");

    student.press_later("Change voice 1.wav").sees("2.3 s long*");
    student.click(slider(START)).keys("Shift+ArrowRight").press_later("Keep");
    assert_eq!(student.assert_text(&program).sounds(), ["voice 1.wav 1.8"]);

    student.keys("v").sees("1.3 s long*").press_later("Delete voice 1.wav");
    assert!(student.sounds().is_empty());
    assert_eq!(student.keys("Escape Control+z").sounds(), ["voice 1.wav 1.8"]);
}

#[test]
fn dropped_files_are_made_smaller_and_still_replace_themselves() {
    let mut student = student(CAST);
    let picture = read("assets/models/bird/picture.png");
    let photo = [picture.clone(), vec![0; 2_000_000]].concat();
    student.tab.compressed_picture.replace(Some(("jpg".to_owned(), picture.clone())));
    student.drop_files(&[("sea.png", &photo)]).sees("sea.jpg was made smaller: 2.0 MB to * kB.*");
    student.drop_files(&[("sea.png", &photo)]).sees("*sea.jpg has taken the place*");
    assert_eq!(student.media(), [("sea.jpg", picture.len())]);

    student.drop_files(&[("song.wav", &wav(&line(8)))]).sees("*smaller: 1.0 MB to 0.2 MB.");
    assert_eq!(student.assert_text("*play_sound(\"song.wav\")*").sounds(), ["song.wav 10.0"]);

    student.tab.compressed_picture.replace(Some(("jpg".to_owned(), vec![0; 3_000_000])));
    student.drop_files(&[("sun.png", &photo)]).sees("sun.png is now the sky*");
}

#[test]
fn a_smaller_file_keeps_a_name_that_the_program_uses_or_that_tells_it_from_another() {
    let mut student = student("play_sound(\"song.flac\")\n");
    let sound = wav(&line(1));
    student.drop_files(&[("song.flac", &sound), ("a.flac", &sound), ("a.ogg", &sound)]);
    student.sees("3 files were made smaller*");
    assert_eq!(student.sounds(), ["a.ogg 3.0", "a.wav 3.0", "song.flac 3.0"]);
}
