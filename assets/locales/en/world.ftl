amount-of-memory = { $whole }.{ $tenth } { $unit }

## Sizes and densities

size-unreadable = “{ $text }” is not a size. Write it as width x height, such as 4096x4096.
size-empty = A world needs at least one cell on each side.
size-past-limit = A side may have at most { $limit } cells, and this needs { $width } x { $height }.
edges-unreadable = “{ $text }” is not a kind of edge. Use torus, dead, plane, klein, cross or sphere.
density-unreadable = “{ $text }” is not a density. Use a number from 0 to 1, such as 0.35.

## Rules

rule-empty = The rule is empty. Write one such as B3/S23.
rule-count = A cell has { $neighbours } neighbours, so a rule cannot count { $count }.
rule-unknown = “{ $rule }” is neither a rule nor a known name. Write a rule such as B3/S23, B3/S2-i34q or 345/2/4, or a name such as HighLife.
rule-family = “{ $rule }” belongs to the family of { $family }, which Lifefield does not run. It runs birth/survival, isotropic, MAP and Generations rules.
rule-suffix = “:{ $suffix }” names no possible world. { $cause }
topology-unknown = Write a suffix such as :T40,30 (torus), :P40,30 (dead edges), :K40*,30 (Klein bottle), :C40,30 (cross-surface) or :S40 (sphere).
topology-twists = Only a Klein bottle has a *, and after only one side.
topology-shifts = Only one pair of edges can be shifted; on a Klein bottle, the twisted pair.
topology-no-shift = These edges cannot be shifted; only those of a torus or a Klein bottle can.
topology-endless-shift = A torus that is endless in one direction cannot be shifted.
topology-endless-twist = A Klein bottle, a cross-surface or a sphere cannot be endless.
topology-sphere-square = A sphere must be square, and this is { $size }.
world-b0-endless = Under { $rule } empty space comes alive, so an endless world would fill with endlessly many cells. Choose a world with a size, such as a torus.
count-unreadable = “{ $text }” is not a whole number from 0 up. Write one such as 5000, 2^40 or 1e12.
count-past-limit = The number is past the limit of 2 to the power of { $bits }.

## Engines

gpu-no-adapter = No graphics adapter was found. Install or update the graphics driver (on Debian, mesa-vulkan-drivers), or run without a window: lifefield run --backend cpu.
gpu-no-compute = { $adapter } cannot run compute shaders. Use --backend cpu.
gpu-no-device = { $adapter } could not be opened: { $cause }. Use --backend cpu.
gpu-lost = The graphics device was lost.
gpu-timed-out = The graphics device has stopped responding.
gpu-out-of-memory = The graphics device ran out of memory. Choose a smaller world, or use --backend cpu.
gpu-fault = The graphics device reported a fault: { $cause }
memory-under-limit = { $available } is available under --memory
memory-in-system = { $available } is available from the system
world-too-large = These cells need at least { $needed } of memory, and only { $available }.
world-needs-about = These cells need about { $needed } of memory, and only { $available }.
world-needs-more = Out of memory: these cells need more, and only { $available }.
soup-too-large = { $cause } Choose a smaller size for the soup.
world-too-large-for-gpu = These cells do not fit in the memory of { $adapter }. Choose a smaller world, or use --backend cpu.
world-past-limit = The pattern has reached the end of the coordinates, { $limit } cells from the origin.
tree-too-large-to-flatten = This would take the cells of the pattern one by one, and they are more than the limit of { $limit }. Take a smaller part, or keep it whole with HashLife, in a save or in a .mc file.
threads-unavailable = { $count } threads could not be started: { $cause }. Ask for fewer with --threads.
census-no-room = With its copy of the cells, a census needs about { $needed } of memory, and only { $available }. Take one of a selection.
census-needs-more = A census needs more memory, and only { $available }. Take one of a selection.
family-margolus = Margolus rules
family-alternating = alternating rules
family-triangular = triangular rules
rule-letter = “{ $letter }” cannot follow { $count } in this rule. The letters for that count are { $known }.
rule-no-letters = “{ $letter }” cannot follow { $count } in this rule: that count has no letters.
rule-states = A Generations rule has from 2 to { $most } states.
rule-family-states = { $family } needs a rule of two states before it.
rule-family-b0 = { $family } runs B0 only together with survival on all neighbours, such as S8.
rule-lacks-state = The rule { $rule } has no state { $state }; its states are 0 to { $last }.
rule-map = MAP must be followed by 86 characters of base 64, or by 22 for hexagons or 6 for the von Neumann neighbourhood.
gpu-no-shaders = { $adapter } cannot compile Lifefield’s shaders: { $cause }
gpu-no-surface = { $adapter } cannot show a window on this display.
gpu-driver-failed = The driver of { $adapter } has failed.
gpu-no-right-kernel = No kernel gives the right cells on { $adapter }.
gpu-gave-way = The preferred graphics driver could not compute the world, so Lifefield uses { $adapter }. { $details }
gpu-gave-way-to-cpu = The graphics card could not compute the world, so Lifefield uses the CPU. A newer driver may help. { $details }
gpu-see-check = “lifefield bench --check” tests each driver.
