## LifeViewer's commands

commands-malformed = Der LifeViewer-Befehl „{ $command }“ ist fehlerhaft oder überschreitet eine Grenze. Er bleibt in der Datei, wird aber nicht befolgt.
commands-unperformed = Der LifeViewer-Befehl „{ $command }“ soll Zellen ändern, ist aber zufällig, fehlerhaft oder zu groß. Das Muster läuft ohne ihn und daher anders als in LifeViewer.
commands-evolution-too-long = Ein LifeViewer-Befehl rechnet die einzufügenden Zellen zu weit voraus. Das Muster läuft ohne sie und daher anders als in LifeViewer.
commands-mode-with-states = Ein LifeViewer-Befehl fügt in einem anderen Modus als OR oder COPY ein. Hier zählt dabei nur, ob eine Zelle im Zustand 0 ist; die Zustände können daher von LifeViewer abweichen.
commands-cut = Die Kommentare sind länger als { $limit } oder haben eine Zeile über 1 MiB. Der Rest entfällt, samt Beschriftungen und Befehlen darin.
commands-too-long-to-write = Kommentare und Beschriftungen sind länger als { $limit }; die Datei ließe sich nicht wieder lesen.
commands-lost = Dieses Format kennt keine Kommentare. Beschriftungen und Befehle, die Zellen ändern, entfallen daher.
commands-never-settle = Die Befehle des Musters fügen endlos Zellen ein; es kommt daher nie zur Ruhe.
commands-not-pasted = Dieses Muster hat Befehle, die Zellen ändern. Sie werden nur ausgeführt, wenn Sie es als Welt öffnen.
commands-follow = Den Befehlen des Musters folgen
commands-next-point = Nächste markierte Stelle
commands-no-points = Dieses Muster hat keine markierten Stellen.
commands-point = Stelle { $number } von { $count }
commands-stopped = Die Befehle des Musters halten hier an. Starten Sie erneut, um fortzufahren.

## Labels and arrows

labels-help = Beschriftungen
labels-tool = Beschriftungen und Pfeile
labels-line-tool = Linien
labels-show = Beschriftungen zeigen
labels-how = Klick schreibt, Ziehen zeichnet einen Pfeil, Rechtsklick löscht.
labels-line-how = Ziehen zeichnet eine Linie oder verlängert sie an ihrem Ende.
labels-typing-how = Eingabe beendet, Umschalt+Eingabe beginnt eine neue Zeile.
labels-field = Beschriftung
labels-delete = Beschriftung oder Linie löschen
labels-colour = Farbe
labels-too-many = Eine Welt kann höchstens { $limit } Beschriftungen, Pfeile und Linien haben.
labels-too-far = Diese Stelle liegt zu weit außen für eine Beschriftung.

## The name, author and comments

about-name = Name
about-author = Autor
about-comments = Kommentare
about-apply = Übernehmen
about-labels = Beschriftungen, Pfeile und Linien: { $count }
about-directions = Befehle bestimmen Ansicht und Tempo
about-pastes = Befehle fügen während des Laufs Zellen ein
about-kills-gliders = Ein Befehl entfernt entkommende Gleiter
about-line-too-long = Eine Zeile kann höchstens { $limit } Zeichen haben.
about-further-lines = Weitere Kommentarzeilen, die unverändert bleiben: { $count }
