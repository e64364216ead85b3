## Actions, the palette and notices

states-help = History und Zustände
states-to-history = History einschalten
states-to-super = Super einschalten
states-to-investigator = Investigator einschalten
states-to-two = Zurück zu zwei Zuständen
states-palette = Palette der Zustände
states-previous = Voriger Zustand
states-next = Nächster Zustand
states-pick = Zustand einer Zelle aufnehmen
states-replace = Einen Zustand ersetzen
states-fill = Auswahl mit dem Zustand füllen
states-title = Zustände
states-number-and-name = { $state } · { $name }
states-drawing-with = Zeichnen mit { $state }
states-pick-how = Klicken Sie auf eine Zelle, um mit ihrem Zustand zu zeichnen.
states-replace-how = Klicken Sie auf eine Zelle. Alle in ihrem Zustand werden zu „{ $state }“.
states-replace-selected-how = Klicken Sie auf eine Zelle. Gleiche in der Auswahl werden zu „{ $state }“.
states-replaced = Zustand { $from } durch Zustand { $to } ersetzt.
states-replace-same = Diese Zelle hat schon Zustand { $state }. Wählen Sie zuerst den neuen Zustand in der Palette.
states-replace-space = Um leeren Raum zu ersetzen, wählen Sie zuerst einen Bereich aus.
states-only-two = Diese Regel hat nur zwei Zustände. { $key } schaltet History ein.
states-converted = Zustände, die { $rule } nicht hat, wurden umgewandelt. Mit „Rückgängig“ holen Sie sie zurück.
states-family-needs-two = { $family } baut auf einer Regel mit zwei Zuständen auf, aber { $rule } ist eine Generations-Regel mit mehr.

## States of every rule, and of Generations

state-off = Aus
state-off-help = Leerer Raum. Damit zu zeichnen radiert.
state-on = An
state-on-help = Eine lebende Zelle, die der Regel folgt.
state-dying = Sterbend
state-dying-help = Altert je Generation um einen Zustand und zählt nicht als Nachbar.

## States of History and Super

state-on-with-history = An
state-on-with-history-help = Eine lebende Zelle. Wenn sie stirbt, wird sie Teil der Hülle.
state-envelope = Hülle
state-envelope-help = Eine tote Zelle, die schon gelebt hat. So sieht man, wo ein Muster gewesen ist.
state-marked-on = Markiert, an
state-marked-on-help = Eine lebende Zelle mit Markierung. Wenn sie stirbt, bleibt diese als 4.
state-marked-off = Markiert, aus
state-marked-off-help = Eine tote Zelle mit Markierung. Wird hier eine geboren, ist sie eine 3.
state-start-on = Von Anfang an
state-start-on-help = Eine lebende Zelle, die noch nie gestorben ist. Stirbt sie, wird sie zu 4.
state-wall = Wand
state-wall-help = Ändert sich nie und tötet die lebenden Zellen daneben.
state-gate-on = Tor, an
state-gate-on-help = Ein Tor, solange es lebt. Wenn es stirbt, wird es zu 8.
state-gate-off = Tor, aus
state-gate-off-help = Eine tote Zelle, die als 7 geboren wird. Was eine Linie davon kreuzt, zieht keine Spur mehr.
state-on-trail-2 = An, mit Spur 2
state-on-trail-2-help = Eine lebende Zelle, die ihre Farbe vererbt und beim Sterben 10 hinterlässt.
state-trail-2 = Spur 2
state-trail-2-help = Eine tote Zelle, in der eine 9 gelebt hat.
state-on-trail-3 = An, mit Spur 3
state-on-trail-3-help = Eine lebende Zelle, die ihre Farbe vererbt und beim Sterben 12 hinterlässt.
state-trail-3 = Spur 3
state-trail-3-help = Eine tote Zelle, in der eine 11 gelebt hat.
state-mixed = An, spurlos, gemischt
state-mixed-help = Eine lebende Zelle ohne Spur. Solche Eltern verschiedener Farben bekommen dieses Kind.
state-no-trail = An, spurlos
state-no-trail-help = Eine lebende Zelle, die ihre Farbe vererbt und keine Spur hinterlässt.
state-fleeting-label = Flüchtige Schrift
state-fleeting-label-help = Eine tote Zelle, die nach einer Generation verschwunden ist.
state-fragile-label = Zerbrechliche Schrift
state-fragile-label-help = Eine tote Zelle. Neben einer lebenden oder einer 14 wird sie zu 14, und die Schrift zerfällt.
state-cycling-label-1 = Wechselschrift 1
state-cycling-label-1-help = Eine tote Zelle. Neben einer 22 wird sie zu 22.
state-cycling-label-2 = Wechselschrift 2
state-cycling-label-2-help = Eine tote Zelle. Neben einer 18 wird sie zu 18.
state-cycling-label-3 = Wechselschrift 3
state-cycling-label-3-help = Eine tote Zelle. Neben einer 20 wird sie zu 20.
state-hidden-label = Verborgene Schrift
state-hidden-label-help = Eine kaum sichtbare tote Zelle. Neben einer lebenden, einer 14 oder einer 18 wird sie zu 18.

## States of Investigator

state-killer-on = Killer, an
state-killer-on-help = Tötet jede 1 daneben. Zählt als lebend.
state-killer-off = Killer, aus
state-killer-off-help = Tötet jede 1 daneben. Zählt als tot.
state-fixed-on = Immer an
state-fixed-on-help = Ändert sich nie. Zählt als lebend.
state-fixed-off = Immer aus
state-fixed-off-help = Ändert sich nie. Zählt als tot.
state-blinking-killer-on = Blink-Killer, an
state-blinking-killer-on-help = Tötet jede 1 daneben. Zählt als lebend. Wechselt mit 7.
state-blinking-killer-off = Blink-Killer, aus
state-blinking-killer-off-help = Tötet jede 1 daneben. Zählt als tot. Wechselt mit 6.
state-spawner-on = Quelle, an
state-spawner-on-help = Macht jede 0 daneben zur 1. Zählt als lebend.
state-spawner-off = Quelle, aus
state-spawner-off-help = Macht jede 0 daneben zur 1. Zählt als tot.
state-blinking-on = Blinkend, an
state-blinking-on-help = Zählt als lebend. Wechselt mit 11.
state-blinking-off = Blinkend, aus
state-blinking-off-help = Zählt als tot. Wechselt mit 10.
state-blinking-spawner-on = Blink-Quelle, an
state-blinking-spawner-on-help = Macht jede 0 daneben zur 1. Zählt als lebend. Wechselt mit 13.
state-blinking-spawner-off = Blink-Quelle, aus
state-blinking-spawner-off-help = Macht jede 0 daneben zur 1. Zählt als tot. Wechselt mit 12.
state-inverter = Umkehrer
state-inverter-help = Tötet jede 1 daneben. Macht jede 0 daneben zur 1.
state-catalyst = Katalysator
state-catalyst-help = Zählt als lebend, doch eine Geburt daneben braucht auch eine 1.
state-killing-catalyst = Tötender Katalysator
state-killing-catalyst-help = Tötet jede 1 daneben. Zählt als lebend, doch eine Geburt daneben braucht auch eine 1.
state-for-births = An für Geburten
state-for-births-help = Zählt für eine Geburt als lebend und fürs Überleben als tot.
state-for-survival = An fürs Überleben
state-for-survival-help = Zählt fürs Überleben als lebend und für eine Geburt als tot.
state-blinking-for-births = Blinkend, Geburten
state-blinking-for-births-help = Zählt für eine Geburt als lebend und fürs Überleben als tot. Wechselt mit 20.
state-blinking-for-survival = Blinkend, Überleben
state-blinking-for-survival-help = Zählt fürs Überleben als lebend und für eine Geburt als tot. Wechselt mit 19.

## The colours, names and icons of rule files

states-number = Zustand { $state }
states-empty = Leer
legend-file-states = { $count } Zustände
legend-file-states-help = Die Farben stammen aus der Regeldatei. Aus der Ferne mischen sie sich, und bewegte Zustände treten hervor.
icons-show = Symbole in der Nahansicht
icons-left-out = Symbole wurden ausgelassen. { $cause }
icons-cut-short = Dieser XPM-Block hat weniger Zeilen in Anführungszeichen, als sein Kopf ankündigt.
icons-header = Ein XPM-Kopf braucht Breite, Höhe, die Zahl der Farben und 1 oder 2 Zeichen je Pixel.
icons-height = Die Höhe muss ein Vielfaches der Breite { $width } sein.
icons-colour = Eine Farbe muss wie „A c #FF8000“ geschrieben sein.
icons-row = Eine Pixelzeile muss { $length } Zeichen haben.
icons-pixel = Ein Pixel dieser Zeile fehlt unter den Farben des Blocks.
