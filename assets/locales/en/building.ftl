# Trying things, the preview of a paste, and the work on selections.
build-help = Building
build-time-menu = Generations and steps
build-generation-back = One generation back
build-last-edit = Back to the last edit
build-generation-zero = Make this generation 0
build-set-generation = Set the generation count
build-set-generation-help = The cells stay as they are, and the timeline starts again from here.
build-generation-unreadable = A generation is a whole number from 0 to 2^65536, such as 1000 or 1e12.
build-generation-parity = This rule runs differently in even and odd generations, so an even count must stay even, and an odd one odd.
build-set = Set
build-step-size = Step size
build-step-field = Generations in a step
build-step-help = Such as 30, 8^3 or 2^40. It holds for stepping on, stepping back and running.
build-step-unreadable = A step is a whole number from 1 to 2^65536, such as 30 or 8^3.
build-step-shown = Step { $size }
build-steps-per-second = Steps a second: { $rate }

build-preview = Preview what becomes of the paste
build-preview-nearer = Preview less far ahead
build-preview-further = Preview further ahead
build-preview-ahead = { $count ->
    [1] In 1 generation
   *[other] In { $count } generations
}
build-preview-caused = { $count } added
build-preview-prevented = { $count } gone
build-preview-too-large = Too much to preview
build-lane-back = A generation back along its lane
build-lane-forward = A generation on along its lane
build-lane-no-period = Only a ship or an oscillator can go back, and this pattern was not seen to repeat.
build-lane-dies = This pattern would die out in the next generation.
build-lane-too-large = This pattern is too large to move along its lane.
build-lane-no-ships = Under this rule empty space comes alive, so a pattern has no lane of its own.

build-paste-and = And
build-paste-mode-and = Paste mode: and
build-selection-more = More for the selection
build-selection-empty = There are no cells in the selection.
build-shrink = Shrink the selection to its cells
build-clear-outside = Clear outside the selection
build-advance-outside = Advance all but the selection
build-advance-outside-alternates = This rule runs differently in even and odd generations, so a part of the world cannot be one generation ahead.
build-tile = Tile the selection with its cells
build-tile-with-clipboard = Tile the selection with the clipboard
build-flood = Flood fill
build-flood-how = Click an area to fill it. A right click clears connected cells.
build-flood-state-how = Click an area to fill it with { $state }.
build-flood-same = That cell is in state { $state } already.
build-flood-outside = A fill needs a border. Click within the pattern, or select an area first.
build-flood-too-large = Nothing was filled, since the area covers more than { $blocks } squares of 64 × 64 cells.
build-pick-up = Pick up an object
build-pick-up-how = Click an object to pick it up, and again to put it down.
build-object-too-large = These cells are too many to pick up. Select them instead.
build-object-meets-itself = This object meets its own copy beyond an edge, so it cannot be picked up.
build-object-put-back = The world has changed, so the object stays where it was.
