rule-file-in-rule = Die Regeldatei von { $rule }: { $cause }
rule-file-not-found = { $file } gibt es weder im Muster noch unter den eingebauten Regeln noch in diesen Ordnern: { $folders }. { $cause }
rule-file-no-golly = { $cause } Golly, das viele Regeln mitbringt, wurde nicht gefunden. Falls es installiert ist, setzen Sie LIFEFIELD_GOLLY_DIR auf seinen Ordner.
pattern-too-many-rules = Die Regeldateien darin überschreiten die Grenze von { $count } Dateien oder { $limit }.
pattern-zip-rule-twice = Das Archiv enthält verschiedene Regeln namens { $rule }. Es gilt die neben dem Muster, sonst die erste.
pattern-zip-only-rules = Dieses ZIP-Archiv enthält Regeldateien, aber kein Muster. Öffnen Sie es im Fenster, um sie zu installieren.
export-loses-rule-file = Die Datei nennt die Regel { $rule }, enthält sie aber nicht, und unter diesem Namen ist diese Regel hier nicht zu finden. Legen Sie die Regeldatei daneben, oder schreiben Sie .lifefield oder .rle mit angehängter Regel.
export-rule-name = In einer Musterdatei würde der Name „{ $rule }“ nicht als diese Regeldatei gelesen. Geben Sie der Regel nach @RULE einen anderen Namen, oder schreiben Sie .lifefield.
