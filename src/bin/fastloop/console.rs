//! Windows gives a program a console or none by its file, not by how it was started. A download's `fastloop.exe`
//! and an exported game have none, so they borrow one if they can, and else say what is wrong in a box.

#![allow(unsafe_code, reason = "the standard library has no way to reach a console")]

use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};

/// Call it first. Output that was sent to a file or a pipe still goes there.
pub fn borrow() {
    // SAFETY: it takes no pointer, and only fails if there is no console to borrow, or no need.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        usual(panic);
        show_if_unread(&panic.to_string());
    }));
}

/// For what has been written to standard error, which may lead nowhere.
pub fn show_if_unread(message: &str) {
    use std::os::windows::io::AsRawHandle;
    if std::io::stderr().as_raw_handle().is_null() {
        rfd::MessageDialog::new()
            .set_level(rfd::MessageLevel::Error)
            .set_title("fastloop")
            .set_description(message)
            .show();
    }
}
