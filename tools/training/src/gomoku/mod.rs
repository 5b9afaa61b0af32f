mod board;
mod feed;
mod game;
mod play;
mod tune;

pub use feed::Feed;
pub use play::Play;
pub use tune::Tune;
