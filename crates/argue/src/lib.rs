//! Formal argumentation: Dung frameworks, subjective-logic opinions and bipolar opinion graphs.
//!
//! **Internal.** Use it as `kingmoot::argue`. It knows nothing of draughts.
//!
//! ```
//! use kingmoot_argue::{Framework, Label};
//!
//! let mut framework = Framework::new();
//! let [claim, objection, answer] = [(); 3].map(|()| framework.add_argument());
//! framework.add_attack(objection, claim)?;
//! framework.add_attack(answer, objection)?;
//! assert_eq!(framework.grounded(), [Label::In, Label::Out, Label::In]);
//! # Ok::<(), kingmoot_argue::Error>(())
//! ```

mod error;
mod framework;
mod fusion;
mod graph;
mod opinion;

pub use error::Error;
pub use framework::{Framework, Label};
pub use fusion::Fusion;
pub use graph::{Edge, OpinionGraph, Polarity};
pub use opinion::Opinion;
