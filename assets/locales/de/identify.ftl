## Kanonen, Dampfer und Rechen

identify-looking = Die Periode wird gesucht …
identify-unnamed-glider-gun = Gleiterkanone mit Periode { $period }
identify-unnamed-gun = Kanone mit Periode { $period }
identify-unnamed-puffer = { $speed }-Dampfer
identify-unnamed-rake = { $speed }-Rechen
identify-facts-gun = Kanone, Periode { $period }
identify-facts-puffer = Dampfer, { $motion }
identify-facts-rake = Rechen, { $motion }
identify-output-one-kind = { $count } × { $name } je Periode
identify-output-kinds = { $count } Objekte je Periode
identify-output = Alle { $period } Generationen entstehen
identify-starting = Das Muster läuft noch an und erreicht diese Periode binnen { $generations } Generationen.

## Oszillatoren

identify-details = Details zum markierten Objekt
identify-period = Periode { $period }
identify-stator = Stator
identify-cells = { $cells ->
    [one] 1 Zelle
    *[other] { $cells } Zellen
    }
identify-range = { $least } bis { $most }
identify-heat = Hitze
identify-heat-help = Wie viele Zellen sich im Mittel je Generation ändern
identify-volatility = Volatilität
identify-volatility-help = Der Anteil des Rotors an allen Zellen, die jemals leben
identify-strict = Strenge Volatilität
identify-strict-help = Der Anteil dieser Zellen, der die volle Periode hat
identify-rotor = Rotor
identify-rotor-help = Die Zellen, die sich ändern. Die immer lebenden bilden den Stator.
identify-population-help = Die lebenden Zellen im Lauf einer Periode

## Einen Zensus exportieren

census-export = Zensus exportieren
census-export-table = Zensus exportieren (CSV)
census-export-objects = Je ein Objekt exportieren (RLE)
census-nothing-to-export = Es gibt noch nichts zu exportieren. Zählen Sie zuerst die Objekte.

## Die Suppe, mit der eine Welt begann

soup-seed = Startwert { $seed }
soup-edited = { $soup }, seither bearbeitet
soup-of-census = Suppe: { $soup }
soup-of-find = Aus einer Suppe: { $soup }
soup-edited-help = Die Welt wurde seither bearbeitet. Die Suppe allein ergibt dieses Objekt daher vielleicht nicht.
soup-copy-command = Befehl für diese Suppe kopieren
soup-command-copied = Kopiert: { $command }
soup-command-copied-unedited = Der Befehl für die Suppe ist kopiert, ohne die späteren Änderungen: { $command }
soup-none = Diese Welt begann nicht als eine Suppe, die ein Befehl erzeugen kann.
