shelf-reflectors = Reflektoren
shelf-conduits = Leitungen
shelf-eaters = Fresser
library-with-input = Bauteile mit ihrem Signal
library-credit-undated = { $discoverer }
library-credit-decade = { $discoverer }, { $decade }er-Jahre
behaviour-turns = Lenkt um { $angle }° ab, alle { $repeat } Generationen
behaviour-turns-some = Lenkt 1 von { $inputs } um { $angle }° ab, alle { $repeat } Generationen
behaviour-with-period = { $behaviour } · Periode { $period }
behaviour-conduit = Braucht { $delay } Generationen, nach { $repeat } wieder bereit{ $gliders ->
    [0] { "" }
    [one] , wirft einen Gleiter ab
    *[other] , wirft { $gliders } Gleiter ab
    }
behaviour-converter = { $gliders ->
    [one] Ein Gleiter aus einem Herschel
    *[other] { $gliders } Gleiter aus einem Herschel
    }
behaviour-eater = { $inputs ->
    [one] Frisst und erholt sich
    *[other] Erholt sich nach { $inputs } Gleitern
    }
behaviour-barrels = Periode { $period }, jedes Mal { $gliders } Gleiter

## Was mehrere Bauteile gemeinsam haben

part-bumper = Erhält wie ein Snark die Farbe des Gleiters, bei anderer Laufzeit. Der Gleiter muss im Takt kommen.
part-bouncer = Wechselt die Farbe des Gleiters und erreicht so die Spuren, die einem Snark verwehrt sind. Der Gleiter muss im Takt kommen.
part-herschel-right = Eine Herschel-Bahn, die nach rechts abbiegt.
part-herschel-left = Eine Herschel-Bahn, die nach links abbiegt.
part-herschel-ahead = Eine Herschel-Bahn, die geradeaus führt.
part-herschel-flipped = Eine Herschel-Bahn, die geradeaus führt und den Herschel spiegelt.

## Die Bauteile

entry-snark = Snark
entry-snark-about = Der übliche Weg um die Ecke: klein und unbewegt, sodass der Gleiter keinen Takt einhalten muss.
entry-boojum = Boojum-Reflektor
entry-boojum-about = Schickt einen Gleiter auf einer benachbarten Spur zurück.
entry-rectifier = Gleichrichter
entry-rectifier-about = Leistet dasselbe wie der Boojum, in etwa der halben Zeit. Andere Gleiter können seine Ausgangsspur mitbenutzen.
entry-buckaroo = Buckaroo
entry-buckaroo-about = Eine Bienenkönigin stößt den Gleiter zur Seite. Sie hält den Takt von Gospers Kanone.
entry-p4-bumper = p4-Bumper
entry-p4-bumper-about = { part-bumper }
entry-p5-bumper = p5-Bumper
entry-p5-bumper-about = { part-bumper }
entry-p6-bumper = p6-Bumper
entry-p6-bumper-about = { part-bumper }
entry-p7-bumper = p7-Bumper
entry-p7-bumper-about = { part-bumper }
entry-p8-bumper = p8-Bumper
entry-p8-bumper-about = { part-bumper }
entry-p5-bouncer = p5-Bouncer
entry-p5-bouncer-about = { part-bouncer }
entry-p6-bouncer = p6-Bouncer
entry-p6-bouncer-about = { part-bouncer }
entry-p8-bouncer = p8-Bouncer
entry-p8-bouncer-about = { part-bouncer }
entry-p15-bouncer = p15-Bouncer
entry-p15-bouncer-about = { part-bouncer }
entry-cc-semi-snark = CC-Semi-Snark
entry-cc-semi-snark-about = Verdoppelt die Periode eines Stroms und wechselt die Farbe des Gleiters.
entry-cp-semi-snark = CP-Semi-Snark
entry-cp-semi-snark-about = Verdoppelt die Periode eines Stroms und erhält die Farbe des Gleiters.
entry-tremi-snark = Tremi-Snark
entry-tremi-snark-about = Zählt bis drei und verdreifacht so die Periode eines Stroms.
entry-quadri-snark = Quadri-Snark
entry-quadri-snark-about = Zählt bis vier und ersetzt so zwei Semi-Snarks.
entry-syringe = Spritze
entry-syringe-about = Macht aus einem Gleiter einen Herschel. Hier beginnen die meisten Herschel-Bahnen.
entry-r64 = R64
entry-r64-about = { part-herschel-right }
entry-fx77 = Fx77
entry-fx77-about = { part-herschel-flipped }
entry-l112 = L112
entry-l112-about = { part-herschel-left }
entry-f116 = F116
entry-f116-about = { part-herschel-ahead }
entry-f117 = F117
entry-f117-about = { part-herschel-ahead }
entry-fx119 = Fx119
entry-fx119-about = { part-herschel-flipped }
entry-fx153 = Fx153
entry-fx153-about = { part-herschel-flipped }
entry-l156 = L156
entry-l156-about = { part-herschel-left }
entry-fx158 = Fx158
entry-fx158-about = { part-herschel-flipped }
entry-r190 = R190
entry-r190-about = { part-herschel-right }
entry-sw-2 = SW-2
entry-sw-2-about = Herschel zu Gleiter: beendet eine Bahn und lässt nur den eigenen Gleiter des Herschels ziehen.
entry-nw31 = NW31
entry-nw31-about = Herschel zu Gleiter: Einer fliegt ganz am Rand hinaus und kann sich so in einen anderen Strom einreihen.
entry-eater-1 = Fresser 1
entry-eater-1-about = Der Angelhaken, mit einem Gleiter, der die Spur zeigt.
entry-eater-2 = Fresser 2
entry-eater-2-about = Nimmt Gleiter auf vier benachbarten Spuren an und verzeiht so ungenaues Zielen.
entry-eater-3 = Fresser 3
entry-eater-3-about = Sein Laib kippt beim Zubeißen um, und der Rest richtet ihn wieder auf.
entry-eater-4 = Fresser 4
entry-eater-4-about = Nicht für Gleiter: Er beißt in andere Reaktionen, etwa in diese.
entry-eater-5 = Fresser 5
entry-eater-5-about = Eine Wanne mit Schwanz und ein Block. Er frisst aus zwei Richtungen, vom Rand einer Spur aus.
entry-sidesnagger = Sidesnagger
entry-sidesnagger-about = Fängt einen vorbeifliegenden Gleiter von der Seite, nur mit den häufigsten Stillleben.
entry-7x9-eater = 7x9-Fresser
entry-7x9-eater-about = Ein Verwandter von Fresser 5 für enge Ecken.
entry-boat-bit = Boot-Bit
entry-boat-bit-about = Ein Gleiter hinterlässt ein Boot an der Schlange, der nächste räumt es weg: ein Bit Speicher.
entry-p22-gun = p22-Gleiterkanone
entry-p22-gun-about = Zwei gleiche Oszillatoren schlagen zwischen sich einen Gleiter heraus.
entry-p24-gun = p24-Gleiterkanone
entry-p24-gun-about = Oszillatoren der Periode 4 lassen zwei Ampeln nie zur Ruhe kommen.
entry-p36-gun = p36-Gleiterkanone
entry-p36-gun-about = Ihr Strom passt zu den Bumpern der Perioden 4 und 6.
entry-p44-gun = p44-Gleiterkanone
entry-p44-gun-about = Ihr Strom ist gerade langsam genug für einen Snark.
entry-p45-gun = p45-Gleiterkanone
entry-p45-gun-about = Eine kleine Kanone mit ungerader Periode, und das ist selten.
entry-new-gun = Neue Kanone
entry-new-gun-about = Zwei Zwillingsbienen-Pendel im rechten Winkel. Neu war sie 1971.
entry-p60-gun = p60-Gleiterkanone
entry-p60-gun-about = Zwei von Gospers Kanonen, deren Ströme einander ausdünnen.
entry-p90-gun = p90-Gleiterkanone
entry-p90-gun-about = Zwei von Gospers Kanonen liefern einen Gleiter in drei Runden.
entry-p92-gun = p92-Gleiterkanone
entry-p92-gun-about = Zwei verschiedene Oszillatoren der Periode 46 feuern in jeder zweiten Runde.
entry-ak94-gun = AK94-Kanone
entry-ak94-gun-about = Stillleben halten die AK47-Reaktion am Feuern.
entry-b-52-bomber = B-52-Bomber
entry-b-52-bomber-about = Ein B-Heptomino pendelt hin und her und wirft alle 52 Generationen einen Gleiter ab.
entry-p184-gun = p184-Gleiterkanone
entry-p184-gun-about = Wenige Zellen und zwei Läufe, die in dieselbe Richtung zeigen.
