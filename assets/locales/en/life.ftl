## Actions

life-run = Run or pause
life-pause-or-step = Pause; when paused, one generation
life-step = One generation on
life-step-back = One generation back
life-faster = Faster
life-slower = Slower
life-back-to-start = Back to the starting pattern
life-go-to-generation = Go to generation
life-zoom-in = Zoom in
life-zoom-out = Zoom out
life-pan-left = Look left
life-pan-right = Look right
life-pan-up = Look up
life-pan-down = Look down
life-fit-pattern = Fit the pattern
life-fit-world = Fit the world
life-follow = Follow the pattern
life-go-to-place = Go to (x, y)
life-minimap = Minimap
life-repeats = Repeat the world beyond its seams
life-graph = Population graph
life-performance = Performance readout
life-ages = Colour by age, with trails
life-strobe-guard = Calm the flashing of B0 rules
life-picture = Picture of the view (PNG)
life-record = Start or stop a GIF
life-draw = Draw
life-select = Select
life-pan = Pan
life-smaller-brush = Smaller brush
life-larger-brush = Larger brush
life-undo = Undo
life-redo = Redo
life-select-all = Select all
life-cut = Cut
life-copy = Copy
life-paste = Paste
life-clear = Clear the selection
life-invert = Invert the selection
life-random-fill = Random fill
life-rotate-left = Rotate left
life-rotate-right = Rotate right
life-flip-left-right = Flip left and right
life-flip-top-bottom = Flip top and bottom
life-paste-mode = Next paste mode
life-library = Pattern library
life-new = New
life-open = Open
life-open-clipboard = Open the clipboard
life-save = Save
life-load = Load
life-export = Export to a file
life-export-census = Export the population (CSV)
life-reset = Reset: kill every cell
life-rule = Rule
life-resize = Size and edges
life-move-to-plane = Move to the endless plane
life-move-to-torus = Move to a torus
life-about = About this pattern
life-resume = Resume the autosave

## Help

life-help-mouse = Mouse
life-help-time = Time
life-help-view = View
life-help-edit = Editing
life-help-world = World and files
life-help-paint = Bring cells to life
life-help-erase = Kill cells
life-help-pan = Pan
life-help-zoom = Zoom at the pointer
life-help-place = Place a paste
life-help-stamp = Place a paste and keep it
mouse-left-drag = Left drag
mouse-right-drag = Right drag
mouse-middle-drag = Middle drag
mouse-wheel = Wheel
mouse-pinch = Pinch
mouse-click = Click
life-hint = Drag to bring cells to life  ·  right-drag to kill them  ·  scroll to zoom

## Panels

life-value = { $value }
life-percent = { $number }%
life-size = { $width } × { $height }
life-more = More
life-view-options = View
life-brush = Brush size
life-brush-slider = The keys , and . change it too
life-brush-cells = { $count ->
    [one] A brush of one cell
    *[other] A brush { $count } cells wide
    }
life-timeline = Timeline: drag to go back and forth
life-speed = Generations a second (+ and -)
life-per-second = { $rate }/s
life-full-speed = Max
life-generation = Generation
life-population = Population
life-generations-per-second = { $rate } gen/s
life-paused = Paused
life-still = Still
life-period = Period { $period }
life-strobe-guarded = Flashing calmed
life-torus-of = { $size } torus
life-bounded-of = { $size }, dead edges
life-klein-of = { $size } Klein bottle
life-cross-of = { $size } cross-surface
life-sphere-of = { $size } sphere
life-endless-plane = Endless plane
life-shifted-by = { $world }, shifted by { $shift }
life-scale = { $count ->
    [one] 1 cell
    *[other] { $count } cells
    }
life-graph-point = Generation { $generation }: { $population }
life-cell-updates = Cell updates
life-awake = Tiles awake
life-frame-time = Frame time
life-input-delay = Input to frame
life-edit-delay = Input to changed cells
life-history = Undo and timeline
life-milliseconds = { $typical } ms (95%: { $slow })
life-not-measured = –
life-drop = Let go
life-paste-or = Or
life-paste-copy = Copy
life-paste-xor = Xor
life-paste-rule = Use { $rule }
life-game-over = Game Over
life-died-at = The last cell died in generation { $generation }.
life-start-again = Start again
life-resume-offer = Go on where you left off?
life-resume-details = { $size }, generation { $generation }
life-resume-button = Resume
life-resume-decline = Not now

## Dialogs

life-new-title = New world
life-torus = Torus
life-plane = Plane
life-dead-edges = Dead edges
life-klein = Klein bottle
life-cross = Cross-surface
life-sphere = Sphere
life-torus-help = What leaves at one edge comes in at the opposite one.
life-plane-help = No edges: patterns grow and travel as far as they like.
life-dead-edges-help = Nothing ever lives beyond the edges.
life-klein-help = Like a torus, but what crosses the chosen pair of edges comes in mirrored.
life-cross-help = What leaves at any edge comes in mirrored at the opposite one.
life-sphere-help = A square whose top edge is joined to the left, and the bottom to the right.
life-variant-plain = Plain
life-variant-shifted = Shifted
life-variant-endless = Endless
life-left-right = Left and right
life-top-bottom = Top and bottom
life-shift-by = by
life-shift = Cells
life-shift-unreadable = The shift is a whole number of cells, such as 3 or -3.
life-width = Width
life-height = Height
life-side-unreadable = The width and the height are whole numbers, such as 4096.
life-world-cost = { $cells } cells, in about { $memory } when full.
life-cost-by-life = Only the parts where something lives take memory.
life-soup-of = The soup covers { $width } × { $height } cells.
life-contents-empty = Empty
life-contents-soup = Random soup
life-create = Create
life-reshape-help = The pattern moves into that world. Undo brings this one back.
life-cut-title = The pattern does not fit
life-cut-question = Live cells that a world of { $size } would cut off: { $count }.
life-cut-confirm = Cut them off
life-density = Density
life-fills-selection = Replaces the selection.
life-fills-world = Replaces the whole world, and starts at generation 0. To fill a part, select it first.
life-fills-middle = Replaces the pattern by a soup around (0, 0), and starts at generation 0. To fill another part, select it first.
life-fill = Fill
life-go = Go
life-generation-field = Generation
life-generation-help = Earlier or later, such as 5000 or 2^40. +100 and -100 count from here.
life-generation-unreadable = A generation is a whole number from 0 to 2^65536, such as 1000, 1e12 or +100.
life-generation-too-early = The timeline begins at generation { $earliest }.
life-place-field = x, y
life-place-help = From (0, 0) at the bottom left to ({ $x }, { $y }) at the top right.
life-place-help-endless = x counts to the right and y upwards. An endless side has 0 in its middle and reaches to ±2^61.
life-place-outside = That is outside the world. { $help }
life-about-nothing = This world came with no name, author or comments.
life-about-author = By { $author }
life-rule-field = B3/S23, 23/3 or a name
life-rule-default = Default: Conway’s Life
life-born-with = Born with
life-survives-with = Survives with
life-rule-bounds = As four numbers
life-born-if = Born with
life-survives-if = Survives with
life-more-than = more than
life-fewer-than = and fewer than
life-rule-bounds-unreadable = Each of the four bounds is a whole number from -1 to 9.
life-rule-suffix = Leave out the part from “:”. It is set under “Size and edges”.
life-rule-names = Well-known rules
life-rule-help = The numbers count a cell’s live neighbours, of eight.
life-rule-b0 = With birth at 0, all empty space comes alive.
life-apply = Apply

## Progress and notices

life-loading = Opening
life-saving = Saving
life-working = Working
life-checkpointing = Keeping a checkpoint
life-travelling = Going to generation { $generation }
life-cancelled = Cancelled. Nothing has changed.
life-saved = Saved as “{ $name }”.
life-copied = { $count ->
    [one] Copied one live cell.
    *[other] Copied { $count } live cells.
    }
life-empty = The world is empty. Draw some cells, or take a pattern from the library.
life-select-first = Select an area first (F4).
life-zoom-in-to-draw = Zoom in to draw.
life-clipboard-empty = The clipboard holds no text. Copy a pattern, as RLE for example.
life-paste-too-large = The pattern needs { $size } cells, so it opens in a world of its own. Undo brings this one back.
life-turn-does-not-fit = Rotated, the selection would not fit in the world.
life-selection-too-large = The selection holds more than { $limit } of cells, which is too much for this. Select less, or export the world to a file.
life-beyond-history = There was no room in memory or on disk to remember that far back.
life-became-still = The world has become still.
life-became-periodic = The world now repeats, with period { $period }.
life-moved-to-cpu = The world is too large for { $adapter }, and goes on with the CPU.
life-cannot-grow = Paused at generation { $generation }. { $cause } The world is whole, and can still be saved.
life-recovered = The world is rebuilt on { $backend }, from its checkpoint at generation { $checkpoint } up to generation { $generation }.
life-autosave-failed = The world could not be autosaved. { $cause }
life-source-changed = Its file or save has changed since it was opened.
life-world-lost = The world was lost with the device, and could not be rebuilt. Saves are unharmed. { $cause }
