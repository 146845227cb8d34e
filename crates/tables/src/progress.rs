//! How far a build or an audit has come.

use crate::material::Material;

/// It is given the share of the work that is done and the table in hand, such as `3v2`, and says
/// whether to go on.
pub trait Watcher: FnMut(f64, &str) -> bool + Send {}

impl<F: FnMut(f64, &str) -> bool + Send> Watcher for F {}

/// Weighs each pair of tables by its cells.
pub(crate) struct Meter<'a> {
    work: &'a [Material],
    watcher: &'a mut dyn Watcher,
}

impl<'a> Meter<'a> {
    pub fn new(work: &'a [Material], watcher: &'a mut dyn Watcher) -> Self {
        Self { work, watcher }
    }

    /// Reports that a share of one pair is done, and says whether to go on.
    pub fn report(&mut self, material: Material, share: f64) -> bool {
        let cells = |material: &Material| (material.cells() * material.pair().len() as u64) as f64;
        let before: f64 = self.work.iter().take_while(|&&other| other != material).map(cells).sum();
        let total: f64 = self.work.iter().map(cells).sum();
        (self.watcher)((before + share * cells(&material)) / total, &material.to_string())
    }
}
