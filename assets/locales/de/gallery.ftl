## The gallery

gallery = Galerie
gallery-introduction = Jede Szene wird live berechnet, so groß, wie es dieser Rechner schafft. Zoomen, anhalten und zeichnen können Sie jederzeit.
gallery-tour = Alle abspielen
gallery-take-over = Mit einer beliebigen Taste übernehmen Sie
gallery-facts = { $rule }   ·   Generation { $generation }   ·   { $population } Zellen

## Folders in the library panel

library-classics = Klassiker
library-golly = Golly
library-add-folder = Ordner mit Mustern hinzufügen
library-forget-folder = Ordner aus der Liste nehmen; seine Dateien bleiben
library-reading = Der Ordner wird gelesen …
library-empty-folder = Hier liegen keine Musterdateien.
library-place-file = In diese Welt einfügen
library-file-facts = { $rule } · { $size }
picker-choose-folder = Diesen Ordner wählen
pattern-no-preview = Zu groß für eine Vorschau. Ein Klick öffnet die Datei.

## The window's title

title-soup = Suppe
title-demo = Schlachten-Demo
title-replay = { $mode } (Aufzeichnung)

## The scenes

scene-continents = Kontinente
scene-continents-about = Aus Rauschen werden Land und Meer. Die Küsten glätten sich, und kleine Inseln versinken.
scene-snowflake = Schneeflocke
scene-snowflake-about = Aus einer Zelle wird eine Milliarde. Aus jeder Entfernung knospen die Ecken auf dieselbe Weise.
scene-kaleidoscope = Kaleidoskop
scene-kaleidoscope-about = Ein zufälliger Keil, achtfach gespiegelt, schmilzt zu einem Ornament. Jedes Mal zu einem anderen.
scene-dive = Der Sturzflug
scene-dive-about = Von der ganzen Welt hinab zu einzelnen Zellen. In jedem Punkt des Dunstes ist so viel los wie am Ziel.
scene-line = Eine Billion in Reihe
scene-line-about = Eine gerade Linie hinterlässt nach Conways Regel Dreiecke in Dreiecken. Dann tauchen wir durch sie alle hinab.
scene-embers = Glut
scene-embers-about = Die Aktivitätsansicht dämpft, was ruht. Ein Flächenbrand zerfällt in wandernde Feuer, die nach und nach erlöschen.
scene-lichen = Flechten
scene-lichen-about = Hier stirbt nichts. Wenige Staubkörner schlagen Wurzeln, und nur ihre zerfransten Ränder wachsen.
scene-carpet = Teppich
scene-carpet-about = Vier Zellen weben einen Teppich. Keine lebt zwei Generationen, so ist jedes Bild ein neues Muster.
scene-diamonds = Diamanten
scene-diamonds-about = Tropfen erstarren zu Kristallen mit unruhigen Kanten. Berühren sich zwei, wird ein größerer daraus.
scene-engines = Sechzehn Maschinen
scene-engines-about = Puffer und Rechen brechen in Formation auf. Achten Sie auf die Gleiter, die in den Rauch fliegen.
scene-ice = Gefrieren
scene-ice-about = Die Welt kocht, bis hier und da zufällig ein Eiskorn entsteht. Nichts bringt es zum Schmelzen.
scene-maze = Labyrinth
scene-maze-about = Von oben sind es Flecken, die zusammenwachsen. Aus der Nähe sind es Gänge, eine Zelle breit.
scene-brain = Brians Gehirn
scene-brain-about = Jede Zelle feuert einmal und muss dann ruhen. Nichts kann stillstehen, also fliegt alles.
scene-spirals = Spiralen
scene-spirals-about = Rauschen windet sich zu Spiralen wie eine chemische Reaktion in der Schale.
scene-bloom = Blüte
scene-bloom-about = Ein kleiner Keim öffnet sich zur Fensterrose. Jede Zelle verblasst über 22 Farben.
scene-fleets = Star Wars
scene-fleets-about = Flotten ziehen mit Lichtgeschwindigkeit an Stationen vorbei, die sie bauen und zerstören.
scene-fireworks = Feuerwerk
scene-fireworks-about = Ein Funke, der seine Welle überlebt, zündet die nächste, und jede verglüht über 19 Zustände.
scene-counter = Zähler
scene-counter-about = Zwei Elektronen kreisen durch die Spulen und lesen einen Speicher. Flipflops zeigen die Ziffern 0 bis 9.
scene-ants = Langtons Ameisen
scene-ants-about = Jede Ameise färbt ihre Zelle um und biegt ab. Nach 10.000 Schritten Chaos baut sie plötzlich eine Straße.
scene-constructor = Konstrukteur
scene-constructor-about = Impulse auf einem Band lenken einen Arm, der Zelle um Zelle baut, wie in von Neumanns Maschinen.
scene-quilt = Flickendecke
scene-quilt-about = Diese Ameisen kennen neun Farben. Jede näht einen quadratischen Flicken, bis die Flicken sich treffen.
scene-rule-30 = Regel 30
scene-rule-30-about = Jede Zeile folgt aus der darüber. Aus einer Zelle werden links Streifen und rechts Unordnung.
scene-nautilus = Nautilus
scene-nautilus-about = Jede Zelle blickt acht Zellen weit, und das Gitter zerfließt zu Wellen und Muscheln.
scene-brocade = Brokat
scene-brocade-about = Eine gespiegelte Scheibe aus Rauschen webt ein Ornament, das sich nie wiederholt.
scene-rain = Regen auf dem Teich
scene-rain-about = Wo Ringe sich treffen, bleiben Funken, und manche werden zu den nächsten Tropfen.
scene-whirlpools = Strudel
scene-whirlpools-about = Spiralen ringen um Platz, und die schnellsten verdrängen langsam die anderen.
scene-bugs = Käfer
scene-bugs-about = Unter Boscos Regel schlüpfen hohle Wesen aus dem Rauschen und schwimmen davon.
scene-gun = Die erste Kanone
scene-gun-about = Zwei Bienenköniginnen pendeln zwischen zwei Blöcken. Bill Gospers Gruppe brachte sie 1970 auf diesen Kurs.
scene-gun-glider = Alle 30 Generationen treffen sie sich in der Mitte, und was vom Zusammenstoß bleibt, fliegt als Gleiter davon.
scene-gun-stream = Der Strom endet nie. Er war der erste Beweis, dass ein Muster ewig wachsen kann.
scene-breeder = Der Brüter
scene-breeder-about = Zehn Dampfer fliegen in Formation und bauen unterwegs Kanonen. Bill Gospers Gruppe schuf ihn Anfang der 1970er-Jahre.
scene-breeder-guns = Ihre Gleiter treffen sich im Kielwasser. Alle 64 Generationen ist eine weitere Kanone fertig und feuert sofort.
scene-breeder-growth = Immer mehr Kanonen füllen ein Dreieck mit Gleitern. In der doppelten Zeit sind es viermal so viele.
scene-primer = Primzahlen
scene-primer-about = Dean Hickersons Maschine von 1991 findet die Primzahlen. Während sie auseinanderfliegt, baut sie für jeden Teiler eine Kanone.
scene-primer-sieve = Die Schiffe, die nach links fliegen, stehen für Zahlen. Jede Kanone schießt die Vielfachen ihrer eigenen Zahl ab.
scene-primer-primes = Nur die Primzahlen kommen durch. Lesen Sie die Schiffe von ganz links, nach ihren Abständen: 2, 3, 5, 7, 11, 13 und immer weiter.
