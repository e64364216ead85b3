# The command palette

keys-commands-section = Commands
keys-commands = Find a command or a pattern
keys-commands-hint = Type a command, a pattern, a scene or a rule
keys-no-match = Nothing has that name.
keys-group-bookmark = Bookmark
keys-group-pattern = Pattern · { $facts }
keys-scrolling-by-device = Scrolling depends on the device
keys-scrolling-zooms = Scrolling zooms
keys-scrolling-pans = Scrolling pans
keys-language-chinese = Simplified Chinese

# Actions that have no key at first

keys-full-speed = Full speed
keys-fit-selection = Fit the selection
keys-middle = Go to the middle of the world
keys-zoom-1 = Scale 1:1
keys-zoom-2 = Scale 1:2
keys-zoom-4 = Scale 1:4
keys-zoom-8 = Scale 1:8
keys-zoom-16 = Scale 1:16
keys-zoom-32 = Scale 1:32
keys-drop = Let go of the selection or the paste
keys-paste-or = Paste mode: or
keys-paste-copy = Paste mode: copy
keys-paste-xor = Paste mode: xor
keys-paste-rule = Use the rule of the paste
keys-brush-auto = Automatic brush
keys-brush-solid = Solid brush
keys-brush-spray = Spray brush
keys-brush-stamp = Stamp brush
keys-brush-follows-zoom = Same brush size on the screen at any zoom
keys-mirror-off = Draw without mirrors
keys-mirror-two = Draw with two mirror images
keys-mirror-four = Draw with four mirror images
keys-mirror-eight = Draw with eight mirror images
keys-tour = Play all scenes
keys-count = Count the objects again
keys-back-to-sighting = Back to when the marked object was last seen

# Changing keys

keys-change = Change keys
keys-preset = Start from
keys-preset-own = Lifefield’s keys
keys-preset-golly = Golly’s keys
keys-search = Search for an action or a key
keys-add = Add a key
keys-replace = Use another key
keys-remove = Remove this key
keys-reset = Reset this action’s keys
keys-reset-all = Reset all
keys-reset-question = Drop all your own changes to the keys?
keys-reset-confirm = Drop them
keys-instructions = Click a key to replace it, or + to add one. Changes take effect at once.
keys-press = Press a key
keys-recording = Press the key, alone or with Ctrl, Shift, both of these, or Alt. Esc cancels.
keys-conflict = { $key } is already the key for “{ $action }”.
keys-move = Move it here
keys-taken = { $key } is no longer the key for “{ $action }”.
keys-unread = These entries for keys in settings.toml were not fully understood: { $names }. All other keys work.
keys-quoted = “{ $action }”
key-insert = Ins

# The dialog for a new world

new-world-cells = Cells
new-world-seed = Seed
new-world-other-seed = Another seed
new-world-seed-unreadable = The seed is a whole number from 0 to { $most }, without separators.
