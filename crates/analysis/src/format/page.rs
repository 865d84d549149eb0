//! A file's new text. It keeps the old one's byte order mark and its kind of line end, has no blank line at
//! either end, and never two together.

use fastloop_syntax::Text;

const BYTE_ORDER_MARK: &str = "\u{FEFF}";
const INDENT: &str = "    ";

pub struct Page {
    text: String,
    line_end: &'static str,
    has_lines: bool,
    owes_blank: bool,
}

impl Page {
    pub fn like(old: &str) -> Page {
        let line_end = match old.find(['\r', '\n']).map(|at| &old.as_bytes()[at..]) {
            Some([b'\r', b'\n', ..]) => "\r\n",
            Some([b'\r', ..]) => "\r",
            _ => "\n",
        };
        let text = if old.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.to_owned() } else { String::new() };
        Page { text, line_end, has_lines: false, owes_blank: false }
    }

    pub fn blank(&mut self) {
        self.owes_blank = self.has_lines;
    }

    pub fn line(&mut self, depth: usize, code: &str, comment: Option<Text<'_>>) {
        if self.owes_blank {
            self.text += self.line_end;
            self.owes_blank = false;
        }
        self.text.extend(std::iter::repeat_n(INDENT, depth));
        self.text += code;
        if let Some(comment) = comment {
            if !code.is_empty() {
                self.text.push(' ');
            }
            self.text += comment.trim().str;
        }
        self.text += self.line_end;
        self.has_lines = true;
    }

    pub fn untouched(&mut self, line: Text<'_>) {
        match line.str.strip_prefix(BYTE_ORDER_MARK) {
            // The page starts with the mark already.
            Some(rest) if line.span.start == 0 => self.line(0, rest, None),
            _ => self.line(0, line.str, None),
        }
    }

    pub fn finish(self) -> String {
        self.text
    }
}
