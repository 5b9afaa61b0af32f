use super::vertex::{ByVertex, Vertex};

/// The empty points in no order, as a list that gains or loses one in constant time.
#[derive(Clone, Debug, Default)]
pub struct Vacancies {
    list: Vec<Vertex>,
    indices: ByVertex<u16>,
}

impl Vacancies {
    pub fn as_slice(&self) -> &[Vertex] {
        &self.list
    }

    pub fn insert(&mut self, vertex: Vertex) {
        self.indices[vertex] = self.list.len() as u16;
        self.list.push(vertex);
    }

    pub fn remove(&mut self, vertex: Vertex) {
        let index = self.indices[vertex];
        self.indices[self.list[self.list.len() - 1]] = index;
        self.list.swap_remove(index.into());
    }
}
