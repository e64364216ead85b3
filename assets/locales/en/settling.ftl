## The activity view

life-activity = Activity view
activity-settled = Settled
activity-settled-help = Still lifes, and oscillators of period 2, 3, 4, 6 or 12
activity-burning = Burning
activity-burning-help = All else that changes: chaos, ships and slower oscillators

## Running until it settles

life-settle = Run until it settles
settle-running = Running until it settles
settle-narrowing = It has settled. Finding the exact generation
settle-still = Settled at generation { $generation }: the world is still from here on.
settle-periodic = Settled at generation { $generation }: the world repeats from here on, with period { $period }.
settle-constant = Settled at generation { $generation }: the population stays at { $population } from here on.
settle-population-periodic = Settled at generation { $generation }: the population repeats from here on, with period { $period }.
settle-objects-periodic = Settled at generation { $generation }: every object repeats from here on, with the common period { $period }.
settle-never = No cycle was found in 2^60 generations, so the pattern is not known to settle. It is back where it was.
settle-needs-history = Finding where the world settles takes a copy of it, and there is no room for one in memory or on disk.
run-search-interrupted = The run was interrupted at generation { $generation }, before it had found where the world settles.
run-csv-too-long = A .csv has a row for every generation, and the limit is { $limit } generations. Lower --generations, or leave out the .csv.

## The graph

graph-peak = Peak { $population }
graph-highest-sample = Highest sample { $population }
graph-sampled = sampled
graph-gap = Some generations before this one were not counted.
