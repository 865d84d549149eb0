//! What must not compile. Each case follows a twin that differs from it in one place, and does.
//!
//! An operand of the wrong type:
//!
//! ```
//! # use fastloop_program::{BuiltIn, TextRegister, built_ins::WholeFunction};
//! let _: BuiltIn = WholeFunction::Length { text: TextRegister::new(0) }.into();
//! ```
//! ```compile_fail,E0271
//! # use fastloop_program::{BuiltIn, WholeRegister, built_ins::WholeFunction};
//! let _: BuiltIn = WholeFunction::Length { text: WholeRegister::new(0) }.into();
//! ```
//!
//! The id of another kind of thing:
//!
//! ```
//! # use fastloop_program::{BuiltIn, LevelId, built_ins::Command};
//! let _: BuiltIn = Command::GoToLevel { level: LevelId::new(0) }.into();
//! ```
//! ```compile_fail,E0308
//! # use fastloop_program::{BuiltIn, GroupId, built_ins::Command};
//! let _: BuiltIn = Command::GoToLevel { level: GroupId::new(0) }.into();
//! ```
//!
//! An operand left out:
//!
//! ```
//! # use fastloop_program::{BuiltIn, built_ins::Command, register::ZERO};
//! let _: BuiltIn = Command::CentreView { x: ZERO, y: ZERO }.into();
//! ```
//! ```compile_fail,E0063
//! # use fastloop_program::{BuiltIn, built_ins::Command, register::ZERO};
//! let _: BuiltIn = Command::CentreView { x: ZERO }.into();
//! ```
//!
//! A row of the table that does not say what it senses:
//!
//! ```
//! # mod table {
//! # use fastloop_program::{Senses, built_ins::*, declare_table};
//! # use serde::{Deserialize, Serialize};
//! # pub enum BuiltIn<F: Form> { Test(Weather<F>) }
//! declare_table! {
//!     Weather in Test;
//!     IsWet { depth: operands::Whole } senses Senses::RANDOMNESS, cost 3;
//! }
//! # }
//! ```
//! ```compile_fail
//! # mod table {
//! # use fastloop_program::{Senses, built_ins::*, declare_table};
//! # use serde::{Deserialize, Serialize};
//! # pub enum BuiltIn<F: Form> { Test(Weather<F>) }
//! declare_table! {
//!     Weather in Test;
//!     IsWet { depth: operands::Whole } cost 3;
//! }
//! # }
//! ```
//!
//! Senses left to a default:
//!
//! ```
//! let _ = fastloop_program::Senses::NOTHING;
//! ```
//! ```compile_fail,E0599
//! let _ = fastloop_program::Senses::default();
//! ```
