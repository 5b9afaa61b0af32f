mod feed;
mod game;

pub use feed::Feed;
