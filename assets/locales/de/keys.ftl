# The command palette

keys-commands-section = Befehle
keys-commands = Befehl oder Muster suchen
keys-commands-hint = Befehl, Muster, Szene oder Regel eingeben
keys-no-match = Nichts hat diesen Namen.
keys-group-bookmark = Lesezeichen
keys-group-pattern = Muster · { $facts }
keys-scrolling-by-device = Scrollen je nach Gerät
keys-scrolling-zooms = Scrollen zoomt
keys-scrolling-pans = Scrollen verschiebt
keys-language-chinese = Vereinfachtes Chinesisch

# Actions that have no key at first

keys-full-speed = Höchstes Tempo
keys-fit-selection = Ganze Auswahl zeigen
keys-middle = Zur Mitte der Welt
keys-zoom-1 = Maßstab 1:1
keys-zoom-2 = Maßstab 1:2
keys-zoom-4 = Maßstab 1:4
keys-zoom-8 = Maßstab 1:8
keys-zoom-16 = Maßstab 1:16
keys-zoom-32 = Maßstab 1:32
keys-drop = Auswahl oder Eingefügtes loslassen
keys-paste-or = Einfügeart: Oder
keys-paste-copy = Einfügeart: Ersetzen
keys-paste-xor = Einfügeart: Xor
keys-paste-rule = Regel des Eingefügten übernehmen
keys-brush-auto = Automatischer Pinsel
keys-brush-solid = Voller Pinsel
keys-brush-spray = Sprühpinsel
keys-brush-stamp = Stempelpinsel
keys-brush-follows-zoom = Pinsel bei jedem Zoom gleich groß
keys-mirror-off = Ohne Spiegel zeichnen
keys-mirror-two = Zweifach gespiegelt zeichnen
keys-mirror-four = Vierfach gespiegelt zeichnen
keys-mirror-eight = Achtfach gespiegelt zeichnen
keys-tour = Alle Szenen abspielen
keys-count = Objekte neu zählen
keys-back-to-sighting = Zurück zur letzten Sichtung des markierten Objekts

# Changing keys

keys-change = Tasten ändern
keys-preset = Grundlage
keys-preset-own = Lifefields Tasten
keys-preset-golly = Gollys Tasten
keys-search = Aktion oder Taste suchen
keys-add = Taste hinzufügen
keys-replace = Andere Taste verwenden
keys-remove = Diese Taste entfernen
keys-reset = Tasten dieser Aktion zurücksetzen
keys-reset-all = Alle zurücksetzen
keys-reset-question = Alle Ihre Änderungen an den Tasten verwerfen?
keys-reset-confirm = Verwerfen
keys-instructions = Klicken Sie auf eine Taste, um sie zu ersetzen, oder auf + für eine weitere. Änderungen gelten sofort.
keys-press = Taste drücken
keys-recording = Drücken Sie die Taste, allein oder mit Strg, Umschalt, beiden oder Alt. Esc bricht ab.
keys-conflict = { $key } ist schon die Taste für „{ $action }“.
keys-move = Hierher verlegen
keys-taken = { $key } ist nicht mehr die Taste für „{ $action }“.
keys-unread = Diese Einträge für Tasten in settings.toml wurden nicht ganz verstanden: { $names }. Alle anderen Tasten funktionieren.
keys-quoted = „{ $action }“
key-insert = Einfg

# The dialog for a new world

new-world-cells = Zellen
new-world-seed = Startwert
new-world-other-seed = Anderer Startwert
new-world-seed-unreadable = Der Startwert ist eine ganze Zahl von 0 bis { $most }, ohne Trennzeichen.
