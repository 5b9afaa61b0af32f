use super::vertex::{ByVertex, Vertex};

/// The empty points in no order, as a list that gains or loses one in constant time.
#[derive(Clone, Debug, Default)]
pub struct Vacancies {
    list: Vec<Vertex>,
    places: ByVertex<u16>,
}

impl Vacancies {
    pub fn as_slice(&self) -> &[Vertex] {
        &self.list
    }

    pub fn insert(&mut self, vertex: Vertex) {
        self.places[vertex] = self.list.len() as u16;
        self.list.push(vertex);
    }

    pub fn remove(&mut self, vertex: Vertex) {
        let place = self.places[vertex];
        self.places[self.list[self.list.len() - 1]] = place;
        self.list.swap_remove(place.into());
    }
}
