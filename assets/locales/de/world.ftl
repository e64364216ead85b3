amount-of-memory = { $whole },{ $tenth } { $unit }

## Größen und Dichten

size-unreadable = „{ $text }“ ist keine Größe. Erwartet wird Breite x Höhe, etwa 4096x4096.
size-empty = Eine Welt braucht mindestens eine Zelle pro Seite.
size-past-limit = Eine Seite darf höchstens { $limit } Zellen haben; nötig wären { $width } x { $height }.
edges-unreadable = „{ $text }“ ist keine Randart. Möglich sind torus und dead.
density-unreadable = „{ $text }“ ist keine Dichte. Erwartet wird eine Zahl von 0 bis 1, etwa 0.35.

## Regeln

rule-empty = Die Regel ist leer. Ein Beispiel: B3/S23.
rule-count = Eine Zelle hat 8 Nachbarn; eine Regel kann also nicht { $count } zählen.
rule-unknown = „{ $rule }“ ist weder eine Geburts-/Überlebensregel noch ein bekannter Name, und Regeltabellen werden nicht unterstützt. Möglich sind Regeln wie B3/S23 oder Namen wie HighLife.
rule-family = „{ $rule }“ gehört zu den { $family }, die Lifefield nicht ausführt. Möglich sind Geburts-/Überlebensregeln wie B3/S23.
family-isotropic = isotropen nicht-totalistischen Regeln
family-generations = Generations-Regeln
family-hexagonal = hexagonalen Regeln
family-von-neumann = Von-Neumann-Regeln
family-larger = Larger-than-Life-Regeln
family-map = MAP-Regeln
family-wolfram = eindimensionalen Wolfram-Regeln
rule-topology = „:{ $suffix }“ verlangt { $topology }. Lifefield kennt den Torus (:T40,30) und tote Ränder (:P40,30).
topology-klein = eine Kleinsche Flasche
topology-cross = eine Kreuzhaube
topology-sphere = eine Kugel
topology-shifted = einen Torus mit versetzten Rändern
topology-endless = eine in einer Richtung endlose Welt
topology-unknown = eine unbekannte Topologie

## Berechnung

gpu-no-adapter = Kein Grafikadapter gefunden. Abhilfe: einen Vulkan-Treiber installieren (unter Debian mesa-vulkan-drivers) oder ohne Fenster rechnen: lifefield run --backend cpu.
gpu-no-compute = { $adapter } kann keine Compute-Shader ausführen. Abhilfe: --backend cpu.
gpu-no-device = { $adapter } ließ sich nicht öffnen: { $cause }. Abhilfe: --backend cpu.
gpu-lost = Die Verbindung zur Grafikkarte ging verloren.
gpu-out-of-memory = Der Grafikspeicher ist voll. Abhilfe: eine kleinere Welt oder --backend cpu.
gpu-fault = Die Grafikkarte meldet einen Fehler: { $cause }
world-too-large = Eine Welt von { $width } x { $height } braucht { $needed } Speicher; verfügbar sind { $available }. Bitte eine kleinere Größe wählen.
world-too-large-for-gpu = Eine Welt von { $width } x { $height } passt nicht in den Speicher von { $adapter }. Abhilfe: eine kleinere Größe oder --backend cpu.
threads-unavailable = { $count } Threads ließen sich nicht starten: { $cause }. Mit --threads lassen sich weniger anfordern.
