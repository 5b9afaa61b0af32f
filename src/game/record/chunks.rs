use std::sync::Arc;

/// Items per chunk. A copy costs one reference count per chunk, and an edit copies one chunk.
const CHUNK: usize = 256;

/// A growing list whose copies share their items until one of them is changed.
#[derive(Clone, Debug)]
pub struct Chunks<T> {
    full: Vec<Arc<[T]>>,
    /// Never shared, so that building a list needs no atomic operations.
    tail: Vec<T>,
}

impl<T: Clone> Chunks<T> {
    pub fn of(first: T) -> Self {
        Self { full: Vec::new(), tail: vec![first] }
    }

    pub const fn len(&self) -> usize {
        self.full.len() * CHUNK + self.tail.len()
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if self.tail.len() == CHUNK {
            self.seal();
        }
        self.tail.push(item);
    }

    #[inline]
    pub fn get(&self, index: usize) -> &T {
        match self.full.get(index / CHUNK) {
            Some(chunk) => &chunk[index % CHUNK],
            None => &self.tail[index - self.full.len() * CHUNK],
        }
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> &mut T {
        match index.checked_sub(self.full.len() * CHUNK) {
            Some(index) => &mut self.tail[index],
            None => Self::unshared(&mut self.full[index / CHUNK], index % CHUNK),
        }
    }

    #[inline(never)]
    fn unshared(chunk: &mut Arc<[T]>, index: usize) -> &mut T {
        &mut Arc::make_mut(chunk)[index]
    }

    #[cold]
    fn seal(&mut self) {
        self.full.push(self.tail.drain(..).collect());
    }
}
