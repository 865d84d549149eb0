//! The files of one compile: read, decoded or found in the cache, and counted against the game's limits.

use crate::Size;
use crate::cache::{Cache, Fingerprint};
use crate::pixels::Room;
use crate::refusal::Flaw;
use crate::{Cause, Omission, Picture, Pixels, Refusal, sound};
use fastloop_host::{Files, ReadError, folder_of, relative_to};
use fastloop_program::limits::{ALL_SOUND_BYTES, SOUND_BYTES};
use indexmap::IndexSet;
use rustc_hash::FxHashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

/// What a file can be decoded to.
pub(crate) trait Asset: Send + Sync + Sized + 'static {
    const FILE_BYTES: u64;
    /// As in "cannot be played".
    const VERB: &str;

    /// `room` is what the game's pictures have left.
    fn decode(bytes: Vec<u8>, fingerprint: Fingerprint, room: Room) -> Result<Self, Flaw>;

    /// About how much memory it takes, given the length of its file.
    fn bytes(&self, file_length: usize) -> usize;
}

/// A file that [`sound::Playback`] can play.
pub struct SoundFile {
    pub bytes: Arc<[u8]>,
    pub omission: Option<Omission>,
    pub milliseconds: u32,
}

pub struct Loader<'a> {
    cache: &'a mut Cache,
    files: &'a dyn Files,
    named: IndexSet<PathBuf>,
    /// By the path as it was put together, as each of a tileset's tiles asks for the same one.
    pictures: FxHashMap<PathBuf, Result<Arc<Picture>, Refusal>>,
    /// The pictures whose memory has been taken from `room`.
    counted: IndexSet<Fingerprint>,
    room: Room,
    sound_bytes: u64,
}

impl<'a> Loader<'a> {
    pub fn new(cache: &'a mut Cache, files: &'a dyn Files) -> Loader<'a> {
        Loader {
            cache,
            files,
            named: IndexSet::new(),
            pictures: FxHashMap::default(),
            counted: IndexSet::new(),
            room: Room::ALL,
            sound_bytes: 0,
        }
    }

    pub fn files(&self) -> &'a dyn Files {
        self.files
    }

    /// Gives each file that was asked for, whether or not it could be read, so that an editor can watch for it.
    pub fn finish(self) -> Vec<PathBuf> {
        self.cache.end_round();
        self.named.into_iter().collect()
    }

    /// The picture that `written`, a path in the file at `from`, means.
    pub fn picture(&mut self, from: &Path, written: &str) -> Result<Arc<Picture>, Refusal> {
        let key = from.with_file_name(written);
        if let Some(known) = self.pictures.get(&key) {
            return known.clone();
        }
        let path = relative_to(from, written, self.files);
        let picture = self.load(&path).and_then(|picture| self.count(picture));
        self.pictures.insert(key, picture.clone());
        picture
    }

    /// A picture that the file at `from` holds within itself.
    pub(crate) fn embedded_picture(
        &mut self,
        from: &Path,
        bytes: &[u8],
        fingerprint: Fingerprint,
    ) -> Result<Arc<Picture>, Refusal> {
        let picture = self.cache.get(fingerprint).unwrap_or_else(|| self.decode(bytes.to_vec(), fingerprint));
        self.count(picture.map_err(|flaw| flaw.of_file(from, "used, because of a picture in it"))?)
    }

    /// Each call counts against the limit of all sounds.
    pub fn sound(&mut self, path: &Path) -> Result<Arc<SoundFile>, Refusal> {
        let no_room = || Refusal {
            cause: Cause::NoRoom,
            message: "with this one, the sounds are past the limit of 256 MiB".into(),
            help: "Save the longest as Ogg Vorbis or MP3, which are far smaller than WAV.",
        };
        if self.sound_bytes > ALL_SOUND_BYTES {
            self.named.insert(path.to_owned());
            return Err(no_room());
        }
        let sound: Arc<SoundFile> = self.load(path)?;
        self.sound_bytes += sound.bytes.len() as u64;
        if self.sound_bytes > ALL_SOUND_BYTES { Err(no_room()) } else { Ok(sound) }
    }

    /// Call before making so many pictures of that size.
    pub fn reserve(&mut self, size: Size, count: usize) -> Result<(), Refusal> {
        self.room.take(size, count).map_err(|flaw| Refusal { cause: flaw.cause, message: flaw.reason, help: flaw.help })
    }

    /// Pixels that are worked out from others. `recipe` must hold all that `draw` depends on.
    pub fn drawn(&mut self, recipe: impl Hash, size: Size, draw: impl FnOnce() -> Pixels) -> Result<Pixels, Refusal> {
        let mut hasher = Xxh3Default::new();
        // Two kinds of recipe may hash the same numbers.
        (std::any::type_name_of_val(&recipe), recipe).hash(&mut hasher);
        let fingerprint = hasher.digest128();
        if !self.counted.contains(&fingerprint) {
            self.reserve(size, 1)?;
            self.counted.insert(fingerprint);
        }
        if let Some(known) = self.cache.get(fingerprint) {
            return Ok(known);
        }
        let pixels = draw();
        assert_eq!(pixels.size, size, "the room was taken for another size");
        self.cache.put(fingerprint, pixels.clone(), size_of_val(&*pixels.cells));
        Ok(pixels)
    }

    pub(crate) fn load<T: Asset>(&mut self, path: &Path) -> Result<Arc<T>, Refusal> {
        self.named.insert(path.to_owned());
        // Taken before the file is read, so that a change in between shows as another stamp next time.
        let stamp = self.files.stamp(path);
        let unchanged = stamp.and_then(|stamp| self.cache.fingerprint_of(path, stamp));
        let outcome = match unchanged.and_then(|fingerprint| self.cache.get(fingerprint)) {
            Some(known) => known,
            None => {
                let bytes = self.files.read(path, T::FILE_BYTES);
                let bytes = bytes.map_err(|error| unreadable::<T>(self.files, path, &error))?;
                let fingerprint = xxh3_128(&bytes);
                if let Some(stamp) = stamp {
                    self.cache.note_file(path, stamp, fingerprint);
                }
                self.cache.get(fingerprint).unwrap_or_else(|| self.decode(bytes, fingerprint))
            }
        };
        outcome.map_err(|flaw| flaw.of_file(path, T::VERB))
    }

    fn decode<T: Asset>(&mut self, bytes: Vec<u8>, fingerprint: Fingerprint) -> Result<Arc<T>, Flaw> {
        let length = bytes.len();
        let outcome = T::decode(bytes, fingerprint, self.room).map(Arc::new);
        match &outcome {
            Ok(asset) => self.cache.put(fingerprint, outcome.clone(), asset.bytes(length)),
            // The same bytes may fit once the game has fewer other pictures.
            Err(flaw) if flaw.cause == Cause::NoRoom => {}
            Err(flaw) => self.cache.put(fingerprint, outcome.clone(), flaw.reason.len()),
        }
        outcome
    }

    fn count(&mut self, picture: Arc<Picture>) -> Result<Arc<Picture>, Refusal> {
        if !self.counted.contains(&picture.fingerprint) {
            self.reserve(picture.size(), picture.frames.len())?;
            self.counted.insert(picture.fingerprint);
        }
        Ok(picture)
    }
}

/// The name of a file or a folder that `path` would lead to on Windows and macOS, which ignore capitals.
fn in_other_capitals(files: &dyn Files, path: &Path) -> Option<String> {
    let is_missing = |part: &&Path| part.file_name().is_some() && files.entry(part).is_none();
    let missing = path.ancestors().take_while(is_missing).last()?;
    let name_of = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let wanted = name_of(missing);
    let beside = files.list(folder_of(missing)).ok()?;
    beside
        .iter()
        .map(|other| name_of(other))
        .find(|name| *name != wanted && name.to_lowercase() == wanted.to_lowercase())
}

fn unreadable<T: Asset>(files: &dyn Files, path: &Path, error: &std::io::Error) -> Refusal {
    let ReadError { mut message, mut help, .. } = ReadError::new(path, T::FILE_BYTES, error);
    if let Some(name) = in_other_capitals(files, path) {
        message += &format!(", but there is {name}");
        help = "On this computer, capitals count in a path. Rename one to match the other.";
    }
    let cause = if error.kind() == std::io::ErrorKind::FileTooLarge { Cause::TooLarge } else { Cause::Unreadable };
    Refusal { cause, message, help }
}

impl Asset for SoundFile {
    const FILE_BYTES: u64 = SOUND_BYTES;
    const VERB: &str = "played";

    fn decode(bytes: Vec<u8>, _: Fingerprint, _: Room) -> Result<SoundFile, Flaw> {
        let bytes: Arc<[u8]> = bytes.into();
        let sound::Playable { ending, milliseconds } = sound::check(&bytes).map_err(|reason| {
            Flaw::unusable(
                reason.to_string(),
                "Export it from a sound editor as WAV (16-bit PCM), Ogg Vorbis, MP3 or FLAC.",
            )
        })?;
        let omission = (ending == sound::Ending::Early).then(|| Omission {
            what: "its end, which is missing or damaged,".into(),
            help: "Copy or download the file again, or export it again from a sound editor.",
        });
        Ok(SoundFile { bytes, omission, milliseconds })
    }

    fn bytes(&self, file_length: usize) -> usize {
        file_length
    }
}
