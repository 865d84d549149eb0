//! Internal to fastloop: sound, gamepads and saved values.
