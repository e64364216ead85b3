# Scripts in the window
scripts-section = Skripte
scripts-menu = Skripte
scripts-run-file = Skriptdatei ausführen
scripts-run-last = Letztes Skript wiederholen
scripts-show-output = Ausgabe des Skripts zeigen
scripts-show-folder = Skriptordner zeigen
scripts-folder-not-shown = Es ließ sich kein Dateimanager öffnen. Ihre Skripte gehören in { $folder }
scripts-search = Skript suchen
scripts-recent = Zuletzt ausgeführt
scripts-own = Ihre Skripte
scripts-examples = Beispielskripte
scripts-of-golly = Gollys Skripte
scripts-elsewhere = Weitere Skripte
scripts-none-own = Hier erscheinen die Python-Dateien aus Ihrem Skriptordner.
scripts-none-yet = Es wurde noch kein Skript ausgeführt. { $key } listet sie auf.
scripts-no-output = Kein Skript hat etwas ausgegeben.

# The bar
scripts-running = Läuft…
scripts-finished = Fertig
scripts-stopped = Gestoppt
scripts-failed = Fehlgeschlagen
scripts-stop = Stoppen
scripts-again = Wiederholen
scripts-output = Ausgabe
scripts-details = Einzelheiten
scripts-busy = Ein Skript läuft. Esc stoppt es.

# Questions, output and errors
scripts-ok = OK
scripts-answer = Ihre Antwort
scripts-close = Schließen
scripts-copy = Kopieren
scripts-output-title = Ausgabe von { $script }
scripts-failed-title = { $script } ist fehlgeschlagen
scripts-exited = Das Skript endete mit dem Status { $status }.
scripts-undo-hint = Falls das Skript eine Welt verändert hat, nimmt { $key } das alles zurück.
scripts-tab-gone = Der Tab dieser Ebene konnte nicht geladen werden.
scripts-thread-gone = Lifefield ist beim Ausführen des Skripts gescheitert. Das ist ein Fehler in Lifefield.

# A script that is opened like a pattern
scripts-in-library = Python-Skript
scripts-offer-title = Dieses Skript ausführen?
scripts-offer = { $script } ist ein Python-Skript, kein Muster. Es wurde nicht ausgeführt.
scripts-offer-help = Ein Skript ist ein Programm und kann Ihre Dateien lesen und ändern. Führen Sie es nur aus, wenn Sie ihm vertrauen.
scripts-do-not-run = Nicht ausführen
scripts-run = Ausführen
