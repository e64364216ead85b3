//! The properties that must hold for any bytes that a script sends.

use super::arrays::ArrayLayout;
use super::cell_lists;
use super::coordinates::ScriptRect;
use super::request::WorldRequest;
use super::wire::{self, Received, Request};
use crate::life::world::{RuleTable, Topology, World};

/// The cells of a list or an array that is read must be the same after they are written and read again.
pub fn check_requests(mut bytes: &[u8]) {
    let world = World { topology: Topology::PLANE, rule: RuleTable::CONWAY.with_states(200).into() };
    while let Ok(Some(Received { request, payload, .. })) = wire::receive(&mut bytes) {
        match request {
            Ok(Request::OfWorld(_, WorldRequest::Put { states, .. })) => {
                let Ok(listed) = cell_lists::decode(&payload, states, &world) else { continue };
                let Some(bounds) = listed.occupied.bounds() else { continue };
                let rect = ScriptRect::of(bounds, world.topology);
                let written = cell_lists::encode(&listed.occupied.cropped(bounds), rect, states).unwrap();
                assert_eq!(cell_lists::decode(&written, states, &world).unwrap().occupied, listed.occupied);
            }
            Ok(Request::OfWorld(_, WorldRequest::WriteArray { rect, packed })) => {
                let size = rect.in_world(world.topology).unwrap().size;
                let Ok(layout) = ArrayLayout::new(size, packed) else { continue };
                let Ok(cells) = layout.decode(&payload, &world) else { continue };
                assert_eq!(layout.decode(&layout.encode(&cells).unwrap(), &world).unwrap(), cells);
            }
            _ => {}
        }
    }
}

#[test]
fn mutated_requests_keep_the_properties() {
    let seed = include_bytes!("../../../fuzz/seeds/script_request/trial");
    let mut random = crate::shared::random::Random::new(1);
    for _ in 0..2000 {
        let mut bytes = seed.to_vec();
        for _ in 0..3 {
            bytes[random.below(seed.len() as u32) as usize] = random.pick(b"\x00\x01\x7f\x80\xff-019,");
        }
        check_requests(&bytes);
    }
}
