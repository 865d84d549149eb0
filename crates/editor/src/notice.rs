//! A line of news or trouble, under the sheet.

use fastloop_session::Problem;
use fastloop_syntax::Diagnostic;
use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_bad: bool,
    /// One that it offers to show.
    pub folder: Option<PathBuf>,
}

impl Notice {
    pub fn news(text: impl Into<String>) -> Notice {
        Notice { text: text.into(), is_bad: false, folder: None }
    }

    pub fn trouble(text: impl Into<String>) -> Notice {
        Notice { is_bad: true, ..Notice::news(text) }
    }

    pub fn at(place: &str, diagnostic: &Diagnostic) -> Notice {
        Notice::trouble(format!("{place}: {}. {}", diagnostic.message, diagnostic.help))
    }
}

impl From<Problem> for Notice {
    fn from(problem: Problem) -> Notice {
        Notice::trouble(problem.summary())
    }
}
