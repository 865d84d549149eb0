//! Internal to fastloop: a search of the player's inputs.
