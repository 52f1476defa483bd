//! Sizes, counts and rates. `docs/schools/class-server.md` lists them for whoever runs a server.

pub const STUDENTS: usize = 100;
/// A further one takes the place of the oldest.
pub const DEVICES_A_STUDENT: usize = 4;
/// Likewise.
pub const TUTORS_PAGES: usize = 8;
/// Devices that wait to be let back in. Likewise.
pub const KNOCKS: usize = 40;
pub const GROUP: usize = 4;
pub const WORKS_A_MEMBER: usize = 200;
/// Each opening of a project that edits it is another author.
pub const AUTHORS_A_WORK: usize = 5000;
pub const HANDOUTS: usize = 200;
pub const EXHIBITS: usize = 100;
pub const LINKS_A_MEMBER: usize = 100;

/// In letters: of a student; of a class or a project; and of a note, a hint or a block.
pub const NAME: usize = 24;
pub const TITLE: usize = 80;
pub const NOTE: usize = 500;

pub const REQUEST_BYTES: usize = 600_000;
/// Of all the edits in one request. With their quotes escaped, they fit in it, and in a message of
/// NATS.
pub const EDIT_BYTES: usize = 250_000;
pub const EDITS_A_REQUEST: usize = 200;
/// Since a project's last snapshot.
pub const TAIL_EDITS: usize = 6000;
pub const TAIL_BYTES: usize = 2_000_000;
/// Of all of a class's projects.
pub const ALL_TAILS_BYTES: usize = 32_000_000;
pub const PICTURE_BYTES: usize = 40_000;
pub const PICTURE_PIXELS: usize = 320;
pub const TAKE_BYTES: usize = 200_000;
pub const FOLDS: usize = 2000;

pub const FILE_BYTES: usize = 25_000_000;
pub const FILES_A_PROJECT: usize = 1000;
/// What one student, or the tutor, has sent and the class still keeps.
pub const FILES_A_MEMBER: usize = 5000;
pub const MEMBERS_BYTES: usize = 250_000_000;
pub const CLASS_BYTES: u64 = 2_000_000_000;
/// Files on their way to or from one device.
pub const TRANSFERS: usize = 4;
/// Of all of a class's short links.
pub const LINK_TRANSFERS: usize = 40;

/// For each device, over the socket and HTTP together. Ten seconds' worth may come at once.
pub const REQUESTS_A_SECOND: f64 = 40.0;
pub const BYTES_A_SECOND: f64 = 500_000.0;
/// A page that has left this much unread is hung up on.
pub const UNREAD_BYTES: usize = 8_000_000;

/// The server says something this often, and hangs up on a page that is silent for three times as
/// long.
pub const BEAT_SECONDS: u64 = 10;

/// Adds an item, and drops the oldest if there are then more than `most`.
pub fn push_within<T>(list: &mut Vec<T>, item: T, most: usize) {
    list.push(item);
    list.drain(..list.len().saturating_sub(most));
}
