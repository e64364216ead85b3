# Trying things, the preview of a paste, and the work on selections.
build-help = Bauen
build-time-menu = Generationen und Schritte
build-generation-back = Eine Generation zurück
build-last-edit = Zurück zur letzten Änderung
build-generation-zero = Zur Generation 0 machen
build-set-generation = Generationszähler setzen
build-set-generation-help = Die Zellen bleiben, wie sie sind, und die Zeitleiste beginnt hier neu.
build-generation-unreadable = Eine Generation ist eine ganze Zahl von 0 bis 2^65536, etwa 1000 oder 1e12.
build-generation-parity = Diese Regel läuft in geraden und ungeraden Generationen verschieden. Ein gerader Zählerstand muss daher gerade bleiben, ein ungerader ungerade.
build-set = Setzen
build-step-size = Schrittweite
build-step-field = Generationen pro Schritt
build-step-help = Etwa 30, 8^3 oder 2^40. Sie gilt vorwärts, rückwärts und beim Laufen.
build-step-unreadable = Ein Schritt ist eine ganze Zahl von 1 bis 2^65536, etwa 30 oder 8^3.
build-step-shown = Schritt { $size }
build-steps-per-second = Schritte pro Sekunde: { $rate }

build-preview = Vorschau, was aus dem Eingefügten wird
build-preview-nearer = Weniger weit vorausschauen
build-preview-further = Weiter vorausschauen
build-preview-ahead = { $count ->
    [1] In 1 Generation
   *[other] In { $count } Generationen
}
build-preview-caused = { $count } dazu
build-preview-prevented = { $count } weg
build-preview-too-large = Zu viel für die Vorschau
build-lane-back = Eine Generation zurück auf der Bahn
build-lane-forward = Eine Generation weiter auf der Bahn
build-lane-no-period = Nur ein Raumschiff oder ein Oszillator kann zurückgehen, und bei diesem Muster war keine Wiederholung zu erkennen.
build-lane-dies = Dieses Muster würde in der nächsten Generation aussterben.
build-lane-too-large = Dieses Muster ist zu groß, um es auf seiner Bahn zu bewegen.
build-lane-no-ships = Unter dieser Regel wird leerer Raum lebendig, daher hat ein Muster keine eigene Bahn.

build-paste-and = Und
build-paste-mode-and = Einfügeart: Und
build-selection-more = Mehr zur Auswahl
build-selection-empty = In der Auswahl sind keine Zellen.
build-shrink = Auswahl auf ihre Zellen verkleinern
build-clear-outside = Außerhalb der Auswahl leeren
build-advance-outside = Alles außer der Auswahl weiterrechnen
build-advance-outside-alternates = Diese Regel läuft in geraden und ungeraden Generationen verschieden, daher kann kein Teil der Welt eine Generation voraus sein.
build-tile = Auswahl mit ihren Zellen kacheln
build-tile-with-clipboard = Auswahl mit der Zwischenablage kacheln
build-flood = Fläche füllen
build-flood-how = Klicken Sie in eine Fläche, um sie zu füllen. Ein Rechtsklick löscht verbundene Zellen.
build-flood-state-how = Klicken Sie in eine Fläche, um sie mit { $state } zu füllen.
build-flood-same = Diese Zelle ist schon im Zustand { $state }.
build-flood-outside = Eine Füllung braucht einen Rand. Klicken Sie in das Muster oder wählen Sie zuerst einen Bereich aus.
build-flood-too-large = Nichts wurde gefüllt, da die Fläche mehr als { $blocks } Quadrate von 64 × 64 Zellen bedeckt.
build-pick-up = Objekt aufnehmen
build-pick-up-how = Klicken Sie auf ein Objekt, um es aufzunehmen, und erneut, um es abzulegen.
build-object-too-large = Das sind zu viele Zellen zum Aufnehmen. Wählen Sie sie stattdessen aus.
build-object-meets-itself = Dieses Objekt trifft jenseits eines Randes auf seine eigene Kopie und lässt sich daher nicht aufnehmen.
build-object-put-back = Die Welt hat sich geändert, daher bleibt das Objekt, wo es war.
