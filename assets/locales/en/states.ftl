## Actions, the palette and notices

states-help = History and states
states-to-history = Turn History on
states-to-super = Turn Super on
states-to-investigator = Turn Investigator on
states-to-two = Back to two states
states-palette = Palette of states
states-previous = Previous state
states-next = Next state
states-pick = Pick a cell’s state
states-replace = Replace a state
states-fill = Fill the selection with the state
states-title = States
states-number-and-name = { $state } · { $name }
states-drawing-with = Drawing with { $state }
states-pick-how = Click a cell to draw with its state.
states-replace-how = Click a cell. All in its state become “{ $state }”.
states-replace-selected-how = Click a cell. The selected ones in its state become “{ $state }”.
states-replaced = Replaced state { $from } by state { $to }.
states-replace-same = That cell is in state { $state } already. Choose the new state in the palette first.
states-replace-space = To replace empty space, select an area first.
states-only-two = This rule has only two states. { $key } turns History on.
states-converted = States that { $rule } lacks have been converted. Undo brings them back.
states-family-needs-two = { $family } builds on a rule of two states, but { $rule } is a Generations rule with more.

## States of every rule, and of Generations

state-off = Off
state-off-help = Empty space. Drawing with it erases.
state-on = On
state-on-help = A live cell, which follows the rule.
state-dying = Dying
state-dying-help = Ages by one state each generation, and is no live neighbour.

## States of History and Super

state-on-with-history = On
state-on-with-history-help = A live cell. It joins the envelope when it dies.
state-envelope = Envelope
state-envelope-help = A dead cell that has been alive. Together they show where a pattern has been.
state-marked-on = Marked on
state-marked-on-help = A live cell with a mark. When it dies, the mark stays as 4.
state-marked-off = Marked off
state-marked-off-help = A dead cell with a mark. A cell that is born here is a 3.
state-start-on = On from the start
state-start-on-help = A live cell that has not died yet. When it does, it becomes 4.
state-wall = Wall
state-wall-help = Never changes, and kills the live cells beside it.
state-gate-on = Gate on
state-gate-on-help = A gate while it is alive. It becomes 8 when it dies.
state-gate-off = Gate off
state-gate-off-help = A dead cell that is born as 7. What crosses a line of these leaves no more trail.
state-on-trail-2 = On, with trail 2
state-on-trail-2-help = A live cell that passes its colour on, and leaves 10 where it dies.
state-trail-2 = Trail 2
state-trail-2-help = A dead cell where a 9 has lived.
state-on-trail-3 = On, with trail 3
state-on-trail-3-help = A live cell that passes its colour on, and leaves 12 where it dies.
state-trail-3 = Trail 3
state-trail-3-help = A dead cell where an 11 has lived.
state-mixed = On, no trail, mixed
state-mixed-help = A live cell that leaves no trail. Such parents of different colours have this child.
state-no-trail = On, no trail
state-no-trail-help = A live cell that passes its colour on, and leaves no trail.
state-fleeting-label = Fleeting label
state-fleeting-label-help = A dead cell that is gone after one generation.
state-fragile-label = Fragile label
state-fragile-label-help = A dead cell. It becomes 14 beside a live cell or a 14, so one touch wipes out the label.
state-cycling-label-1 = Cycling label 1
state-cycling-label-1-help = A dead cell. It becomes 22 beside a 22.
state-cycling-label-2 = Cycling label 2
state-cycling-label-2-help = A dead cell. It becomes 18 beside an 18.
state-cycling-label-3 = Cycling label 3
state-cycling-label-3-help = A dead cell. It becomes 20 beside a 20.
state-hidden-label = Hidden label
state-hidden-label-help = A dead cell that hardly shows. It becomes 18 beside a live cell, a 14 or an 18.

## States of Investigator

state-killer-on = Killer on
state-killer-on-help = Kills each 1 beside it. Counts as alive.
state-killer-off = Killer off
state-killer-off-help = Kills each 1 beside it. Counts as dead.
state-fixed-on = Always on
state-fixed-on-help = Never changes. Counts as alive.
state-fixed-off = Always off
state-fixed-off-help = Never changes. Counts as dead.
state-blinking-killer-on = Blinking killer on
state-blinking-killer-on-help = Kills each 1 beside it. Counts as alive. Alternates with 7.
state-blinking-killer-off = Blinking killer off
state-blinking-killer-off-help = Kills each 1 beside it. Counts as dead. Alternates with 6.
state-spawner-on = Spawner on
state-spawner-on-help = Turns each 0 beside it into a 1. Counts as alive.
state-spawner-off = Spawner off
state-spawner-off-help = Turns each 0 beside it into a 1. Counts as dead.
state-blinking-on = Blinking on
state-blinking-on-help = Counts as alive. Alternates with 11.
state-blinking-off = Blinking off
state-blinking-off-help = Counts as dead. Alternates with 10.
state-blinking-spawner-on = Blinking spawner on
state-blinking-spawner-on-help = Turns each 0 beside it into a 1. Counts as alive. Alternates with 13.
state-blinking-spawner-off = Blinking spawner off
state-blinking-spawner-off-help = Turns each 0 beside it into a 1. Counts as dead. Alternates with 12.
state-inverter = Inverter
state-inverter-help = Kills each 1 beside it. Turns each 0 beside it into a 1.
state-catalyst = Catalyst
state-catalyst-help = Counts as alive, but a birth beside it also needs a 1.
state-killing-catalyst = Killing catalyst
state-killing-catalyst-help = Kills each 1 beside it. Counts as alive, but a birth beside it also needs a 1.
state-for-births = On for births
state-for-births-help = Counts as alive for a birth, and as dead for survival.
state-for-survival = On for survival
state-for-survival-help = Counts as alive for survival, and as dead for a birth.
state-blinking-for-births = Blinking, for births
state-blinking-for-births-help = Counts as alive for a birth, and as dead for survival. Alternates with 20.
state-blinking-for-survival = Blinking, for survival
state-blinking-for-survival-help = Counts as alive for survival, and as dead for a birth. Alternates with 19.

## The colours, names and icons of rule files

states-number = State { $state }
states-empty = Empty
legend-file-states = { $count } states
legend-file-states-help = The colours come from the rule’s file. Zoomed out, they blend, and moving states stand out.
icons-show = Icons when zoomed in
icons-left-out = Icons were left out. { $cause }
icons-cut-short = This XPM block has fewer quoted lines than its header announces.
icons-header = An XPM header needs the width, the height, the number of colours, and 1 or 2 characters a pixel.
icons-height = The height must be a multiple of the width, { $width }.
icons-colour = A colour must be written like “A c #FF8000”.
icons-row = A row of pixels must have { $length } characters.
icons-pixel = A pixel in this row is not among the block’s colours.
