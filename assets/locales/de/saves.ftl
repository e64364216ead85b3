## Ablagen

format-newer = Die Datei stammt von einer neueren Lifefield-Version (Format { $version }) und blieb unverändert. Aktualisieren Sie Lifefield, um sie zu nutzen.
snapshot-damaged = Diese gespeicherte Welt ist beschädigt.
database-locked = Die Datenbank ist von einem anderen Programm gesperrt.
database-damaged = Die Datenbank ist beschädigt und blieb unverändert.
database-foreign = Das ist die Datenbank eines anderen Programms; sie blieb unverändert.
store-sqlite = SQLite, in { $file }
store-files = Dateien, in { $folder }
store-fallback = { $store } ({ $cause })
save-fell-back = „{ $name }“ wurde als Datei gespeichert, weil die Datenbank nicht nutzbar war. { $cause }
save-failed = „{ $name }“ ließ sich nicht speichern. { $cause }
save-missing = Es gibt keinen Spielstand namens „{ $name }“.
save-changed = Der Spielstand wurde während des Lesens ersetzt. Versuchen Sie es noch einmal.
save-name-empty = Ein Spielstand braucht einen Namen.
save-name-taken = Es gibt schon einen Spielstand namens „{ $name }“.
export-extension = { $file }: Die Endung bestimmt das Format. Möglich sind .rle, .rle.gz, .cells, .txt, .png und .lifefield.
settings-unusable = Es gelten die Standardeinstellungen. { $file }: { $cause }
settings-damaged = Die Datei ist beschädigt.
