## Stores

format-newer = It is from a newer release of Lifefield (format { $version }), and was left as it is. Update Lifefield to use it.
snapshot-damaged = This saved world is damaged.
snapshot-unknown-part = This saved world has a part that only a newer release of Lifefield can read. Update Lifefield to open it.
snapshot-tree-too-large = The tree of this world is past the limit of { $limit } for a saved world.
database-locked = The database is locked by another program.
database-damaged = The database is damaged, and was left as it is.
database-foreign = This is the database of another program, and was left as it is.
store-sqlite = SQLite, in { $file }
store-files = files, in { $folder }
store-fallback = { $store } ({ $cause })
save-fell-back = “{ $name }” was saved as a file, because the database could not be used. { $cause }
save-failed = “{ $name }” could not be saved. { $cause }
save-missing = There is no save called “{ $name }”.
save-changed = The save was replaced while it was being read. Try again.
save-without-start = “{ $name }” does not hold the pattern from which it was run. It is from an earlier release, or that pattern was too large.
save-start-too-large = The starting pattern and its edits are too large to be kept in the save, so going back to the start will not work after loading it.
save-past-damaged = The world was loaded, but going back in time will not work: what the save keeps of its past cannot be read.
save-name-empty = A save needs a name.
save-name-taken = There is already a save called “{ $name }”.
export-extension = { $file }: The extension chooses the format. Use .rle, .rle.gz, .mc, .mc.gz, .cells, .lif, .txt, .png or .lifefield; lifefield run also writes .gif, .mp4, .webm and .csv.
settings-unusable = The default settings are in use. { $file }: { $cause }
settings-damaged = The file is damaged. It will be kept as { $name }.

## The save browser

saves-save-title = Save the world
saves-load-title = Load a world
saves-name = Name of the save
saves-save = Save
saves-load = Load
saves-import = Open a file…
saves-import-title = Open a pattern or a world
saves-export = Export to a file…
saves-export-title = Export the world
saves-none = Nothing has been saved yet.
saves-reading = Reading the saves…
saves-unreadable = Cannot be read
saves-autosave = Autosave
saves-date-and-size = { $date } · { $size }
saves-world = { $size } · gen. { $generation }
saves-cells = Population { $population }, rule { $rule }
saves-in-database = { $size } in the database
saves-in-file = { $size } in a file
saves-exists = There is already a save called “{ $name }”. What it holds now will be lost.
saves-rename = Rename the save
saves-rename-confirm = Rename
saves-new-name = New name
saves-delete-button = Delete the save
saves-delete-title = Delete the save?
saves-delete-warning = “{ $name }” will be gone for good.
saves-delete = Delete
question-replace = Replace it?
question-replace-yes = Replace

## Choosing a file

picker-waiting = Choose the file in your desktop’s dialog.
picker-use-built-in = No dialog? Browse here
picker-usual-files = Supported files
picker-all-files = All files
picker-name = File name or path
picker-up = Up one folder
picker-home = Home folder
picker-open = Open
picker-save = Save
picker-extension = .{ $extension }
picker-exists = There is already a file called “{ $name }”. What it holds now will be lost.
picker-continue = Continue
export-rle = RLE (.rle)
export-rle-help = What nearly every Life program reads
export-rle-gz = Compressed RLE (.rle.gz)
export-gz-help = The same in a smaller file, which Golly opens too
export-mc = Macrocell (.mc)
export-mc-help = For vast patterns that repeat themselves
export-mc-gz = Compressed macrocell (.mc.gz)
export-cells = Plain text (.cells)
export-cells-help = Small patterns as dots and Os, to read and to post
export-lif = Life 1.06 (.lif)
export-lif-help = The coordinates of each live cell, without the rule or the world
export-txt = Grid (.txt)
export-txt-help = The whole world in zeros and ones, without its rule or edges
export-png = Picture (.png)
export-png-help = A pixel for each cell
export-snapshot = Lifefield (.lifefield)
export-snapshot-help = Any world, with its generation and bookmarks
