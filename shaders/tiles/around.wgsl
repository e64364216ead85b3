// For rules under which a cell sees every plane of its neighbours. The planes stay in their stored form.
//
// `fn next_planes(around: Around) -> Words` is generated for the rule, or comes from lookup.wgsl.

// The three rows around a word of cells, each as `across` returns it, for one plane after another.
alias Around = array<vec3<u32>, 3u * PLANES>;
// A word of cells in each plane.
alias Words = array<u32, PLANES>;

