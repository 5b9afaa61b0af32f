//! Two peers, and strangers, on the loopback interface.

mod chaos;
mod pairing;
mod play;
mod proxy;
mod rig;
mod rogue;
