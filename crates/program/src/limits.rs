//! The limits that the compiler and the runtime both enforce.

pub const SHEET_BYTES: u64 = 16 << 20;
pub const REPLAY_BYTES: u64 = 256 << 20;
/// Loops and calls inside one another while the game runs.
pub const CALL_DEPTH: usize = 1000;
/// Events that are waiting at one time.
pub const WAITS: usize = 100_000;
pub const WORK_PER_FRAME: u64 = 200_000_000;
pub const INSTANCES: usize = 1_000_000;
pub const PLACED_BACKDROPS: usize = 1_000_000;
pub const PICTURE_SIDE: i32 = 8192;
pub const LEVEL_SIDE: i32 = 1_000_000;
pub const MEMORY_BYTES: usize = 1 << 30;
pub const TEXT_BYTES: usize = 1 << 20;
pub const SOUND_BYTES: u64 = 64 << 20;
pub const ALL_SOUND_BYTES: u64 = 256 << 20;
/// In one list or grid.
pub const ITEMS: usize = 1_000_000;
/// Of the grid in which a way round obstacles is found.
pub const PATH_CELLS: usize = 1_000_000;
pub const FONT_BYTES: u64 = 64 << 20;
pub const ALL_FONT_BYTES: usize = 256 << 20;
/// They are numbered from 1.
pub const CHANNELS: u8 = 32;
/// One more takes the place of the oldest.
pub const PASTED_PICTURES: usize = 10_000;
