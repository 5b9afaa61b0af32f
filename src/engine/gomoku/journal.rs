/// A stack that is written without branches: whether a cell changes is too erratic to predict.
#[derive(Clone, Default)]
pub struct Journal<T> {
    /// Never shrinks, so that there is always somewhere to write.
    entries: Vec<T>,
    len: usize,
}

/// The free end of a journal, which takes the new entries when this is dropped.
pub struct Appender<'a, T, const ROOM: usize> {
    room: &'a mut [T; ROOM],
    count: usize,
    len: &'a mut usize,
}

impl<T: Copy + Default> Journal<T> {
    pub const fn len(&self) -> usize {
        self.len
    }

    pub fn since(&self, start: usize) -> &[T] {
        &self.entries[start..self.len]
    }

    pub const fn truncate(&mut self, len: usize) {
        self.len = len;
    }

    /// Makes room for fewer than `ROOM` more entries.
    #[inline]
    pub fn append<const ROOM: usize>(&mut self) -> Appender<'_, T, ROOM> {
        if self.entries.len() < self.len + ROOM {
            self.entries.resize(self.len + ROOM, T::default());
        }
        let room = &mut self.entries[self.len..].as_chunks_mut().0[0];
        Appender { room, count: 0, len: &mut self.len }
    }
}

impl<T, const ROOM: usize> Appender<'_, T, ROOM> {
    /// Writes `entry` in any case, and leaves it to be overwritten unless it is `wanted`.
    #[inline(always)]
    pub fn push_if(&mut self, wanted: bool, entry: T) {
        self.room[self.count % ROOM] = entry;
        self.count += usize::from(wanted);
    }
}

impl<T, const ROOM: usize> Drop for Appender<'_, T, ROOM> {
    fn drop(&mut self) {
        *self.len += self.count;
    }
}
