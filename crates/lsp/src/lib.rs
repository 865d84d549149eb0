//! Internal to fastloop: the language server.
