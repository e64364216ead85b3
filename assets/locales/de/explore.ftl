## Actions

explore-help = Erkunden
explore-census = Zensus: Objekte zählen
explore-next = Nächster Fund
explore-next-kind = Nächste Art
explore-identify = Was ist das?
explore-markers = Seltene Funde und Lesezeichen markieren
explore-bookmarks = Lesezeichen setzen

## The census

explore-census-tab = Zensus
explore-census-help = Ein Zensus zählt alle Stillleben, Oszillatoren und Raumschiffe und führt Sie zu den seltensten.
explore-count-world = Welt zählen
explore-count-selection = Auswahl zählen
explore-count-again = Neu zählen
explore-counting = Zählen
explore-totals = { $objects ->
    [0] Keine Objekte
    [one] Ein Objekt
    *[other] { $objects } Objekte, { $kinds ->
        [one] eine Art
        *[other] { $kinds } Arten
        }
    }
explore-of-world = In der ganzen Welt, Generation { $generation }
explore-of-selection = In { $size } Zellen, Generation { $generation }
explore-active-cells = Noch aktive Zellen: { $cells }
explore-unidentified-cells = Nicht bestimmte Zellen: { $cells }
explore-mostly-active = Das meiste brennt noch. Objekte sind, was übrig bleibt; eine Suppe braucht dafür einige tausend Generationen.
explore-rarest-first = Seltenste
explore-commonest-first = Häufigste
explore-search = Suchen
explore-no-match = Kein Objekt passt.
explore-nothing-to-mark = Noch gibt es nichts zu markieren. { $key } startet einen Zensus.

## Objects

explore-still-life = Stillleben
explore-oscillator = Oszillator
explore-ship = Raumschiff
explore-unnamed-still-life = Stillleben, { $cells } Zellen
explore-unnamed-oscillator = Oszillator, Periode { $period }
explore-unnamed-ship = Raumschiff, { $speed }
explore-facts-still-life = Stillleben, { $cells } Zellen
explore-facts-oscillator = Oszillator, Periode { $period }
explore-facts-orthogonal = { $speed } gerade, Periode { $period }
explore-facts-diagonal = { $speed } diagonal, Periode { $period }
explore-facts-oblique = { $speed } schräg, Periode { $period }
explore-active = Noch aktiv
explore-active-help = Noch nicht zur Ruhe gekommen.
explore-unidentified = Nicht bestimmt
explore-unidentified-help = Zu groß, oder von Rand oder Wand abhängig.
explore-range-fills-space = Unter dieser Regel lässt sich kein Objekt bestimmen, weil der leere Raum lebendig wird.
explore-point = Auf ein Objekt zeigen, für mehr klicken.
explore-nothing-here = Dort lebt nichts.
explore-one-of = { $number } von { $count }
explore-gone = Nicht mehr da
explore-back = Zu Generation { $generation }
explore-copy-cells = Zellen kopieren
explore-copy-apgcode = apgcode kopieren
explore-apgcode-copied = Der apgcode wurde kopiert.
explore-follow = Diesem Raumschiff folgen

## Bookmarks

explore-bookmarks-tab = Lesezeichen
explore-bookmarks-help = Ein Lesezeichen merkt sich die Auswahl, das markierte Objekt oder sonst die Ansicht. Es wird mit der Welt gespeichert.
explore-bookmark-name = Name der Ansicht
explore-place-number = Ort { $number }
explore-add-bookmark = Setzen
explore-rename-bookmark = Umbenennen
explore-remove-bookmark = Entfernen
explore-too-many-bookmarks = Eine Welt kann { $limit } Lesezeichen haben. Entfernen Sie zuerst eines.
census-generations-b0 = Unter einer Generations-Regel mit B0 lassen sich Objekte weder zählen noch benennen, denn dort wird der leere Raum selbst geboren und stirbt.
census-space-changes = Unter { $rule } lassen sich Objekte weder zählen noch benennen, denn dort ändert der leere Raum selbst seinen Zustand.
