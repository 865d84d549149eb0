//! A picture of a sound, worked out in the background.

use crate::theme;
use egui::{Stroke, Ui, vec2};
use fastloop_assets::sound::{Playback, SAMPLE_RATE};
use fastloop_document::Project;
use fastloop_host::{Entry, Task};
use fastloop_program::limits::SOUND_BYTES;
use std::path::{Path, PathBuf};

const HEIGHT: f32 = 96.0;
const PEAKS_A_SECOND: usize = 700;
const LONGEST_SECONDS: usize = 3600;

#[derive(Default)]
pub struct Waveform {
    of: Option<(PathBuf, Option<Entry>)>,
    decoding: Option<Task<Vec<f32>>>,
    peaks: Vec<f32>,
}

fn peaks_of(bytes: Vec<u8>) -> Vec<f32> {
    let Some(mut samples) = Playback::start(&bytes.into(), false) else { return Vec::new() };
    let next = || {
        let stretch = samples.by_ref().take(SAMPLE_RATE as usize / PEAKS_A_SECOND);
        stretch.map(|[left, right]| left.abs().max(right.abs())).reduce(f32::max)
    };
    std::iter::from_fn(next).take(LONGEST_SECONDS * PEAKS_A_SECOND).collect()
}

impl Waveform {
    pub fn show(&mut self, ui: &mut Ui, project: &Project, path: &Path) {
        let version = Some((path.to_owned(), project.files().entry(path)));
        // One at a time, as a task cannot be stopped.
        if self.of != version && self.decoding.is_none() {
            let bytes = project.files().read(path, SOUND_BYTES).unwrap_or_default();
            self.decoding = Some(Task::start(&**project.host(), move || peaks_of(bytes)));
            self.of = version;
        }
        if let Some(peaks) = self.decoding.as_ref().and_then(Task::poll) {
            (self.peaks, self.decoding) = (peaks, None);
            ui.ctx().request_repaint();
        }
        let (_, rect) = ui.allocate_space(vec2(ui.available_width().min(640.0), HEIGHT));
        let colours = theme::colours(ui);
        ui.painter().rect_filled(rect, theme::RADIUS, colours.canvas);
        if self.decoding.is_some() {
            ui.weak("Reading it…");
            return ui.ctx().request_repaint_after_secs(0.1);
        } else if self.peaks.is_empty() {
            ui.colored_label(colours.bad, "✗ It cannot be played. Export it as WAV, Ogg Vorbis, MP3 or FLAC.");
            return;
        }
        let bars = (rect.width() as usize / 2).max(1);
        for bar in 0..bars {
            let first = bar * self.peaks.len() / bars;
            let stretch = &self.peaks[first..((bar + 1) * self.peaks.len() / bars).max(first + 1)];
            let reach = (stretch.iter().copied().fold(0.0, f32::max).min(1.0) * HEIGHT / 2.0).max(0.5);
            let down = rect.center().y - reach..=rect.center().y + reach;
            ui.painter().vline(rect.left() + 2.0 * bar as f32 + 1.0, down, Stroke::new(1.0, colours.accent));
        }
        ui.weak(format!("{:.2} seconds", self.peaks.len() as f32 / PEAKS_A_SECOND as f32));
    }
}
