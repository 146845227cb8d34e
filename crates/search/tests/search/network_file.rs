//! A damaged network is refused by name.

use kingmoot_search::Network;

const EMBEDDED: &[u8] = include_bytes!("../../src/network/embedded.safetensors");

fn replaced(old: &[u8], new: &[u8]) -> Vec<u8> {
    let at = EMBEDDED.windows(old.len()).position(|window| window == old).unwrap();
    [&EMBEDDED[..at], new, &EMBEDDED[at + old.len()..]].concat()
}

#[test]
fn each_kind_of_damage_is_named() {
    let mut flipped = EMBEDDED.to_vec();
    flipped[EMBEDDED.len() / 2] ^= 1;
    for (bytes, cause) in [
        (flipped, "do not match their checksum"),
        (EMBEDDED[..EMBEDDED.len() - 1].to_vec(), "it is damaged"),
        (replaced(b"network/1", b"network/2"), "format version 2"),
        (replaced(b"kingmoot-", b"somebody-"), "not an engine network"),
        (replaced(b"[6,3,1024]", b"[6,1024,3]"), "output.weight has the wrong shape"),
        (Vec::new(), "not an engine network"),
    ] {
        let message = Network::from_bytes(&bytes).unwrap_err().to_string();
        assert!(message.contains(cause), "{cause}: {message}");
    }
    assert!(
        Network::load("missing.safetensors")
            .unwrap_err()
            .to_string()
            .contains("missing.safetensors")
    );
}
