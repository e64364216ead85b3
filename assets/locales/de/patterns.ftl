## Dateien allgemein

error-in-file = { $file }: { $cause }
error-at-line = { $file }, Zeile { $line }: { $cause }
io-not-found = Diese Datei oder diesen Ordner gibt es nicht.
io-denied = Der Zugriff wurde verweigert, oder der Ordner ist schreibgeschützt.
io-full = Auf dem Datenträger ist kein Platz mehr.
io-folder = Das ist ein Ordner, keine Datei.
io-not-folder = Ein Teil dieses Pfads ist eine Datei, kein Ordner.
io-cut-short = Die Datei endet zu früh. Vielleicht wurde sie abgeschnitten.
io-other = { $cause }

## Unlesbare Muster

pattern-empty = Darin steht kein Muster.
pattern-unknown = „{ $text }“ ist nicht der Anfang eines Musters. Lifefield liest RLE, Plaintext und Zeichnungen, Life 1.05 und 1.06, Macrocell, MCell, Raster aus 0 und 1, apgcodes und Bilder.
pattern-gzip-damaged = Die gzip-Daten sind beschädigt.
pattern-image-damaged = Das Bild ist beschädigt: { $cause }
pattern-header = „{ $text }“ ist keine RLE-Kopfzeile. Diese lautet etwa „x = 3, y = 3, rule = B3/S23“.
pattern-character = „{ $character }“ hat im Format { $format } keine Bedeutung.
pattern-states = Eine Zelle hat den Zustand { $state }, doch die Zustände dieser Regel enden bei { $last }.
pattern-coordinates = „{ $text }“ ist kein Paar ganzer Zahlen wie „-3 12“.
pattern-spaces = Es ist unklar, ob die Leerzeichen hier tote Zellen sind. Schreiben Sie tote Zellen als Punkte.
pattern-grid-ragged = Diese Zeile hat { $found } Zellen, die erste aber { $expected }.
pattern-swing-length = Ein Raster ohne Zeilenumbrüche braucht 10.000 Ziffern für 100 x 100 Zellen. Dieses hat { $found }.
pattern-apgcode-population = Der apgcode nennt ein Stillleben aus { $stated } Zellen, hat aber { $found }. Vielleicht ist er abgeschnitten.
pattern-apgcode-several = Hier stehen mehrere apgcodes. Sie lassen sich nur einzeln öffnen.
pattern-apgcode-too-long = Der apgcode überschreitet die Grenze von { $limit } Zeichen.
pattern-node = „{ $text }“ ist weder ein Macrocell-Blatt aus 8 x 8 Zellen noch ein Knoten aus fünf Zahlen.
pattern-node-reference = Hier wird auf Knoten { $node } verwiesen, der kein früherer Knoten der Ebene { $level } ist.

## Grenzen

pattern-too-long = Entpackt überschreitet die Datei die Grenze von { $limit } für Musterdateien.
pattern-too-wide = Das Muster überschreitet die Grenze von { $limit } Zellen je Seite.
pattern-too-far = Eine Position liegt weiter vom Ursprung entfernt als die Grenze von { $limit } Zellen.
pattern-too-wide-to-spell = Die Datei überschreitet die Grenze von { $limit } Zellen je Seite, die für Formate mit einem Zeichen oder Pixel je Zelle gilt.
pattern-too-many-cells = Die Zellen bräuchten mehr Speicher als die Grenze von { $limit } für ein Muster.
pattern-too-many-nodes = Die Datei überschreitet die Grenze von { $limit } Macrocell-Knoten.
pattern-too-deep = Ein Macrocell-Knoten der Ebene { $level } überschreitet die Grenze von { $limit } Ebenen.
export-too-long = Entpackt würde die Datei die Grenze von { $limit } für Musterdateien überschreiten. Sie ließe sich nicht wieder lesen und wurde nicht geschrieben. Das Format .lifefield hat diese Grenze nicht, und für Muster mit Wiederholungen eignet sich auch .mc.
export-too-many-cells = Die Zellen bräuchten mehr Speicher als die Grenze von { $limit } für ein Muster. Die Datei ließe sich nicht wieder lesen und wurde nicht geschrieben. Das Format .lifefield hat diese Grenze nicht.
export-tree-too-large = Zelle für Zelle übersteigt dieses Muster die Grenze von { $limit } für dieses Format, daher wurde die Datei nicht geschrieben. Die Formate .mc und .lifefield fassen es.
export-too-many-nodes = Als Macrocell hätte das Muster mehr als die erlaubten { $limit } Knoten. Es ließe sich nicht wieder lesen und wurde nicht geschrieben. Das Format .lifefield hat diese Grenze nicht.
export-swing-row = Eine einzelne Zeile mit 10.000 Ziffern würde als 100 x 100 Zellen gelesen, daher wurde die Datei nicht geschrieben. Das Format .lifefield erhält die Größe.
export-too-wide = Dieses Format hat ein Zeichen oder Pixel je Zelle und fasst höchstens { $limit } Zellen je Seite, daher wurde die Datei nicht geschrieben. Die Formate .rle, .mc und .lifefield haben diese Grenze nicht.
pattern-outside = Bei { $x },{ $y } läge das Muster außerhalb der Welt.
pattern-does-not-fit = Das Muster braucht eine Welt von mindestens { $needed }, diese misst { $size }. Wählen Sie eine größere.

## Hinweise

pattern-history = Dieses Muster hat die Markierungen von LifeHistory oder LifeSuper. Es wurde ohne sie mit zwei Zuständen geladen.
pattern-image = Die dunklen Pixel des Bildes wurden zu lebenden Zellen.
pattern-maybe-cut = Das Muster hat weniger Zeilen, als seine Kopfzeile angibt, und kein abschließendes „!“. Vielleicht wurde es abgeschnitten.
pattern-generation-dropped = Die Generation in der Datei ist unlesbar oder zu groß, daher beginnt die Zählung bei 0.
pattern-centred = Die Position in der Datei liegt für diese Welt zu weit außen, daher wurde das Muster zentriert.
pattern-rule-file = Dies ist eine Regeltabelle von Golly (eine .rule-Datei), kein Muster. Lifefield führt keine Regeltabellen aus.
pattern-mcell-game = Diese MCell-Datei gehört zum Spiel „{ $game }“. Lifefield führt nur Life und Generations aus.
pattern-mcell-diversities = Die Datei lässt MCell im Lauf Zellen hinzufügen oder entfernen (#DIV). Das entfällt; der Lauf weicht also ab.
export-two-states = Dieses Format kennt zwei Zustände, die Regel hat { $states }. In .rle, .mc und .lifefield bleiben alle erhalten.
pattern-not-text = Dies ist weder Text noch ein Bild im Format PNG, GIF, BMP oder JPEG.
pattern-zip-damaged = Das ZIP-Archiv ist nicht lesbar: { $cause }
pattern-zip-several = Dieses ZIP-Archiv enthält { $count } Muster, etwa „{ $first }“. Entpacken Sie es, und öffnen Sie eines davon.
pattern-zip-none = Dieses ZIP-Archiv enthält keine Musterdatei. Falls es eine Tabelle ist, speichern Sie sie als CSV.
pattern-zip-script = Das Archiv enthält auch das Skript „{ $script }“, das nicht ausgeführt wurde.
pattern-grid-value = „{ $text }“ ist keine Zelle. Ein Raster enthält nur 0, 1 und leere Felder, ohne Überschriften und Zeilennummern.
pattern-noughts-and-crosses = Es ist unklar, ob hier o oder x lebt. Schreiben Sie tote Zellen als Punkte.
pattern-boundary = Zellen im Zustand 6 töten in Golly ihre Nachbarn. Hier sind sie nur tot; der Lauf weicht also ab, wo etwas sie berührt.
pattern-several = Der Text enthält mehr als ein Muster; nur das erste wurde gelesen. Kopieren Sie ein anderes für sich, um es zu öffnen.
pattern-script = Das Muster hat ein LifeViewer-Skript, das Zellen ändert ({ $command }). Es entfällt; der Lauf weicht also ab.
pattern-rule-unused = Der Text nennt die Regel „{ $named }“, die nicht als die des Musters übernommen wurde. Es läuft unter { $rule }.
pattern-first-frame = Das Bild ist animiert; nur sein erstes Einzelbild wurde gelesen.
