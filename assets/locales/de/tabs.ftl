# The tabs of the Life screen.
tabs-help = Tabs
tabs-new = Neuer Tab
tabs-duplicate = Tab duplizieren
tabs-close = Tab schließen
tabs-reopen = Geschlossenen Tab öffnen
tabs-next = Nächster Tab
tabs-previous = Voriger Tab
tabs-move-left = Tab nach links
tabs-move-right = Tab nach rechts
tabs-show-1 = Tab 1
tabs-show-2 = Tab 2
tabs-show-3 = Tab 3
tabs-show-4 = Tab 4
tabs-show-5 = Tab 5
tabs-show-6 = Tab 6
tabs-show-7 = Tab 7
tabs-show-8 = Tab 8
tabs-show-last = Letzter Tab
tabs-untitled = Ohne Namen
tabs-unsaved-title = { "*" }{ $name }
tabs-notice = { $tab }: { $notice }
tabs-waiting = { $count ->
    [one] Ein Tab mit ungespeicherten Änderungen
   *[other] { $count } Tabs vom letzten Mal
}
tabs-none-closed = Es gibt keinen geschlossenen Tab.
tabs-too-many = Ein Fenster fasst höchstens { $count } Tabs. Schließen Sie zuerst einen.
tabs-paste-too-large = Das Eingefügte braucht { $size } Zellen, die diese Welt nicht hat, und wurde daher verworfen.
tabs-not-loaded = „{ $tab }“ wurde nicht geladen. Wählen Sie den Tab, um es erneut zu versuchen.
tabs-autosave-gone = Ein Tab lässt sich nicht wiederherstellen, weil seine Welt nicht automatisch gespeichert ist.
tabs-not-remembered = Die Liste der Tabs ließ sich nicht speichern: { $cause }
tabs-session-damaged = { $file }: Diese Liste von Tabs ist beschädigt. Ihre Welten finden Sie unter „Gespeichertes“.

# A tab's file.
file-save-as = Als Datei speichern
file-save-as-button = Speichern unter …
file-save-in-store = Unter „Gespeichertes“ ablegen
file-recent = Zuletzt benutzte Dateien
file-none-recent = Es wurde noch keine Datei geöffnet.
file-none = Diese Welt hat noch keine Datei.
file-unsaved = Ungespeicherte Änderungen
file-close-question = Ihre Änderungen sind noch nicht in „{ $file }“.
file-close-help = Die Änderungen bleiben in jedem Fall automatisch gespeichert, und Sie können den Tab wieder öffnen.
file-save-and-close = Speichern und schließen
file-close-unsaved = Ohne Speichern schließen
file-question = „{ $file }“ speichern?
file-save-anyway = Trotzdem speichern
file-go-back = Generation { $generation } speichern
file-other-generation = Die Datei enthält Generation { $held }. Jetzt zu speichern würde sie durch Generation { $now } ersetzen.
file-changed-on-disk = Die Datei wurde seit dem Einlesen geändert. Diese Änderungen gingen verloren.
file-changed-meanwhile = { $file } wurde inzwischen geändert. Dieser Tab zeigt die Welt, wie Sie sie verlassen haben.
file-was-converted = Das Muster wurde mit einer anderen Regel, Welt oder Lage geöffnet, als die Datei angibt.
file-other-text = Die Datei enthält weiteren Text oder weitere Muster, die verloren gingen.
file-other-rule = Die Datei enthält die Regel { $rule }, die verloren ginge.
file-other-format = Lifefield kann die Datei nicht so schreiben, wie sie jetzt ist. Sie würde im Format ihrer Endung ersetzt.
file-cannot-be-written = Lifefield kann das Format dieser Datei lesen, aber nicht schreiben.
file-in-archive = Das Muster liegt in einem ZIP-Archiv, das Lifefield nie verändert.
file-loses-comments = Dieses Format fasst weder Name noch Autor, Kommentare oder Beschriftungen.
file-loses-generation = Dieses Format fasst die Generation nicht.
file-loses-position = Dieses Format fasst die Lage des Musters nicht.
file-loses-bookmarks = Dieses Format fasst keine Lesezeichen. Eine .lifefield-Datei kann das.
