## LifeViewer's commands

commands-malformed = The LifeViewer command “{ $command }” is malformed or passes a limit. It is kept in the file, but not followed.
commands-unperformed = The LifeViewer command “{ $command }” should change cells, but is random, malformed or too large. The pattern runs without it, and so differs from LifeViewer's.
commands-evolution-too-long = A LifeViewer command advances the cells that it pastes too far. The pattern runs without that paste, and so differs from LifeViewer's.
commands-mode-with-states = A LifeViewer command pastes in a mode other than OR or COPY. Here that mode only asks whether a cell is in state 0, so the states may differ from LifeViewer's.
commands-cut = The comments are longer than { $limit }, or have a line longer than 1 MiB. The rest is left out, with any labels and commands in it.
commands-too-long-to-write = The comments and labels are longer than { $limit }, so the file could not be read again.
commands-lost = This format has no comments, so the labels and the commands that change cells are left out.
commands-never-settle = The pattern's commands paste cells for ever, so it never settles.
commands-not-pasted = This pattern has commands that change cells. They are carried out only if it is opened as a world.
commands-follow = Follow the pattern's commands
commands-next-point = Next point of interest
commands-no-points = This pattern has no points of interest.
commands-point = Point of interest { $number } of { $count }
commands-stopped = The pattern's commands stop here. Run again to go on.

## Labels and arrows

labels-help = Labels
labels-tool = Labels and arrows
labels-line-tool = Lines
labels-show = Show labels
labels-how = Click to write, drag for an arrow. Right-click deletes.
labels-line-how = Drag for a line, and from its end to extend it.
labels-typing-how = Enter finishes. Shift+Enter starts a new line.
labels-field = Label
labels-delete = Delete the label or line
labels-colour = Colour
labels-too-many = A world can have at most { $limit } labels, arrows and lines.
labels-too-far = This place is too far out for a label.

## The name, author and comments

about-name = Name
about-author = Author
about-comments = Comments
about-apply = Apply
about-labels = Labels, arrows and lines: { $count }
about-directions = Commands set the view and the pace
about-pastes = Commands paste cells while the pattern runs
about-kills-gliders = A command removes escaping gliders
about-line-too-long = A line can have at most { $limit } characters.
about-further-lines = Further lines of comments, which stay as they are: { $count }
