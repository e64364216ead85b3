amount-of-memory = { $whole },{ $tenth } { $unit }

## Größen und Dichten

size-unreadable = „{ $text }“ ist keine Größe. Erwartet wird Breite x Höhe, etwa 4096x4096.
size-empty = Eine Welt braucht mindestens eine Zelle pro Seite.
size-past-limit = Eine Seite darf höchstens { $limit } Zellen haben; nötig wären { $width } x { $height }.
edges-unreadable = „{ $text }“ ist keine Randart. Möglich sind torus, dead, plane, klein, cross und sphere.
density-unreadable = „{ $text }“ ist keine Dichte. Erwartet wird eine Zahl von 0 bis 1, etwa 0.35.

## Regeln

rule-empty = Die Regel ist leer. Ein Beispiel: B3/S23.
rule-count = Eine Zelle hat { $neighbours } Nachbarn; eine Regel kann also nicht { $count } zählen.
rule-unknown = „{ $rule }“ ist weder eine Regel noch ein bekannter Name. Möglich sind Regeln wie B3/S23, B3/S2-i34q und 345/2/4 oder Namen wie HighLife.
rule-family = „{ $rule }“ gehört zu den { $family }, die Lifefield nicht ausführt. Möglich sind Geburts-/Überlebensregeln sowie isotrope, MAP- und Generations-Regeln.
rule-suffix = „:{ $suffix }“ bezeichnet keine mögliche Welt. { $cause }
topology-unknown = Möglich sind etwa :T40,30 (Torus), :P40,30 (tote Ränder), :K40*,30 (Kleinsche Flasche), :C40,30 (Kreuzhaube) oder :S40 (Kugel).
topology-twists = Nur eine Kleinsche Flasche hat ein *, und nur hinter einer Seite.
topology-shifts = Nur ein Paar von Rändern lässt sich verschieben, bei einer Kleinschen Flasche das verdrehte.
topology-no-shift = Diese Ränder lassen sich nicht verschieben; das geht nur bei einem Torus oder einer Kleinschen Flasche.
topology-endless-shift = Ein Torus, der in einer Richtung endlos ist, lässt sich nicht verschieben.
topology-endless-twist = Eine Kleinsche Flasche, eine Kreuzhaube oder eine Kugel kann nicht endlos sein.
topology-sphere-square = Eine Kugel muss quadratisch sein, und diese misst { $size }.
world-b0-endless = Unter { $rule } wird leerer Raum lebendig, sodass sich eine endlose Welt mit unendlich vielen Zellen füllen würde. Nötig ist eine Welt mit fester Größe, etwa ein Torus.
count-unreadable = „{ $text }“ ist keine ganze Zahl ab 0. Möglich sind etwa 5000, 2^40 oder 1e12.
count-past-limit = Die Zahl liegt über der Grenze von 2 hoch { $bits }.

## Berechnung

gpu-no-adapter = Kein Grafikadapter gefunden. Abhilfe: den Grafiktreiber installieren oder aktualisieren (unter Debian mesa-vulkan-drivers), oder ohne Fenster rechnen: lifefield run --backend cpu.
gpu-no-compute = { $adapter } kann keine Compute-Shader ausführen. Abhilfe: --backend cpu.
gpu-no-device = { $adapter } ließ sich nicht öffnen: { $cause }. Abhilfe: --backend cpu.
gpu-lost = Die Verbindung zur Grafikkarte ging verloren.
gpu-timed-out = Die Grafikkarte antwortet nicht mehr.
gpu-out-of-memory = Der Grafikspeicher ist voll. Abhilfe: eine kleinere Welt oder --backend cpu.
gpu-fault = Die Grafikkarte meldet einen Fehler: { $cause }
memory-under-limit = --memory erlaubt nur { $available }
memory-in-system = das System hat nur { $available } frei
world-too-large = Diese Zellen brauchen mindestens { $needed } Speicher, aber { $available }.
world-needs-about = Diese Zellen brauchen etwa { $needed } Speicher, aber { $available }.
world-needs-more = Diese Zellen brauchen mehr Speicher, aber { $available }.
soup-too-large = { $cause } Wählen Sie für die Zufallssuppe eine kleinere Größe.
world-too-large-for-gpu = Diese Zellen passen nicht in den Speicher von { $adapter }. Abhilfe: eine kleinere Welt oder --backend cpu.
world-past-limit = Das Muster hat das Ende der Koordinaten erreicht, { $limit } Zellen vom Ursprung entfernt.
tree-too-large-to-flatten = Dafür müssten die Zellen des Musters einzeln vorliegen, und sie übersteigen die Grenze von { $limit }. Abhilfe: ein kleinerer Ausschnitt, oder das ganze Muster mit HashLife, als Spielstand oder als .mc-Datei.
threads-unavailable = { $count } Threads ließen sich nicht starten: { $cause }. Mit --threads lassen sich weniger anfordern.
census-no-room = Mit ihrer Kopie der Zellen braucht eine Zählung etwa { $needed } Speicher, aber { $available }. Eine Auswahl lässt sich trotzdem zählen.
census-needs-more = Eine Zählung braucht mehr Speicher, aber { $available }. Eine Auswahl lässt sich trotzdem zählen.
family-margolus = Margolus-Regeln
family-alternating = abwechselnden Regeln
family-triangular = Dreiecksregeln
rule-letter = „{ $letter }“ kann in dieser Regel nicht auf { $count } folgen. Die Buchstaben für diese Anzahl sind { $known }.
rule-no-letters = „{ $letter }“ kann in dieser Regel nicht auf { $count } folgen: Diese Anzahl hat keine Buchstaben.
rule-states = Eine Generations-Regel hat 2 bis { $most } Zustände.
rule-family-states = Vor { $family } muss eine Regel mit zwei Zuständen stehen.
rule-family-b0 = { $family } führt B0 nur zusammen mit dem Überleben bei allen Nachbarn aus, etwa S8.
rule-lacks-state = Die Regel { $rule } hat keinen Zustand { $state }; ihre Zustände sind 0 bis { $last }.
rule-map = Auf MAP müssen 86 Base64-Zeichen folgen, für Sechsecke 22 und für die Von-Neumann-Nachbarschaft 6.
gpu-no-shaders = { $adapter } kann Lifefields Shader nicht übersetzen: { $cause }
gpu-no-surface = { $adapter } kann auf dieser Anzeige kein Fenster darstellen.
gpu-driver-failed = Der Treiber von { $adapter } ist ausgefallen.
gpu-no-right-kernel = Kein Kernel liefert auf { $adapter } die richtigen Zellen.
gpu-gave-way = Der bevorzugte Grafiktreiber konnte die Welt nicht berechnen, daher nutzt Lifefield { $adapter }. { $details }
gpu-gave-way-to-cpu = Die Grafikkarte konnte die Welt nicht berechnen, daher nutzt Lifefield die CPU. Ein neuerer Treiber kann helfen. { $details }
gpu-see-check = „lifefield bench --check“ prüft jeden Treiber.
