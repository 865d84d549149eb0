//! Internal to fastloop: formatting, completion and renaming.
