//! Work that finishes later.

use std::cell::RefCell;
use std::fmt;
use std::pin::Pin;
use std::rc::Rc;

pub type LocalFuture<T> = Pin<Box<dyn Future<Output = T>>>;

/// The platform's own reason why something could not be done, in words for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure(pub String);

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for Failure {}

pub trait Tasks {
    /// The page runs another frame when the task has finished.
    fn spawn(&self, task: LocalFuture<()>);
}

/// Where the results of tasks wait for their owner. If the owner has gone, they go with it.
pub struct Inbox<T> {
    tasks: Rc<dyn Tasks>,
    results: Rc<RefCell<Vec<T>>>,
}

impl<T: 'static> Inbox<T> {
    pub fn new(tasks: Rc<dyn Tasks>) -> Self {
        Self { tasks, results: Rc::default() }
    }

    pub fn spawn(&self, task: impl Future<Output = T> + 'static) {
        let results = self.results.clone();
        self.tasks.spawn(Box::pin(async move {
            let result = task.await;
            results.borrow_mut().push(result);
        }));
    }

    /// In the order that the tasks finished.
    pub fn take(&self) -> Vec<T> {
        self.results.take()
    }
}
