## Stores

format-newer = It is from a newer release of Lifefield (format { $version }), and was left as it is. Update Lifefield to use it.
snapshot-damaged = This saved world is damaged.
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
save-name-empty = A save needs a name.
save-name-taken = There is already a save called “{ $name }”.
export-extension = { $file }: The extension chooses the format. Use .rle, .rle.gz, .cells, .txt, .png or .lifefield.
settings-unusable = The default settings are in use. { $file }: { $cause }
settings-damaged = The file is damaged.
