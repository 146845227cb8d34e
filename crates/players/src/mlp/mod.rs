//! The small network: a multilayer perceptron to train, to play against and to learn from.
//!
//! [`Inputs`] turns a position into numbers, a [`Model`] turns those into a value, [`Mlp`] plays
//! by minimax over the values, and a [`Trainer`] improves the model from games.
//!
//! ```
//! use kingmoot_players::mlp::{Inputs, Lesson, Mlp, Model, Trainer};
//! use kingmoot_players::Player;
//! use kingmoot_rules::Game;
//! use kingmoot_search::Stop;
//!
//! let mut trainer = Trainer::new(Model::untrained(Inputs::Board, 128, 0), Lesson::default());
//! trainer.run(5, &Stop::new(), |progress, _| println!("loss {:.3}", progress.loss));
//! assert_eq!(trainer.model().games(), 5);
//! assert!(Mlp::new(trainer.model().clone(), 3).choose_move(&Game::new()).is_ok());
//! ```

mod arithmetic;
mod file;
mod inputs;
mod model;
mod player;
mod trainer;

pub use inputs::Inputs;
pub(crate) use inputs::sign;
pub use model::{DEFAULT_HIDDEN, MOST_HIDDEN, Model, Weights};
pub use player::Mlp;
pub use trainer::{Lesson, Progress, RECENT_GAMES, Trainer};
