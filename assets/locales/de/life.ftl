## Actions

life-run = Starten oder anhalten
life-pause-or-step = Anhalten, dann eine Generation
life-step = Eine Generation weiter
life-step-back = Eine Generation zurück
life-faster = Schneller
life-slower = Langsamer
life-back-to-start = Zurück zum Startmuster
life-go-to-generation = Gehe zu Generation
life-zoom-in = Vergrößern
life-zoom-out = Verkleinern
life-pan-left = Nach links
life-pan-right = Nach rechts
life-pan-up = Nach oben
life-pan-down = Nach unten
life-fit-pattern = Ganzes Muster zeigen
life-fit-world = Ganze Welt zeigen
life-follow = Dem Muster folgen
life-go-to-place = Gehe zu (x, y)
life-minimap = Übersichtskarte
life-repeats = Welt jenseits der Nähte wiederholen
life-graph = Verlauf der Population
life-performance = Leistungsanzeige
life-ages = Farbe nach Alter, mit Spuren
life-strobe-guard = Flackern von B0-Regeln dämpfen
life-picture = Bild der Ansicht (PNG)
life-record = GIF starten oder beenden
life-draw = Zeichnen
life-select = Auswählen
life-pan = Verschieben
life-smaller-brush = Kleinerer Pinsel
life-larger-brush = Größerer Pinsel
life-undo = Rückgängig
life-redo = Wiederholen
life-select-all = Alles auswählen
life-cut = Ausschneiden
life-copy = Kopieren
life-paste = Einfügen
life-clear = Auswahl leeren
life-invert = Auswahl umkehren
life-random-fill = Zufällig füllen
life-rotate-left = Nach links drehen
life-rotate-right = Nach rechts drehen
life-flip-left-right = Waagerecht spiegeln
life-flip-top-bottom = Senkrecht spiegeln
life-paste-mode = Nächste Einfügeart
life-library = Musterbibliothek
life-new = Neu
life-open = Öffnen
life-open-clipboard = Zwischenablage öffnen
life-save = Speichern
life-load = Laden
life-export = In eine Datei exportieren
life-export-census = Population exportieren (CSV)
life-reset = Zurücksetzen: alles leeren
life-rule = Regel
life-resize = Größe und Ränder
life-move-to-plane = Auf die endlose Ebene verlegen
life-move-to-torus = Auf einen Torus verlegen
life-about = Über dieses Muster
life-resume = Letzte Welt fortsetzen

## Help

life-help-mouse = Maus
life-help-time = Zeit
life-help-view = Ansicht
life-help-edit = Bearbeiten
life-help-world = Welt und Dateien
life-help-paint = Zellen beleben
life-help-erase = Zellen töten
life-help-pan = Verschieben
life-help-zoom = Am Zeiger zoomen
life-help-place = Eingefügtes ablegen
life-help-stamp = Ablegen und behalten
mouse-left-drag = Links ziehen
mouse-right-drag = Rechts ziehen
mouse-middle-drag = Mitte ziehen
mouse-wheel = Rad
mouse-pinch = Zwei Finger
mouse-click = Klick
life-hint = Ziehen belebt Zellen  ·  rechts ziehen tötet sie  ·  das Rad zoomt

## Panels

life-value = { $value }
life-percent = { $number } %
life-size = { $width } × { $height }
life-more = Mehr
life-view-options = Ansicht
life-brush = Pinselgröße
life-brush-slider = Auch mit den Tasten , und .
life-brush-cells = { $count ->
    [one] Pinsel von einer Zelle
    *[other] Pinsel von { $count } Zellen Breite
    }
life-timeline = Zeitleiste: ziehen, um vor- und zurückzugehen
life-speed = Generationen pro Sekunde (+ und -)
life-per-second = { $rate }/s
life-full-speed = Max.
life-generation = Generation
life-population = Population
life-generations-per-second = { $rate } Gen./s
life-paused = Angehalten
life-still = Stillstand
life-period = Periode { $period }
life-strobe-guarded = Flackern gedämpft
life-torus-of = Torus { $size }
life-bounded-of = { $size }, tote Ränder
life-klein-of = Kleinsche Flasche { $size }
life-cross-of = Kreuzhaube { $size }
life-sphere-of = Kugel { $size }
life-endless-plane = Endlose Ebene
life-shifted-by = { $world }, um { $shift } verschoben
life-scale = { $count ->
    [one] 1 Zelle
    *[other] { $count } Zellen
    }
life-graph-point = Generation { $generation }: { $population }
life-cell-updates = Zellschritte
life-awake = Wache Kacheln
life-frame-time = Zeit pro Bild
life-input-delay = Eingabe bis Bild
life-edit-delay = Eingabe bis Wirkung
life-history = Rückgängig, Zeitleiste
life-milliseconds = { $typical } ms (95 %: { $slow })
life-not-measured = –
life-drop = Loslassen
life-paste-or = Oder
life-paste-copy = Ersetzen
life-paste-xor = Xor
life-paste-rule = Mit { $rule }
life-game-over = Game Over
life-died-at = Die letzte Zelle starb in Generation { $generation }.
life-start-again = Neu starten
life-resume-offer = Dort weitermachen, wo Sie waren?
life-resume-details = { $size }, Generation { $generation }
life-resume-button = Fortsetzen
life-resume-decline = Jetzt nicht

## Dialogs

life-new-title = Neue Welt
life-torus = Torus
life-plane = Ebene
life-dead-edges = Tote Ränder
life-klein = Kleinsche Flasche
life-cross = Kreuzhaube
life-sphere = Kugel
life-torus-help = Was einen Rand überquert, kommt am gegenüberliegenden wieder herein.
life-plane-help = Keine Ränder: Muster wachsen und wandern, so weit sie wollen.
life-dead-edges-help = Jenseits der Ränder lebt nie etwas.
life-klein-help = Wie ein Torus, doch am gewählten Randpaar kommt alles gespiegelt herein.
life-cross-help = Was einen Rand überquert, kommt gegenüber gespiegelt wieder herein.
life-sphere-help = Ein Quadrat: Der obere Rand ist mit dem linken verbunden, der untere mit dem rechten.
life-variant-plain = Einfach
life-variant-shifted = Verschoben
life-variant-endless = Endlos
life-left-right = Links/rechts
life-top-bottom = Oben/unten
life-shift-by = um
life-shift = Zellen
life-shift-unreadable = Die Verschiebung ist eine ganze Zahl von Zellen, etwa 3 oder -3.
life-width = Breite
life-height = Höhe
life-side-unreadable = Breite und Höhe sind ganze Zahlen, etwa 4096.
life-world-cost = { $cells } Zellen, gefüllt etwa { $memory }.
life-cost-by-life = Nur wo etwas lebt, wird Speicher gebraucht.
life-soup-of = Die Suppe bedeckt { $width } × { $height } Zellen.
life-contents-empty = Leer
life-contents-soup = Zufallssuppe
life-create = Erstellen
life-reshape-help = Das Muster zieht in diese Welt um. Rückgängig holt die alte zurück.
life-cut-title = Das Muster passt nicht
life-cut-question = Lebende Zellen, die eine Welt von { $size } abschneiden würde: { $count }.
life-cut-confirm = Abschneiden
life-density = Dichte
life-fills-selection = Ersetzt die Auswahl.
life-fills-world = Ersetzt die ganze Welt und beginnt bei Generation 0. Um einen Teil zu füllen, wählen Sie ihn zuerst aus.
life-fills-middle = Ersetzt das Muster durch eine Suppe um (0, 0) und beginnt bei Generation 0. Um einen anderen Teil zu füllen, wählen Sie ihn zuerst aus.
life-fill = Füllen
life-go = Los
life-generation-field = Generation
life-generation-help = Früher oder später, etwa 5000 oder 2^40. +100 und -100 zählen von hier aus.
life-generation-unreadable = Eine Generation ist eine ganze Zahl von 0 bis 2^65536, etwa 1000, 1e12 oder +100.
life-generation-too-early = Die Zeitleiste beginnt bei Generation { $earliest }.
life-place-field = x, y
life-place-help = Von (0, 0) links unten bis ({ $x }, { $y }) rechts oben.
life-place-help-endless = x zählt nach rechts, y nach oben. Eine endlose Seite hat 0 in der Mitte und reicht bis ±2^61.
life-place-outside = Das liegt außerhalb der Welt. { $help }
life-about-nothing = Diese Welt hat keinen Namen, keinen Autor und keine Kommentare.
life-about-author = Von { $author }
life-rule-field = B3/S23, 23/3 oder ein Name
life-rule-default = Standard: Conways Life
life-born-with = Geburt bei
life-survives-with = Überleben bei
life-rule-bounds = Als vier Zahlen
life-born-if = Geburt bei
life-survives-if = Überleben bei
life-more-than = mehr als
life-fewer-than = und weniger als
life-rule-bounds-unreadable = Jede der vier Grenzen ist eine ganze Zahl von -1 bis 9.
life-rule-suffix = Lassen Sie den Teil ab „:“ weg. Er wird unter „Größe und Ränder“ eingestellt.
life-rule-names = Bekannte Regeln
life-rule-help = Die Zahlen zählen die lebenden der acht Nachbarn einer Zelle.
life-rule-b0 = Mit Geburt bei 0 wird aller leere Raum lebendig.
life-apply = Anwenden

## Progress and notices

life-loading = Wird geöffnet
life-saving = Wird gespeichert
life-working = In Arbeit
life-checkpointing = Sicherungspunkt wird angelegt
life-travelling = Unterwegs zu Generation { $generation }
life-cancelled = Abgebrochen. Nichts wurde geändert.
life-saved = Als „{ $name }“ gespeichert.
life-copied = { $count ->
    [one] Eine lebende Zelle kopiert.
    *[other] { $count } lebende Zellen kopiert.
    }
life-empty = Die Welt ist leer. Zeichnen Sie Zellen oder nehmen Sie ein Muster aus der Bibliothek.
life-select-first = Wählen Sie zuerst einen Bereich aus (F4).
life-zoom-in-to-draw = Zum Zeichnen bitte vergrößern.
life-clipboard-empty = Die Zwischenablage enthält keinen Text. Kopieren Sie ein Muster, etwa als RLE.
life-paste-too-large = Das Muster braucht { $size } Zellen und öffnet sich daher in einer eigenen Welt. Rückgängig holt die alte zurück.
life-turn-does-not-fit = Gedreht würde die Auswahl nicht in die Welt passen.
life-selection-too-large = Die Auswahl enthält mehr als { $limit } an Zellen, das ist hierfür zu viel. Wählen Sie weniger aus oder exportieren Sie die Welt in eine Datei.
life-beyond-history = Weder im Speicher noch auf dem Datenträger war Platz, um so weit zurückzureichen.
life-became-still = Die Welt steht jetzt still.
life-became-periodic = Die Welt wiederholt sich jetzt, mit Periode { $period }.
life-moved-to-cpu = Die Welt ist zu groß für { $adapter } und läuft auf der CPU weiter.
life-cannot-grow = Angehalten bei Generation { $generation }. { $cause } Die Welt ist unversehrt und lässt sich noch speichern.
life-recovered = Die Welt wird auf { $backend } wiederhergestellt, vom Sicherungspunkt bei Generation { $checkpoint } bis Generation { $generation }.
life-autosave-failed = Die Welt konnte nicht automatisch gespeichert werden. { $cause }
life-source-changed = Ihre Datei oder ihr Spielstand hat sich seit dem Öffnen geändert.
life-world-lost = Die Welt ging mit dem Gerät verloren und ließ sich nicht wiederherstellen. Gespeichertes ist unversehrt. { $cause }
