//! The canonical forms that a thread's game values share.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use crate::engines::games::Conway;
use crate::engines::partisan::Forms;

thread_local! {
    static SHARED: RefCell<Weak<RefCell<Forms>>> = const { RefCell::new(Weak::new()) };
}

/// A form is valid while a store is held. Every game value holds one, and the forms are freed
/// with the last.
#[derive(Clone)]
pub struct FormStore(Rc<RefCell<Forms>>);

impl FormStore {
    /// The store of the game values that are alive, or else a new one.
    pub fn shared() -> Self {
        SHARED.with_borrow_mut(|shared| {
            let forms = shared.upgrade().unwrap_or_default();
            *shared = Rc::downgrade(&forms);
            Self(forms)
        })
    }

    /// The work must not run a script's functions, which may need the forms themselves.
    pub fn with<T>(&self, work: impl FnOnce(&mut Forms) -> T) -> T {
        work(&mut self.0.borrow_mut())
    }

    /// The same for work that can be stopped. If it is, what can be worked out again is freed, so
    /// that a script that catches the error has memory to go on.
    pub fn try_with<T, E>(&self, work: impl FnOnce(&mut Forms) -> Result<T, E>) -> Result<T, E> {
        self.with(work).inspect_err(|_| self.with(Forms::forget))
    }

    /// For a search whose values are to be in this store.
    pub fn theory(&self) -> Conway {
        Conway(self.0.clone())
    }
}

#[test]
fn the_forms_are_freed_with_the_last_value() {
    let value = FormStore::shared().value(crate::engines::partisan::Form::ZERO);
    let forms = Rc::downgrade(&FormStore::shared().0);
    assert_eq!(forms.strong_count(), 1);
    drop(value);
    assert_eq!(forms.strong_count(), 0);
}
