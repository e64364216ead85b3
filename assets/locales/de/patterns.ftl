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
pattern-image-chunks-too-large = Was das Bild neben seinen Pixeln enthält, braucht zu viel Speicher.
pattern-image-damaged = Das Bild ist beschädigt: { $cause }
pattern-header = „{ $text }“ ist keine RLE-Kopfzeile. Diese lautet etwa „x = 3, y = 3, rule = B3/S23“.
pattern-character = „{ $character }“ hat im Format { $format } keine Bedeutung.
pattern-states-without-rule = Eine Zelle hat den Zustand { $state }, aber das Muster nennt keine Regel. Ergänzen Sie die Regel in der Kopfzeile, etwa „rule = LifeSuper“, oder geben Sie --rule an.
pattern-coordinates = „{ $text }“ ist kein Paar ganzer Zahlen wie „-3 12“.
pattern-spaces = Es ist unklar, ob die Leerzeichen hier tote Zellen sind. Schreiben Sie tote Zellen als Punkte.
pattern-grid-ragged = Diese Zeile hat { $found } Zellen, die erste aber { $expected }.
pattern-swing-length = Ein Raster ohne Zeilenumbrüche braucht 10.000 Ziffern für 100 x 100 Zellen. Dieses hat { $found }.
pattern-apgcode-population = Der apgcode nennt ein Stillleben aus { $stated } Zellen, hat aber { $found }. Vielleicht ist er abgeschnitten.
pattern-apgcode-several = Hier stehen mehrere apgcodes. Sie lassen sich nur einzeln öffnen.
pattern-apgcode-states = Dieser apgcode hat Zustände, die es unter der Regel nicht gibt. Geben Sie seine Generations-Regel oder den Namen seiner Regeldatei nach einem Schrägstrich an, etwa xq1_03_3/g3b2s.
pattern-apgcode-too-long = Der apgcode überschreitet die Grenze von { $limit } Zeichen.
pattern-node = „{ $text }“ ist weder ein Macrocell-Blatt aus 8 x 8 Zellen noch ein Knoten aus fünf Zahlen.
pattern-node-reference = Hier wird auf Knoten { $node } verwiesen, der kein früherer Knoten der Ebene { $level } ist.
pattern-three-dimensions = Dies ist ein dreidimensionales Muster. Lifefield berechnet nur zweidimensionale Welten.
pattern-rule-file = Dies ist eine Regeldatei, kein Muster. Geben Sie sie mit --rule an, oder öffnen Sie sie im Fenster, um sie zu installieren.
pattern-mcell-game = Diese MCell-Datei gehört zum Spiel „{ $game }“. Lifefield führt nur Life und Generations aus.
pattern-not-text = Dies ist weder Text noch ein Bild im Format PNG, GIF, BMP oder JPEG.
pattern-zip-damaged = Das ZIP-Archiv ist nicht lesbar: { $cause }
pattern-zip-several = Dieses ZIP-Archiv enthält { $count } Muster, etwa „{ $first }“. Öffnen Sie eines wie in einem Ordner, indem Sie „/{ $first }“ an den Pfad anhängen.
pattern-zip-none = Dieses ZIP-Archiv enthält keine Musterdatei. Falls es eine Tabelle ist, speichern Sie sie als CSV.
pattern-grid-value = „{ $text }“ ist keine Zelle. Ein Raster enthält nur 0, 1 und leere Felder, ohne Überschriften und Zeilennummern.
pattern-encoding = Ein Zeichen ist hier kein gültiges UTF-8. Speichern Sie die Datei als UTF-8.
pattern-two-marks = Es ist unklar, ob hier „{ $first }“ oder „{ $second }“ lebt. Schreiben Sie tote Zellen als Punkte und lebende als O.
pattern-zero-count = Eine Anzahl kann in RLE nicht mit 0 beginnen. Falls eine lebende Zelle gemeint ist, schreiben Sie den Buchstaben o.
pattern-count-at-end = Die Anzahl { $count } steht vor dem abschließenden „!“, ohne dass eine Zelle folgt. Eine lebende Zelle ist der Buchstabe o.
pattern-no-row-ends = Dieses RLE scheint mehrere Zeilen zu haben, aber kein „$“ beendet sie. Vielleicht hat eine Shell oder ein Chat diese Zeichen entfernt.
pattern-cut-off = Das Muster hat weniger Zeilen, als seine Kopfzeile angibt, und kein abschließendes „!“; es scheint abgeschnitten zu sein. Falls es vollständig ist, ergänzen Sie das „!“.
pattern-generation = „{ $text }“ ist keine Generation, also keine ganze Zahl ab 0 mit höchstens 20.000 Ziffern.
pattern-xlife-parts = Diese Xlife-Datei ist aus Teilen zusammengesetzt (#B und #I), die Lifefield nicht liest. Speichern Sie sie in Xlife als ein einziges Muster.
pattern-mcell-diversities = Die Datei lässt MCell im Lauf Zellen hinzufügen oder entfernen (#DIV), was Lifefield nicht tut. Um nur die Zellen zu öffnen, entfernen Sie diese Zeilen oder geben Sie --rule an.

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

pattern-converted = Die Zustände des Musters wurden von { $from } in { $to } umgewandelt, wo es nicht alle davon gibt.
pattern-image = Die dunklen Pixel des Bildes wurden zu lebenden Zellen.
pattern-centred = Die Position in der Datei liegt für diese Welt zu weit außen, daher wurde das Muster zentriert.
pattern-zip-only-script = Dieses ZIP-Archiv enthält kein Muster, nur das Skript „{ $script }“, das nicht ausgeführt wurde. Um ein Python-Skript auszuführen, entpacken Sie es, und wählen Sie im Fenster „Skriptdatei ausführen“.
pattern-python-script = Dies ist ein Python-Skript, kein Muster, und es wurde nicht ausgeführt. Als gewöhnliche .py-Datei lässt es sich im Fenster mit „Skriptdatei ausführen“ starten, oder mit „lifefield script DATEI.py“.
pattern-other-script = Dies ist ein { $language }-Skript, das Lifefield nicht ausführt. Es führt Python-Skripte aus.
pattern-zip-script = Das Archiv enthält auch das Skript „{ $script }“, das nicht ausgeführt wurde.
pattern-several = Der Text enthält mehr als ein Muster; nur das erste wurde gelesen. Kopieren Sie ein anderes für sich, um es zu öffnen.
pattern-first-frame = Das Bild ist animiert; nur sein erstes Einzelbild wurde gelesen.
pattern-passed-over = Vor der Kopfzeile des Musters stehen Zellen, die ausgelassen wurden. Kopieren Sie sie für sich, um sie zu öffnen.
pattern-interrupted = Zeile { $line } unterbricht das Muster. Was danach folgt, wurde als Teil desselben Musters gelesen.
pattern-rule-from-text = Das Muster gibt keine Regel an, daher läuft es unter der Regel { $rule }, die der Text nennt.
pattern-rule-from-states = Das Muster hat mehr als zwei Zustände, nennt aber keine Regel, und wurde daher als LifeHistory gelesen. Falls das nicht stimmt, ergänzen Sie die Regel in der Kopfzeile oder geben Sie --rule an.
pattern-rule-mentioned = Der Text erwähnt „{ $named }“, gibt dies aber nicht als Regel des Musters an. Das Muster läuft unter { $rule }.
pattern-pairs-or-grid = Die Paare aus 0 und 1 wurden als Koordinaten von Zellen gelesen, nicht als Raster mit zwei Spalten.
pattern-grid-empty = Dieses Raster enthält nur Nullen, daher ist die Welt leer. In einer Zeichnung ist eine lebende Zelle der Buchstabe O.

## Was ein Format nicht fasst

export-two-states = Dieses Format kennt zwei Zustände, die Regel hat { $states }. In .rle, .mc und .lifefield bleiben alle erhalten.
export-two-states-of-family = Dieses Format fasst zwei Zustände, und { $rule } hat mehr. Schreiben Sie .rle, .mc oder .lifefield, die alle behalten. Um nur die lebenden Zellen zu schreiben, ändern Sie die Regel zuerst in { $plain }.
export-loses-literal-b0 = Diese Welt stammt aus einer älteren Version, und unter { $rule } wird ihr leerer Raum wirklich lebendig. Eine Musterdatei kann diese Bedeutung nicht speichern: Sie läuft wie in Golly, mit anderen Zellen. In .lifefield bleibt die Welt, wie sie ist.
export-loses-rule = Dieses Format speichert die Regel { $rule } nicht, daher öffnet sich die Datei unter B3/S23. In .rle, .mc, .cells und .lifefield bleibt die Regel erhalten.
export-loses-edges = Dieses Format speichert Größe und Ränder der Welt nicht, daher öffnet sich die Datei auf der endlosen Ebene. In .rle, .mc, .cells und .lifefield bleibt die Welt erhalten.
export-gains-edges = Dieses Format speichert die Art der Welt nicht, daher öffnet sich die Datei mit toten Rändern um das Raster. In .rle, .mc, .cells und .lifefield bleibt die Welt erhalten.
