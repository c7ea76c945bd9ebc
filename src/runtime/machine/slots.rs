//! How the fast loop finds its next superinstruction, and the places that it reads and writes.
//!
//! Neither checks a bound. With checks, and a branch for each kind of slot, a search for queens
//! takes a third more of the processor's instructions. Both trust `fuse`: its slots and addresses
//! are those of the program, it writes only to registers and globals, and a closure runs only on
//! the machine that made it. A debug build checks all that.

use std::cell::OnceCell;
use std::hint::cold_path;
use std::marker::PhantomData;

use super::WINDOW;
use crate::runtime::Value::{self, Int};
use crate::runtime::code::{Address, Register};
use crate::runtime::frame::Frame;
use crate::runtime::fused::{Area, Fused, Slot};
use crate::runtime::program::Program;

pub struct Reader<'a> {
    code: &'a [Fused],
    next: *const Fused,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn new(code: &'a [Fused], entry: Address) -> Self {
        Self { code, next: code.as_ptr().wrapping_add(entry as usize) }
    }

    #[inline(always)]
    pub fn peek(&self) -> &'a Fused {
        debug_assert!(self.code.as_ptr_range().contains(&self.next));
        // SAFETY: every jump aims at a superinstruction, and the last one always gives way.
        unsafe { &*self.next }
    }

    #[inline(always)]
    pub fn read(&mut self) -> &'a Fused {
        let op = self.peek();
        self.next = self.next.wrapping_add(1);
        op
    }

    #[inline(always)]
    pub fn jump(&mut self, target: Address) {
        // This keeps a conditional jump a branch. As a conditional move it would stall the next
        // instruction until the condition is known.
        std::hint::black_box(());
        self.next = self.code.as_ptr().wrapping_add(target as usize);
    }

    /// The address of the next superinstruction.
    #[inline(always)]
    pub fn address(&self) -> usize {
        (self.next.addr() - self.code.as_ptr().addr()) / size_of::<Fused>()
    }
}

pub struct Slots<'a> {
    /// The first value of each [`Area`].
    starts: [*mut Value; 4],
    /// How many values each has.
    lengths: [usize; if cfg!(debug_assertions) { 4 } else { 0 }],
    stack: *mut Value,
    /// The start of the highest window that the stack has room for.
    last_window: *mut Value,
    /// The ASCII characters as strings, once one is needed.
    pub characters: &'a OnceCell<Vec<Value>>,
    borrowed: PhantomData<&'a mut Value>,
}

impl<'a> Slots<'a> {
    /// `globals` has all those of the program.
    #[inline(always)]
    pub fn new(
        stack: &'a mut [Value],
        base: usize,
        globals: &'a mut [Value],
        program: &'a Program,
    ) -> Self {
        let last_base = stack.len() - WINDOW;
        let bottom = stack.as_mut_ptr();
        let mut slots = Self {
            starts: [std::ptr::null_mut(); 4],
            lengths: Default::default(),
            last_window: bottom.wrapping_add(last_base),
            stack: bottom,
            characters: &program.fused.characters,
            borrowed: PhantomData,
        };
        slots.locate(Area::Global, globals);
        slots.locate(Area::Constant, std::ptr::from_ref(&program.constants[..]).cast_mut());
        slots.move_window(bottom.wrapping_add(base));
        slots
    }

    #[inline(always)]
    fn locate(&mut self, area: Area, values: *mut [Value]) {
        self.starts[area as usize] = values.cast();
        if let Some(length) = self.lengths.get_mut(area as usize) {
            *length = values.len();
        }
    }

    #[inline(always)]
    fn first_register(&self) -> *mut Value {
        self.starts[Area::Register as usize]
    }

    /// Where the running function's registers start in the stack.
    #[inline(always)]
    pub fn base(&self) -> usize {
        (self.first_register().addr() - self.stack.addr()) / size_of::<Value>()
    }

    #[inline(always)]
    pub fn has_room_for(&self, frame: &Frame) -> bool {
        self.first_register().wrapping_add(frame.distance as usize) <= self.last_window
    }

    /// Turns to the function that is called, which must have room and be in its register.
    #[inline(always)]
    pub fn enter(&mut self, frame: &Frame) {
        self.move_window(self.first_register().wrapping_add(frame.distance as usize));
    }

    /// Turns back to the script that made the call.
    #[inline(always)]
    pub fn go_back(&mut self, frame: &Frame) {
        self.move_window(self.first_register().wrapping_sub(frame.distance as usize));
    }

    #[inline(always)]
    fn move_window(&mut self, first: *mut Value) {
        debug_assert!((self.stack..=self.last_window).contains(&first));
        self.locate(Area::Register, std::ptr::slice_from_raw_parts_mut(first, WINDOW));

        // The closure, and so its captures, stay in register 0 until it returns.
        let Value::Closure(closure) = self.register(0) else {
            unreachable!("register 0 holds the running function")
        };
        let captures = &raw const closure.captures[..];
        self.locate(Area::Capture, captures.cast_mut());
    }

    #[inline(always)]
    fn pointer(&self, slot: &Slot) -> *mut Value {
        debug_assert!(slot.index() < self.lengths[slot.area as usize]);
        self.starts[slot.area as usize].wrapping_byte_add(slot.offset())
    }

    #[inline(always)]
    pub fn get(&self, slot: &Slot) -> &Value {
        // SAFETY: the slot lies in its area, which is borrowed for as long as `self` lives.
        unsafe { &*self.pointer(slot) }
    }

    /// A register or a global.
    #[inline(always)]
    pub fn get_mut(&mut self, slot: &Slot) -> &mut Value {
        debug_assert!(matches!(slot.area, Area::Register | Area::Global));
        // SAFETY: as for `get`, and these two areas are borrowed mutably.
        unsafe { &mut *self.pointer(slot) }
    }

    /// The running function's registers.
    #[inline(always)]
    pub fn window(&mut self) -> &mut [Value; WINDOW] {
        // SAFETY: a frame is only made where the stack has room for a window, and it never shrinks.
        unsafe { &mut *self.first_register().cast() }
    }
}

impl Slots<'_> {
    #[inline(always)]
    pub fn register(&mut self, register: Register) -> &mut Value {
        &mut self.window()[usize::from(register)]
    }

    #[inline(always)]
    pub fn registers(&mut self, first: Register, count: u16) -> &mut [Value] {
        &mut self.window()[usize::from(first)..][..usize::from(count)]
    }

    #[inline(always)]
    pub fn int(&self, slot: &Slot) -> Option<i64> {
        self.get(slot).as_small()
    }

    /// A register, or a global whose `let` has run.
    #[inline(always)]
    pub fn variable(&mut self, slot: &Slot) -> Option<&mut Value> {
        Some(self.get_mut(slot)).filter(|value| value.is_set() || slot.is_register())
    }

    #[inline(always)]
    pub fn set_int(&mut self, slot: &Slot, n: i64) -> Option<()> {
        let variable = self.get_mut(slot);
        if variable.is_plain() && variable.is_set() {
            variable.set(Int(n));
        } else {
            cold_path();
            self.variable(slot)?.set(Int(n));
        }
        Some(())
    }

    /// The value, which a spent register gives up. `None` for a variable whose `let` has not run.
    #[inline(always)]
    pub fn fetch(&mut self, slot: &Slot) -> Option<Value> {
        let value = self.get(slot);
        if value.is_plain() {
            return value.is_set().then(|| value.share());
        }
        Some(if slot.is_spent {
            std::mem::take(self.get_mut(slot))
        } else {
            self.get(slot).share()
        })
    }

    /// Lets go of an operand that has been read, if it is spent.
    #[inline(always)]
    pub fn release(&mut self, slot: &Slot) {
        if slot.is_spent {
            self.get_mut(slot).release();
        }
    }

    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "unlike a slice, this checks no bound")]
    pub fn clear(&mut self, first: Register, end: Register) {
        let window = self.window();
        for register in usize::from(first)..usize::from(end) {
            window[register].release();
        }
    }
}
