//! The `level` command: what a search may use.

use std::str::FromStr;
use std::time::Duration;

use kingmoot::Limits;
use kingmoot_rules::quote;

use super::Message;

/// Over thirty years, and far from any overflow.
const MOST_SECONDS: f64 = 1e9;
const FIELDS: [&str; 5] = ["time", "move-time", "depth", "nodes", "infinite"];

/// The limits that `level` commands have set.
pub struct Allowance {
    limits: Limits,
    /// Commands add up until a search uses them. The next one then starts afresh.
    is_used: bool,
}

impl Allowance {
    pub fn new(limits: Limits) -> Self {
        Self { limits, is_used: true }
    }

    pub fn for_search(&mut self) -> Limits {
        self.is_used = true;
        self.limits.clone()
    }

    /// After an error nothing has changed.
    pub fn read(&mut self, message: &Message) -> Result<(), String> {
        if !FIELDS.iter().any(|field| message.has(field)) {
            return Err("level needs time, move-time, depth, nodes or infinite".into());
        }
        let is_fresh = self.is_used || message.has("infinite");
        let mut limits = if is_fresh { Limits::default() } else { self.limits.clone() };
        // The increment comes before the move, so pydraughts may send a time below zero.
        let increment = seconds(message, "inc", 0.0)?.unwrap_or(0.0);
        let moves_to_go = count(message, "moves")?.filter(|&moves| moves > 0);
        let clock = seconds(message, "time", -MOST_SECONDS)?.and_then(|time| {
            Limits::clock(duration(time + increment), duration(increment), moves_to_go).time
        });
        let move_time = seconds(message, "move-time", 0.0)?.map(duration);
        limits.time = clock.into_iter().chain(move_time).min().or(limits.time);
        limits.depth = count(message, "depth")?.or(limits.depth);
        limits.nodes = count(message, "nodes")?.or(limits.nodes);
        *self = Self { limits, is_used: false };
        Ok(())
    }

    /// The command that sets these limits for each move.
    pub fn write(limits: &Limits) -> Message {
        let fields = [
            ("move-time", limits.time.map(|time| time.as_secs_f64().to_string())),
            ("depth", limits.depth.map(|depth| depth.to_string())),
            ("nodes", limits.nodes.map(|nodes| nodes.to_string())),
        ];
        let given = fields.into_iter().filter_map(|(name, value)| Some((name, value?)));
        given.fold(Message::new("level"), |message, (name, value)| message.with(name, value))
    }
}

fn duration(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds.clamp(0.0, MOST_SECONDS))
}

fn seconds(message: &Message, name: &str, least: f64) -> Result<Option<f64>, String> {
    field(message, name, "a number of seconds", |&seconds: &f64| {
        seconds.is_finite() && seconds >= least
    })
}

fn count<T: FromStr>(message: &Message, name: &str) -> Result<Option<T>, String> {
    field(message, name, "a whole number", |_| true)
}

fn field<T: FromStr>(
    message: &Message,
    name: &str,
    kind: &str,
    is_sound: impl Fn(&T) -> bool,
) -> Result<Option<T>, String> {
    let read = |text: &str| {
        let value = text.parse().ok().filter(&is_sound);
        value.ok_or_else(|| format!("{name} needs {kind}, not {}", quote(text)))
    };
    message.get(name).map(read).transpose()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(lines: &[&str]) -> Limits {
        let mut allowance = Allowance::new(Limits::nodes(1));
        for line in lines {
            match *line {
                "go" => drop(allowance.for_search()),
                _ => allowance.read(&Message::parse(line).unwrap()).unwrap(),
            }
        }
        allowance.for_search()
    }

    #[test]
    fn a_clock_is_never_overrun() {
        let cases = [
            ("level time=60", 60.0),
            ("level time=0.01", 0.01),
            ("level moves=1 time=2", 2.0),
            ("level time=0 inc=1", 1.0),
            ("level time=-4.9 inc=5", 0.1),
            ("level time=1 move-time=30", 1.0),
        ];
        for (line, left) in cases {
            let time = after(&[line]).time.unwrap().as_secs_f64();
            assert!(left / 50.0 < time && time < left, "{line} gave {time}");
        }
        assert_eq!(after(&["level time=-3"]).time, Some(Duration::ZERO));
    }

    #[test]
    fn commands_add_up_until_a_search() {
        let both = after(&["level depth=4", "level move-time=2", "go"]);
        assert_eq!((both.depth, both.time, both.nodes), (Some(4), Some(duration(2.0)), None));
        let fresh = after(&["level depth=4", "go", "level nodes=9"]);
        assert_eq!((fresh.depth, fresh.nodes), (None, Some(9)));
        assert_eq!(after(&["level depth=4", "level infinite"]).depth, None);
    }
}
