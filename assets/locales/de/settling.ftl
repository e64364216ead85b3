## The activity view

life-activity = Aktivitätsansicht
activity-settled = Ruht
activity-settled-help = Stillleben und Oszillatoren mit Periode 2, 3, 4, 6 oder 12
activity-burning = Brennt
activity-burning-help = Alles andere, was sich ändert: Chaos, Raumschiffe und langsamere Oszillatoren

## Running until it settles

life-settle = Laufen, bis Ruhe einkehrt
settle-running = Läuft, bis Ruhe einkehrt
settle-narrowing = Ruhe erreicht. Suche die genaue Generation
settle-still = Ruhe ab Generation { $generation }: Die Welt steht von hier an still.
settle-periodic = Ruhe ab Generation { $generation }: Die Welt wiederholt sich von hier an, mit Periode { $period }.
settle-constant = Ruhe ab Generation { $generation }: Die Population bleibt von hier an bei { $population }.
settle-population-periodic = Ruhe ab Generation { $generation }: Die Population wiederholt sich von hier an, mit Periode { $period }.
settle-objects-periodic = Ruhe ab Generation { $generation }: Alle Objekte wiederholen sich von hier an, mit der gemeinsamen Periode { $period }.
settle-never = In 2^60 Generationen war kein Zyklus zu finden. Ob das Muster je zur Ruhe kommt, bleibt offen. Es steht wieder, wo es war.
settle-needs-history = Die Suche nach dem Beginn der Ruhe braucht eine Kopie der Welt, und dafür ist weder im Speicher noch auf der Platte Platz.
run-search-interrupted = Der Lauf wurde bei Generation { $generation } unterbrochen, bevor feststand, wann die Welt zur Ruhe kommt.
run-csv-too-long = Eine .csv hat eine Zeile für jede Generation, und die Grenze liegt bei { $limit } Generationen. Ein kleineres --generations hilft, oder ein Lauf ohne .csv.

## The graph

graph-peak = Höchstwert { $population }
graph-highest-sample = Höchste Probe { $population }
graph-sampled = Proben
graph-gap = Einige Generationen davor wurden nicht gezählt.
