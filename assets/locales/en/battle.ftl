## Names

side-brothers = Brothers
side-monsters = Monsters
mode-realtime = Real time
mode-turns = Turns
mode-legion = Legion
character-red = Red Brother
character-orange = Orange Brother
character-yellow = Yellow Brother
character-green = Green Brother
character-cyan = Cyan Brother
character-blue = Blue Brother
character-purple = Purple Brother
character-grandfather = Grandfather
character-snake = Snake Spirit
character-scorpion = Scorpion Spirit
character-minion = Minion
formation-crane-wing = Crane Wing
formation-wild-goose = Wild Goose
formation-yoke = Yoke
formation-long-snake = Long Snake
formation-fish-scale = Fish Scale
formation-square = Square
formation-crescent-moon = Crescent Moon
formation-arrowhead = Arrowhead
skill-strength = Giant Strength
skill-far-sight = Far Sight
skill-iron-body = Iron Body
skill-fire = Fire
skill-water = Water
skill-invisibility = Invisibility
skill-gourd = Magic Gourd
skill-frost = Frost Breath
skill-sting = Venom Sting

## Records

record-unreadable = Cannot play { $path }: { $problem }
record-unwritable = Cannot save the record as { $path }: { $reason }
record-system-error = { $reason }
record-too-large = it is larger than { $limit }, the limit for a battle record
record-empty = the file is empty
record-line = line { $line }: { $problem }
record-unknown-format = this is not a battle record
record-line-short = the line is incomplete
record-word = "{ $word }" does not belong here
record-expected = expected "{ $expected }", found "{ $word }"
record-number = expected a number from { $least } to { $most }, found "{ $word }"
record-between-cells = { $pixels } lies between two cells
record-slot = it is the turn of slot { $due }, not { $slot }
record-impossible = this cannot happen after the lines before it
record-unfinished = the file ends too early
record-checksum = the checksum is wrong, so a line above was changed or lost
record-newer = version { $version } needs a newer Lifefield; this one plays up to version { $newest }
record-frame-cut = The record is cut off at line { $line }; its last, incomplete frame is left out.
record-no-winner = The record stops at frame { $frames }, before the battle ends, so there is no winner.
record-game-cut = Game { $game } stops at line { $line }, before the battle ends, so there is no winner.
