## Ablagen

format-newer = Die Datei stammt von einer neueren Lifefield-Version (Format { $version }) und blieb unverändert. Aktualisieren Sie Lifefield, um sie zu nutzen.
snapshot-damaged = Diese gespeicherte Welt ist beschädigt.
snapshot-unknown-part = Diese gespeicherte Welt enthält einen Teil, den nur eine neuere Lifefield-Version lesen kann. Aktualisieren Sie Lifefield, um sie zu öffnen.
snapshot-tree-too-large = Der Baum dieser Welt übersteigt die Grenze von { $limit } für eine gespeicherte Welt.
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
save-without-start = „{ $name }“ enthält das Startmuster nicht. Der Spielstand stammt von einer älteren Version, oder das Muster war zu groß.
save-start-too-large = Das Startmuster und seine Änderungen sind zu groß, um mitgespeichert zu werden. Nach dem Laden führt daher kein Weg zum Start zurück.
save-past-damaged = Die Welt wurde geladen, lässt sich aber nicht zurückspulen: Ihre gespeicherte Vorgeschichte ist nicht lesbar.
save-name-empty = Ein Spielstand braucht einen Namen.
save-name-taken = Es gibt schon einen Spielstand namens „{ $name }“.
export-extension = { $file }: Die Endung bestimmt das Format. Möglich sind .rle, .rle.gz, .mc, .mc.gz, .cells, .lif, .txt, .png und .lifefield; lifefield run schreibt auch .gif, .mp4, .webm und .csv.
settings-unusable = Es gelten die Standardeinstellungen. { $file }: { $cause }
settings-damaged = Die Datei ist beschädigt. Sie wird als { $name } aufbewahrt.

## Die Übersicht der Spielstände

saves-save-title = Welt speichern
saves-load-title = Welt laden
saves-name = Name des Spielstands
saves-save = Speichern
saves-load = Laden
saves-import = Datei öffnen…
saves-import-title = Muster oder Welt öffnen
saves-export = In Datei exportieren…
saves-export-title = Welt exportieren
saves-none = Noch ist nichts gespeichert.
saves-reading = Spielstände werden gelesen…
saves-unreadable = Nicht lesbar
saves-autosave = Auto-Spielstand
saves-date-and-size = { $date } · { $size }
saves-world = { $size } · Gen. { $generation }
saves-cells = Bevölkerung { $population }, Regel { $rule }
saves-in-database = { $size } in der Datenbank
saves-in-file = { $size } in einer Datei
saves-exists = Es gibt schon einen Spielstand namens „{ $name }“. Sein jetziger Inhalt geht verloren.
saves-rename = Spielstand umbenennen
saves-rename-confirm = Umbenennen
saves-new-name = Neuer Name
saves-delete-button = Spielstand löschen
saves-delete-title = Spielstand löschen?
saves-delete-warning = „{ $name }“ wird endgültig gelöscht.
saves-delete = Löschen
question-replace = Ersetzen?
question-replace-yes = Ersetzen

## Eine Datei wählen

picker-waiting = Wählen Sie die Datei im Dialog Ihres Desktops.
picker-use-built-in = Kein Dialog? Hier suchen
picker-usual-files = Unterstützte Dateien
picker-all-files = Alle Dateien
picker-name = Dateiname oder Pfad
picker-up = Einen Ordner höher
picker-home = Persönlicher Ordner
picker-open = Öffnen
picker-save = Speichern
picker-extension = .{ $extension }
picker-exists = Es gibt schon eine Datei namens „{ $name }“. Ihr jetziger Inhalt geht verloren.
picker-continue = Weiter
export-rle = RLE (.rle)
export-rle-help = Liest fast jedes Life-Programm
export-rle-gz = Komprimiertes RLE (.rle.gz)
export-gz-help = Dasselbe in einer kleineren Datei, die auch Golly öffnet
export-mc = Macrocell (.mc)
export-mc-help = Für riesige Muster, die sich wiederholen
export-mc-gz = Komprimiertes Macrocell (.mc.gz)
export-cells = Klartext (.cells)
export-cells-help = Kleine Muster aus Punkten und Os, zum Lesen und Posten
export-lif = Life 1.06 (.lif)
export-lif-help = Die Koordinaten jeder lebenden Zelle, ohne Regel und Welt
export-txt = Raster (.txt)
export-txt-help = Die ganze Welt aus Nullen und Einsen, ohne Regel und Ränder
export-png = Bild (.png)
export-png-help = Ein Pixel je Zelle
export-snapshot = Lifefield (.lifefield)
export-snapshot-help = Jede Welt, mit Generation und Lesezeichen
