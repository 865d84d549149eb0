//! What is printed on the letter keys, by the system's keyboard layout.

use eframe::egui::Key;

/// Each row by its American letters, with its first key's scan code.
const ROWS: [(&str, u8); 3] = [("QWERTYUIOP", 16), ("ASDFGHJKL", 30), ("ZXCVBNM", 44)];

/// Empty where the system does not tell. The editor then learns them as they are pressed.
pub fn read() -> Vec<(Key, char)> {
    let Some(printed_on) = layout() else { return Vec::new() };
    let places = ROWS.into_iter().flat_map(|(letters, first)| letters.chars().zip(first..));
    places.filter_map(|(letter, code)| Some((Key::from_name(&letter.to_string())?, printed_on(code)?))).collect()
}

#[cfg(windows)]
#[allow(unsafe_code, reason = "the window's library does not pass the layout on")]
fn layout() -> Option<impl Fn(u8) -> Option<char>> {
    use windows_sys::Win32::UI::Input::KeyboardAndMouse::{MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW};
    // SAFETY: it takes and gives only numbers.
    let map = |code, kind| unsafe { MapVirtualKeyW(code, kind) };
    Some(move |code: u8| char::from_u32(map(map(code.into(), MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR)))
}

/// Wayland desktops give their X server the same layout.
#[cfg(target_os = "linux")]
fn layout() -> Option<impl Fn(u8) -> Option<char>> {
    const FIRST_KEYCODE: u8 = 8;
    let (server, _) = x11rb::connect(None).ok()?;
    let keys = x11rb::protocol::xproto::get_keyboard_mapping(&server, FIRST_KEYCODE, 64).ok()?.reply().ok()?;
    // The first 256 symbols are those of Latin-1.
    Some(move |code: u8| {
        let symbol = keys.keysyms.get(usize::from(code) * usize::from(keys.keysyms_per_keycode))?;
        u8::try_from(*symbol).ok().map(char::from)
    })
}

#[cfg(not(any(windows, target_os = "linux")))]
fn layout() -> Option<fn(u8) -> Option<char>> {
    None
}
