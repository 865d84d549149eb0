//! The driver of a Linux build without the `gamepads` feature, which finds none.

pub struct PadDriver;

impl PadDriver {
    pub fn open() -> Result<PadDriver, String> {
        Ok(PadDriver)
    }

    pub fn poll(&mut self, _: &mut crate::Gamepads) {}
}
