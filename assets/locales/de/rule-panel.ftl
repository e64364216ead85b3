rule-panel-files = Alle Regeln
rule-panel-about = Über die Regel
rule-panel-search = Nach Namen suchen
rule-panel-no-match = Keine Regel heißt so.
rule-panel-hint = Um eine Regel hinzuzufügen, öffnen Sie sie, fügen Sie sie ein, oder legen Sie ihre Datei in { $folder }
rule-panel-group = { $place } · { $count }
rule-panel-carried = Gehört zu dieser Welt
rule-panel-beside = Neben dem Muster
rule-panel-given = Andere Ordner
rule-panel-mine = Meine Regeln
rule-panel-golly = Golly
rule-panel-built-in = Eingebaut
rule-panel-facts = { $states } · { $neighbours }
rule-panel-neighbours = { $count } Nachbarn
rule-panel-hexagons = Sechsecke
rule-panel-broken = Diese Datei ist nicht verwendbar. Ein Klick zeigt den Grund.
rule-panel-fills-space = Leerer Raum wird lebendig, daher braucht die Welt eine Größe.
rule-panel-source = Herkunft
rule-panel-description = Beschreibung
rule-panel-watched = Bearbeiten Sie die Datei in einem beliebigen Editor; die Welt übernimmt jede gespeicherte Änderung.
rule-panel-differs = Es gibt eine andere Fassung dieser Regel. Die Welt behält ihre eigene, bis Sie wechseln.
rule-panel-use-other = Jene Fassung verwenden
rule-panel-install = Zu meinen Regeln
rule-panel-install-help = Kopiert die Regel in Ihren Ordner, wo Sie sie bearbeiten können und jedes Muster sie findet
rule-panel-copy = Text kopieren
rule-panel-copied = Der Text der Regel wurde kopiert.
rule-panel-installed = { $count ->
    [one] { $rules } gehört jetzt zu Ihren Regeln.
   *[other] { $count } Regeln gehören jetzt zu Ihren: { $rules }
}
rule-panel-not-installed = { $rule } wurde nicht zu Ihren Regeln hinzugefügt. { $cause }
rule-panel-switched = Die Regel ist jetzt { $rule }.
rule-panel-both = { $first } { $second }
rule-panel-reloaded = { $rule } wurde neu geladen. Rückgängig holt die vorige Fassung zurück.
rule-panel-edit-refused = Die Regel bleibt, wie sie war. { $cause }
rule-panel-no-births = { $rule } ist eine Regeldatei und hat keine Bedingungen für Geburt und Überleben. Bearbeiten Sie stattdessen die Datei.
rule-panel-conflict-title = Regel ersetzen?
rule-panel-conflict = { $count ->
    [one] Sie haben schon eine andere Regel namens { $rules }.
   *[other] Sie haben schon andere Regeln namens { $rules }.
}
rule-panel-conflict-help = Wenn Sie ersetzen, läuft jedes Muster, das die Regel nennt, mit der neuen Fassung. Gespeicherte Welten behalten ihre eigene.
rule-panel-this-world = Nur für diese Welt
library-archive = Ein ZIP-Archiv mit { $count } Mustern
