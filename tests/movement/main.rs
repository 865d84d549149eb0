//! The examples and the movement sheets: their replays, and their promises on generated courses.

mod course;
mod machinery;
mod promises;
mod replays;
