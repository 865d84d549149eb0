//! How each frame of a run ended, for comparing two ways of running one game.

use crate::{Case, PLENTY_OF_WORK, expect, same};
use fastloop_runtime::{Input, World};

pub struct Run {
    /// The world after each frame, up to the first fault.
    pub frames: Vec<World>,
}

impl Run {
    pub fn of(case: &Case, work_limit: u64, mut run_frame: impl FnMut(&mut World, Input)) -> Run {
        let mut world = case.world();
        world.set_work_limit(work_limit);
        let mut frames = Vec::new();
        for &input in &case.inputs {
            run_frame(&mut world, input);
            frames.push(world.clone());
            if world.fault().is_some() {
                break;
            }
        }
        Run { frames }
    }

    pub fn free(case: &Case, work_limit: u64) -> Run {
        Run::of(case, work_limit, |world, input| _ = world.run_frame(input))
    }

    pub fn last(&self) -> &World {
        self.frames.last().expect("a run has a frame")
    }

    pub fn most_work(&self) -> u64 {
        self.frames.iter().map(World::work_done).max().unwrap_or(0)
    }

    /// One that is just enough, and some that stop the busiest frame or an earlier one at different places.
    pub fn telling_limits(&self, seed: u64) -> [u64; 4] {
        let most = self.most_work().min(PLENTY_OF_WORK);
        [most, most * 15 / 16, most * 2 / 3, most * (seed % 50) / 100]
    }

    /// Gives the first way in which `found` differs.
    pub fn compare(&self, found: &Run) -> Result<(), String> {
        for (frame, (right, found)) in (1..).zip(self.frames.iter().zip(&found.frames)) {
            same(format_args!("on frame {frame}, the fault"), right.fault(), found.fault())?;
            same(format_args!("on frame {frame}, the work"), right.work_done(), found.work_done())?;
            same(format_args!("on frame {frame}, the memory"), right.bytes(), found.bytes())?;
            expect(right == found, || format!("on frame {frame}, the world {}", difference(right, found)))?;
        }
        same("the number of frames", self.frames.len(), found.frames.len())
    }
}

/// A whole world is too long to read.
fn difference(right: &World, found: &World) -> String {
    let [right, found] = [right, found].map(|world| format!("{world:?}").chars().collect::<Vec<_>>());
    let Some(at) = right.iter().zip(&found).position(|(right, found)| right != found) else {
        return "has another selection".to_owned();
    };
    let around = |text: &[char]| text.iter().skip(at.saturating_sub(150)).take(200).collect::<String>();
    format!("should have\n{}\nand has\n{}", around(&right), around(&found))
}
