//! Internal to fastloop: other people's events to a sheet.
