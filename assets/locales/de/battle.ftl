## Names

side-brothers = Brüder
side-monsters = Dämonen
mode-realtime = Echtzeit
mode-turns = Runden
mode-legion = Legion
character-red = Roter Bruder
character-orange = Oranger Bruder
character-yellow = Gelber Bruder
character-green = Grüner Bruder
character-cyan = Türkiser Bruder
character-blue = Blauer Bruder
character-purple = Violetter Bruder
character-grandfather = Großvater
character-snake = Schlangengeist
character-scorpion = Skorpiongeist
character-minion = Scherge
formation-crane-wing = Kranichflügel
formation-wild-goose = Wildgans
formation-yoke = Joch
formation-long-snake = Lange Schlange
formation-fish-scale = Fischschuppe
formation-square = Karree
formation-crescent-moon = Mondsichel
formation-arrowhead = Pfeilspitze
skill-strength = Riesenkraft
skill-far-sight = Fernblick
skill-iron-body = Eisenleib
skill-fire = Feuer
skill-water = Wasser
skill-invisibility = Unsichtbarkeit
skill-gourd = Zauberkalebasse
skill-frost = Frosthauch
skill-sting = Giftstachel

## Records

record-unreadable = { $path } lässt sich nicht abspielen: { $problem }
record-unwritable = Die Aufzeichnung lässt sich nicht als { $path } speichern: { $reason }
record-system-error = { $reason }
record-too-large = Die Datei ist größer als { $limit }, die Grenze für Aufzeichnungen
record-empty = Die Datei ist leer
record-line = Zeile { $line }: { $problem }
record-unknown-format = Das ist keine Aufzeichnung einer Schlacht
record-line-short = Die Zeile ist unvollständig
record-word = „{ $word }“ gehört nicht hierher
record-expected = „{ $expected }“ erwartet, „{ $word }“ gefunden
record-number = Zahl von { $least } bis { $most } erwartet, „{ $word }“ gefunden
record-between-cells = { $pixels } liegt zwischen zwei Feldern
record-slot = Platz { $due } ist am Zug, nicht { $slot }
record-impossible = Das ist nach den vorigen Zeilen nicht möglich
record-unfinished = Die Datei endet zu früh
record-checksum = Die Prüfsumme ist falsch; eine Zeile davor wurde geändert oder fehlt
record-newer = Version { $version } braucht ein neueres Lifefield; dieses spielt bis Version { $newest }
record-frame-cut = Die Aufzeichnung bricht in Zeile { $line } ab; das letzte, unvollständige Bild entfällt.
record-no-winner = Die Aufzeichnung endet mit Bild { $frames } vor dem Ende der Schlacht, daher gibt es keinen Sieger.
record-game-cut = Spiel { $game } endet in Zeile { $line } vor dem Ende der Schlacht, daher gibt es keinen Sieger.
