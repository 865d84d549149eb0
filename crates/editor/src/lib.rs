//! Internal to fastloop: the editor's panels.
