## The window

screen-life = Life
screen-battle = Schlachten
window-help = Tasten und Maus
window-fullscreen = Vollbild
window-screenshot = Bildschirmfoto
window-escape = Abbrechen, Vollbild verlassen
window-quit = Beenden
window-close = Schließen
window-cancel = Abbrechen
window-dismiss = Ausblenden
window-preferences = Einstellungen
window-theme = Farben
window-language = Sprache
help-everywhere = Überall
theme-midnight = Mitternacht
theme-ember = Glut
theme-paper = Papier (hell)
theme-beacon = Leuchtfeuer (bei Farbschwäche)
theme-mono = Mono (hoher Kontrast)
language-en = English
language-de = Deutsch
language-zh = 简体中文
language-zh-in-latin = Chinesisch

## Notices and errors

window-written = Gespeichert unter { $path }
window-not-written = { $path } konnte nicht geschrieben werden: { $cause }
window-no-chinese-font = Es ist keine chinesische Schrift installiert, daher ist das Fenster auf Englisch. Installieren Sie eine (unter Debian fonts-noto-cjk) und starten Sie neu.
window-not-built = Dieser Build von Lifefield hat kein Fenster. Verwenden Sie einen Befehl wie „lifefield run“ oder bauen Sie ihn mit dem Feature „window“.
window-no-display = Es gibt keine Anzeige für ein Fenster. Starten Sie aus einer Desktop-Sitzung oder arbeiten Sie ohne Fenster: lifefield run oder lifefield battle --headless.
window-not-opened = Das Fenster konnte nicht geöffnet werden: { $cause }
window-display-failed = Die Verbindung zur Anzeige ist abgebrochen: { $cause }
window-display-gone = Die Verbindung zur Anzeige ist abgebrochen.
window-device-replaced = { $fault } Lifefield macht mit einem neuen Gerät auf { $adapter } weiter.
window-no-other-device = { $fault } Es ließ sich kein anderes Gerät öffnen. { $cause }
window-not-closed = Das Fenster bleibt offen, damit Sie die Welt exportieren können ({ $key }); erneutes Schließen beendet das Programm ohne Speichern. { $cause }

## Keys

key-plain = { $key }
key-with-ctrl = Strg+{ $key }
key-with-cmd = Cmd+{ $key }
key-with-shift = Umschalt+{ $key }
key-with-alt = Alt+{ $key }
key-with-option = Wahl+{ $key }
key-enter = Eingabe
key-space = Leertaste
key-escape = Esc
key-delete = Entf
key-backspace = Rücktaste
key-page-up = Bild auf
key-page-down = Bild ab
key-home = Pos1
key-end = Ende
key-left = Links
key-right = Rechts
key-up = Auf
key-down = Ab
window-scrolling = Scrollen
scrolling-by-device = Je nach Gerät
scrolling-zooms = Zoomt
scrolling-pans = Schiebt
