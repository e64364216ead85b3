## The search panel

finds-search = Suppensuche
finds-toggle = Suppensuche starten oder anhalten
finds-export = Suche als Haul-Datei exportieren
finds-next-soup = Nächste Suppe mit diesem Fund
finds-previous-soup = Vorige Suppe mit diesem Fund
finds-watch-again = Suppe dieses Funds erneut ansehen
finds-copy-id = Kennung der Suppe dieses Funds kopieren
finds-running = Eine Suppensuche läuft
finds-start = Suche starten
finds-continue = Fortsetzen
finds-pause = Anhalten
finds-help = Die Suche lässt kleine zufällige Suppen laufen, bis sie zur Ruhe kommen, und zählt, was übrig bleibt. Klicken Sie auf einen Fund, um ihn entstehen zu sehen. Ihre Funde bleiben dauerhaft erhalten.
finds-symmetry = Die Symmetrie der Suppen. Jede hat ihre eigenen Funde.
finds-symmetry-name = { $name }
finds-symmetry-none = Ohne Symmetrie: Quadrat oder Streifen
finds-symmetry-turns = Halbe Drehung und Vierteldrehung
finds-symmetry-mirror = Ein Spiegel
finds-symmetry-mirrors = Zwei Spiegel
finds-symmetry-all = Vier Spiegel
finds-totals = { $soups ->
    [0] Noch keine Suppen
    [one] Eine Suppe
    *[other] { $kinds ->
        [one] Eine Art
        *[other] { $kinds } Arten
        } in { $soups } Suppen
    }
finds-rate = { $rate } Suppen pro Sekunde  ·  { $rule }
finds-searching = Suche läuft  ·  { $rule }
finds-unlisted = { $count } neue zeigen
finds-use-world-rule = Zu { $rule } wechseln
finds-field = Name oder apgcode
finds-all = Alle
finds-ships = Schiffe
finds-oscillators = Oszillatoren
finds-still-lifes = Stillleben
finds-other = Andere
finds-common = Häufig  ·  zuerst am { $date }
finds-rare = Einmal in { $soups } Suppen  ·  zuerst am { $date }
finds-soup-number = Suppe { $number } von { $count }

## Notices

finds-first-sighting = Zum ersten Mal gesehen: { $name }{ $others ->
    [0] {""}
    [one] , dazu eine weitere Art
    *[other] , dazu { $others } weitere Arten
    }
finds-born = Entstanden in Generation { $generation }
finds-decided = Angehalten in Generation { $generation }, etwa dort, wo die Suppe zur Ruhe kam oder aufgegeben wurde
finds-id-copied = Kopiert: { $id }
finds-none-chosen = Wählen Sie zuerst einen Fund in der Suppensuche ({ $key }).
finds-nothing-to-export = Es wurden noch keine Suppen durchsucht, daher gibt es nichts zu exportieren.
finds-not-kept = Neue Funde und ausprobierte Regeln bleiben nur, bis dieses Fenster geschlossen wird. { $cause }

## Kinds that are no objects

finds-growth = Kanone oder Dampfer
finds-growth-facts = Wächst ewig, Periode { $period }
finds-long-lived = Langlebige Suppe
finds-long-lived-facts = Über { $generations } Generationen
finds-dies-late = Suppe, die spät stirbt
finds-dies-late-facts = Nach { $generations } Generationen
finds-large-ash = Suppe mit viel Asche
finds-large-ash-facts = Über { $cells } Zellen
finds-kept-growing = Suppe, die weiterwuchs
finds-grew-like-replicator = In Schüben, wie ein Replikator
finds-grew-steadily = Gleichmäßig
finds-grew-fast = Immer schneller
finds-undecided = Suppe ohne Ergebnis
finds-undecided-facts = Kam nicht rechtzeitig zur Ruhe

## The rule panel

glance-searching = Suche nach Schiffen und Oszillatoren …
glance-nothing-moves = Keine Schiffe oder Oszillatoren in { $soups } Suppen.
glance-dies-out = Unter dieser Regel sterben Suppen aus.
glance-explodes = Unter dieser Regel explodieren Suppen.
glance-undecided = Unter dieser Regel kommen Suppen nur sehr langsam zur Ruhe.
glance-unsupported = Unter einer Regel dieser Art lässt sich nicht nach Schiffen und Oszillatoren suchen.
glance-click = Klicken Sie, um das Objekt entstehen zu sehen.
kept-rules = Gemerkte und ausprobierte Regeln
kept-star = Regel merken oder nicht mehr merken
kept-starred = ★ Gemerkt
kept-tried = Ausprobiert am { $date }
kept-help = Hier stehen die Regeln, die Sie ausprobieren. Gemerkte Regeln stehen oben und bleiben dauerhaft.
kept-too-long = Eine Regel mit mehr als { $most } Zeichen lässt sich nicht merken. Speichern Sie ein Muster, um sie zu behalten.
