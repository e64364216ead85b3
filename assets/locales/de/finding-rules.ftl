rule-file-in-rule = Die Regeldatei von { $rule }: { $cause }
rule-file-not-found = { $cause } { $file } gibt es weder im Muster noch unter den eingebauten Regeln noch in diesen Ordnern: { $folders }.
rule-file-no-golly = { $cause } Golly, das viele Regeln mitbringt, wurde nicht gefunden. Falls es installiert ist, setzen Sie LIFEFIELD_GOLLY_DIR auf seinen Ordner.
pattern-too-many-rules = Die Regeldateien darin überschreiten die Grenze von { $count } Dateien oder { $limit }.
pattern-zip-only-rules = Dieses ZIP-Archiv enthält Regeldateien, aber kein Muster. Öffnen Sie es im Fenster, um sie zu installieren.
