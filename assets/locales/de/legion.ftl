legion-diverged = Bei Takt { $tick } weicht die Schlacht von ihrer Aufzeichnung ab; die Wiedergabe endet ohne Ergebnis.
