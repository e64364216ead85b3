## The gallery

gallery = Gallery
gallery-introduction = Each scene is computed live, as large as this machine can run it. Zoom, pause or draw whenever you like.
gallery-tour = Play all
gallery-take-over = Press any key to take over
gallery-facts = { $rule }   ·   generation { $generation }   ·   { $population } cells alive

## Folders in the library panel

library-classics = Classics
library-golly = Golly
library-add-folder = Add a folder of patterns
library-forget-folder = Take this folder off the list; its files stay
library-reading = Reading the folder …
library-empty-folder = There are no pattern files here.
library-place-file = Paste into this world
library-file-facts = { $rule } · { $size }
picker-choose-folder = Choose this folder
pattern-no-preview = Too large for a preview. Click to open it.

## The window's title

title-soup = Soup
title-demo = Battle demo
title-replay = { $mode } (replay)

## The scenes

scene-continents = Continents
scene-continents-about = Noise sorts itself into land and sea. Watch the coasts straighten and the small islands sink.
scene-snowflake = Snowflake
scene-snowflake-about = One cell grows into a billion. However far you back away, the corners bud in the same way.
scene-kaleidoscope = Kaleidoscope
scene-kaleidoscope-about = A random wedge, mirrored eight times, melts into an ornament. It is a new one every time.
scene-dive = The dive
scene-dive-about = From a whole world down to single cells. Every speck of the haze is as busy as the place where you land.
scene-line = A trillion in a row
scene-line-about = A straight line of cells under Conway’s own rule leaves triangles within triangles. Then we dive through them all.
scene-embers = Embers
scene-embers-about = The activity view dims what has settled. A sheet of flame breaks up into wandering fires, which go out one by one.
scene-lichen = Lichen
scene-lichen-about = Nothing dies here. A few grains of the dust take root, and only their ragged rims still grow.
scene-carpet = Carpet
scene-carpet-about = Four cells weave a rug. No cell lives for two generations, so each picture is a new design.
scene-diamonds = Diamonds
scene-diamonds-about = Blobs harden into crystals with restless edges. Two that touch fuse into a larger one.
scene-engines = Sixteen engines
scene-engines-about = Puffer trains and rakes set out in formation. Look for the gliders that fly into the smoke.
scene-ice = Freezing
scene-ice-about = The world boils until, here and there, a speck of ice forms by chance. Nothing can melt it.
scene-maze = Labyrinth
scene-maze-about = From above, stains spread and meet. Come closer: they are made of corridors one cell wide.
scene-brain = Brian’s Brain
scene-brain-about = Every cell fires once and must rest. Nothing can stand still, so everything flies.
scene-spirals = Spirals
scene-spirals-about = Noise winds itself into spirals, as a chemical reaction does in a dish.
scene-bloom = Bloom
scene-bloom-about = One small seed opens into a rose window. Each cell fades through 22 colours.
scene-fleets = Star Wars
scene-fleets-about = Fleets cross at the speed of light, past stations that they build and wreck.
scene-fireworks = Fireworks
scene-fireworks-about = A spark that outlives its wave sets off the next, and each fades through 19 states.
scene-counter = Counter
scene-counter-about = Two electrons circle through the coils and read a memory. Its flip-flops light the digits 0 to 9.
scene-ants = Langton’s ants
scene-ants-about = Each ant flips its cell and turns. After 10,000 steps of chaos, it suddenly builds a highway.
scene-constructor = Constructor
scene-constructor-about = Pulses on a tape steer an arm that builds cell by cell, as in von Neumann’s self-copying machines.
scene-quilt = Quilt
scene-quilt-about = These ants know nine colours. Each sews a square patch, until the patches meet.
scene-rule-30 = Rule 30
scene-rule-30-about = Each row follows from the one above. From one cell come stripes on the left and disorder on the right.
scene-nautilus = Nautilus
scene-nautilus-about = Each cell looks eight cells away, and the grid melts into waves and shells.
scene-brocade = Brocade
scene-brocade-about = A mirrored disc of noise weaves an ornament that is never the same twice.
scene-rain = Rain on a pond
scene-rain-about = Where rings meet they leave sparks, and some of those become the next drops.
scene-whirlpools = Whirlpools
scene-whirlpools-about = Spirals compete for room, and the quickest slowly push the others out.
scene-bugs = Bugs
scene-bugs-about = Under Bosco’s rule, hollow creatures hatch from the noise and swim away.
scene-gun = The first gun
scene-gun-about = Two queen bees shuttle between two blocks. Bill Gosper’s group set them on this course in 1970.
scene-gun-glider = Every 30 generations they meet in the middle, and what is left of the crash flies off as a glider.
scene-gun-stream = The stream never ends. It was the first proof that a pattern can grow for ever.
scene-breeder = The breeder
scene-breeder-about = Ten puffers fly in formation and build guns as they go. Bill Gosper’s group made it in the early 1970s.
scene-breeder-guns = Their gliders meet in the wake. Every 64 generations they finish another gun, which starts firing at once.
scene-breeder-growth = Ever more guns fill a triangle with gliders. In twice the time there are four times as many.
scene-primer = Prime numbers
scene-primer-about = Dean Hickerson’s machine of 1991 finds the primes. As it flies apart, it builds a gun for each divisor.
scene-primer-sieve = The ships that fly to the left stand for numbers. Each gun shoots down the multiples of its own.
scene-primer-primes = Only the primes get through. Read the ships from the far left, by their gaps: 2, 3, 5, 7, 11, 13 and on for ever.
