legion-diverged = Bei Takt { $tick } weicht die Schlacht von ihrer Aufzeichnung ab; die Wiedergabe endet ohne Ergebnis.

legion-units = { $units } Soldaten
legion-summary = Überlebende: { $survivors }   ·   Gefallene: { $fallen }   ·   Zeit: { $time }

## Keys

legion-fewer = Weniger Soldaten
legion-more = Mehr Soldaten
legion-zoom-out = Verkleinern
legion-zoom-in = Vergrößern
legion-armies = Überblick
legion-follow = Verfolgen
legion-pan-up = Blick nach oben
legion-pan-left = Blick nach links
legion-pan-down = Blick nach unten
legion-pan-right = Blick nach rechts
legion-move-camera = Verschieben und zoomen
legion-drag = Ziehen
legion-wheel = Mausrad
legion-chart = Verbliebene Soldaten im Verlauf
legion-seeking = Unterwegs nach { $time } … { $percent } %
legion-routs = { $leader }: Das Regiment flieht!
legion-rallies = { $leader } sammelt die Reihen
legion-reserves = Die { $side } schicken ihre Reserven
legion-leader-falls = { $leader } ist gefallen!
legion-army-breaks = Die { $side } sind geschlagen und fliehen!
legion-bat-king = Fledermauskönig
legion-toad-chief = Krötenhäuptling
legion-boar-chief = Eberhäuptling
legion-spider-chief = Spinnenhäuptling
