//! Internal to fastloop: the player in an exported web page.
