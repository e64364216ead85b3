// Counts a submission as done. This is the last dispatch of each submission; see `gpu/stamp.rs`.

@group(0) @binding(0) var<storage, read_write> stamps: u32;

@compute @workgroup_size(1)
fn main() {
    stamps += 1u;
}
