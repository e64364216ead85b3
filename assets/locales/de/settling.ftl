## The activity view

life-activity = Aktivitätsansicht
activity-settled = Ruht
activity-settled-help = Stillleben und Oszillatoren mit Periode 2, 3, 4, 6 oder 12
activity-burning = Brennt
activity-burning-help = Alles andere, was sich ändert: Chaos, Raumschiffe und langsamere Oszillatoren
