//! Internal to fastloop: the panels that edit a game.
