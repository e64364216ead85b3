amount-of-memory = { $whole }.{ $tenth } { $unit }

## Sizes and densities

size-unreadable = “{ $text }” is not a size. Write it as width x height, such as 4096x4096.
size-empty = A world needs at least one cell on each side.
size-past-limit = A side may have at most { $limit } cells, and this needs { $width } x { $height }.
edges-unreadable = “{ $text }” is not a kind of edge. Use torus or dead.
density-unreadable = “{ $text }” is not a density. Use a number from 0 to 1, such as 0.35.

## Rules

rule-empty = The rule is empty. Write one such as B3/S23.
rule-count = A cell has 8 neighbours, so a rule cannot count { $count }.
rule-unknown = “{ $rule }” is neither a birth/survival rule nor a known name, and rule tables are not supported. Write a rule such as B3/S23, or a name such as HighLife.
rule-family = “{ $rule }” belongs to the family of { $family }, which Lifefield does not run. It runs birth/survival rules such as B3/S23.
family-isotropic = isotropic non-totalistic rules
family-generations = Generations rules
family-hexagonal = hexagonal rules
family-von-neumann = von Neumann rules
family-larger = Larger than Life rules
family-map = MAP rules
family-wolfram = one-dimensional Wolfram rules
rule-topology = “:{ $suffix }” asks for { $topology }. Lifefield has the torus (:T40,30) and dead edges (:P40,30).
topology-klein = a Klein bottle
topology-cross = a cross-surface
topology-sphere = a sphere
topology-shifted = a torus with shifted edges
topology-endless = a world that is endless in one direction
topology-unknown = an unknown topology

## Engines

gpu-no-adapter = No graphics adapter was found. Install a Vulkan driver (on Debian, mesa-vulkan-drivers), or run without a window: lifefield run --backend cpu.
gpu-no-compute = { $adapter } cannot run compute shaders. Use --backend cpu.
gpu-no-device = { $adapter } could not be opened: { $cause }. Use --backend cpu.
gpu-lost = The graphics device was lost.
gpu-out-of-memory = The graphics device ran out of memory. Choose a smaller world, or use --backend cpu.
gpu-fault = The graphics device reported a fault: { $cause }
world-too-large = A { $width } x { $height } world needs { $needed } of memory, and { $available } is available. Choose a smaller size.
world-too-large-for-gpu = A { $width } x { $height } world does not fit in the memory of { $adapter }. Choose a smaller size, or use --backend cpu.
threads-unavailable = { $count } threads could not be started: { $cause }. Ask for fewer with --threads.
