//! The ties between two instances that a condition can ask about, and who asks about obstacles.

use crate::{DecimalRegister, Point, SubjectId};
use serde::{Deserialize, Serialize};

/// Where `is next to` tries an instance: as it stands, and a pixel to each side.
pub const NEIGHBOURING: [Point; 5] =
    [Point::ZERO, Point::new(1, 0), Point::new(-1, 0), Point::new(0, 1), Point::new(0, -1)];

/// `Distance` is a register, or before that a term.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Link<Distance = DecimalRegister> {
    Attached,
    /// They overlap at one of the [`NEIGHBOURING`] offsets.
    Neighbour,
    Sight {
        within: Option<Distance>,
        askers: Askers,
    },
}

/// What an `is attached to` has named, by which the actions after it find each instance's partner.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Attachment {
    pub follower: SubjectId,
    pub owner: SubjectId,
}

/// The subjects whose instances ask about obstacles, and so are none themselves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Askers {
    subjects: [SubjectId; Askers::MOST],
    count: u8,
}

impl Askers {
    pub const MOST: usize = 5;

    /// `None` if there are too many different ones.
    pub fn of(subjects: impl IntoIterator<Item = SubjectId>) -> Option<Askers> {
        let mut askers = Askers::default();
        for subject in subjects {
            if !askers.subjects().contains(&subject) {
                *askers.subjects.get_mut(usize::from(askers.count))? = subject;
                askers.count += 1;
            }
        }
        Some(askers)
    }

    #[inline]
    pub fn subjects(&self) -> &[SubjectId] {
        &self.subjects[..self.count.into()]
    }
}
