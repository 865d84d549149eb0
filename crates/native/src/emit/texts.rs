//! Comparing a text with one of the sheet's own, where it lies.

use super::Emitter;
use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I8, I64};
use cranelift_codegen::ir::{BlockArg, InstBuilder, MemFlagsData, Type, Value};
use fastloop_program::{ColumnIndex, SubjectId, TextId, TextRegister};
use fastloop_runtime::native::LAYOUT;

const TEXT_BYTES: usize = size_of::<String>();

impl Emitter<'_, '_> {
    /// These give the address of a `String`.
    pub(super) fn text_in_register(&mut self, register: TextRegister) -> Value {
        let texts = self.items_of(LAYOUT.texts);
        self.plus(texts, (register.index() * TEXT_BYTES) as i64)
    }

    pub(super) fn text_in_column(&mut self, subject: SubjectId, column: ColumnIndex) -> Value {
        let binding = self.cursor(subject);
        let texts = self.load(I64, binding.table, LAYOUT.table.texts + self.unit.vec.items);
        let row = self.ins().ushr_imm_u(binding.cursor, 32);
        let first = self.item_at(texts, row, TEXT_BYTES);
        self.item_at(first, binding.stride, TEXT_BYTES * column.index())
    }

    /// It is not 0 if so.
    pub(super) fn is_text(&mut self, address: Value, text: TextId) -> Value {
        let wanted = self.code.texts[text].as_bytes();
        let length = self.load(I64, address, self.unit.vec.length);
        let is_as_long = self.compare(IntCC::Equal, length, wanted.len() as i64);
        if wanted.is_empty() {
            return is_as_long;
        }
        let (reading, joined) = (self.builder.create_block(), self.builder.create_block());
        let answer = self.builder.append_block_param(joined, I8);
        self.ins().brif(is_as_long, reading, &[], joined, &[BlockArg::Value(is_as_long)]);
        self.builder.switch_to_block(reading);
        let letters = self.load(I64, address, self.unit.vec.items);
        let width = 1 << wanted.len().ilog2().min(3);
        let kind = Type::int_with_byte_size(width as u16).expect("it is a power of two");
        let mut is_same = is_as_long;
        // The last word overlaps the one before, so that none reaches past the end.
        for start in (0..wanted.len()).step_by(width).map(|start| start.min(wanted.len() - width)) {
            let mut bytes = [0; 8];
            bytes[..width].copy_from_slice(&wanted[start..][..width]);
            let word = self.ins().load(kind, MemFlagsData::new().with_notrap(), letters, start as i32);
            let matches = self.compare(IntCC::Equal, word, i64::from_le_bytes(bytes));
            is_same = self.ins().band(is_same, matches);
        }
        self.ins().jump(joined, &[BlockArg::Value(is_same)]);
        self.builder.switch_to_block(joined);
        answer
    }
}
