//! Opening a window, for `play` and `edit`.

use eframe::egui;
use fastloop_session::Problem;
use fastloop_syntax::DiagnosticCode;

/// Returns when the window has closed.
pub fn open<'a, App: eframe::App + 'a>(
    options: eframe::NativeOptions,
    app: impl FnOnce(&egui::Context) -> App + 'a,
) -> Result<(), Problem> {
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../icon/icon.png")).expect("it is a PNG");
    let options = eframe::NativeOptions { viewport: options.viewport.with_icon(icon), dithering: false, ..options };
    eframe::run_native("fastloop", options, Box::new(|creation| Ok(Box::new(app(&creation.egui_ctx))))).map_err(
        |error| {
            let message = match error {
                eframe::Error::WinitEventLoop(_) => "there is no display to open a window on".to_owned(),
                other => format!("a window cannot be opened on this display: {other}"),
            };
            Problem::new(
                DiagnosticCode::NoWindow,
                message,
                "`fastloop run GAME` runs a game with no window, and can save a screenshot.",
            )
        },
    )
}
