//! The players `hub:COMMAND` and `cb:PATH`.

use anyhow::Result;
use kingmoot_protocols::host::{Foreign, StartError};

use super::keys::Keys;

pub fn hub(keys: &mut Keys) -> Result<Foreign> {
    let mut engine = either(keys, "command", "hub:./engine", Foreign::hub)?;
    engine.limits.nodes = keys.number("nodes", 1..=u64::MAX)?.or(keys.base.limits.nodes);
    engine.limits.depth = keys.number("depth", 1..=u32::MAX)?.or(keys.base.limits.depth);
    engine.layout = keys.choice("layout")?.unwrap_or_default();
    Ok(engine)
}

pub fn plugin(keys: &mut Keys) -> Result<Foreign> {
    either(keys, "path", "cb:engine.dll", Foreign::plugin)
}

fn either(
    keys: &mut Keys,
    argument: &'static str,
    example: &str,
    find: fn(&str) -> Result<Foreign, StartError>,
) -> Result<Foreign> {
    let text = keys.argument(argument).filter(|text| !text.is_empty());
    let text = text.ok_or_else(|| keys.fault(format!("needs its {argument}, as in {example}")))?;
    let mut engine = find(text).map_err(|error| keys.fault(error.to_string()))?;
    engine.limits.time = keys.seconds("time")?.or(keys.base.limits.time);
    engine.timeout = keys.seconds("timeout")?;
    engine.options = keys.options()?;
    Ok(engine)
}
