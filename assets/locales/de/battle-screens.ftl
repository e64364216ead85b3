## Battle screens

duel-hp = LP
duel-mp = MP
arena-title = Die Kalebassenbrüder
arena-loading = Das Papier wird geschnitten … { $percent } %
arena-about-realtime = Zwanzig Kämpfer, jeder in seinem Tempo
arena-about-turns = Acht Formationen, Duelle und Fähigkeiten
arena-about-legion = Ganze Heere, viele Tausend stark
arena-choosing = { $side }: Formation wählen
arena-chosen = { $side }: { $formation }
arena-pairing = { $brothers } gegen { $monsters }
arena-skills-on = Fähigkeiten: an
arena-skills-off = Fähigkeiten: aus
arena-round = Runde { $round }
arena-seed = Startwert { $seed }
arena-replay = Aufzeichnung
arena-time = { $time } / { $duration }
arena-speed = { $speed }×

## Results

arena-completed = Beendet
arena-brothers-win = Die Brüder siegen
arena-monsters-win = Die Dämonen siegen
arena-unfinished = Abgebrochen
arena-no-winner = Kein Sieger
arena-summary-realtime = Kämpfe: { $fights }   ·   Zeit: { $time }
arena-summary-turns = Duelle: { $duels }   ·   Runden: { $rounds }
arena-recorded = Aufgezeichnet als { $path }

## Keys

arena-menu = Menü
arena-life = Zurück zu Life
arena-demo = Demo
arena-leave-demo = Demo verlassen
arena-load = Aufzeichnung laden
arena-save = Aufzeichnung speichern
arena-enter = Aufs Feld
arena-next = Nächstes Spiel
arena-formation = Formation wählen
arena-choose-brothers = Für die Brüder wählen
arena-choose-monsters = Für die Dämonen wählen
arena-skills = Fähigkeiten an oder aus
arena-start = Start
arena-again = Noch einmal ansehen
arena-reset = Zurücksetzen
arena-playback = Wiedergabe
arena-pause = Pause
arena-resume = Weiter
arena-back = Zurück
arena-step = Schritt
arena-slower = Langsamer
arena-faster = Schneller
arena-rewind = Zum Anfang
arena-skip = Zum Ende
arena-sound = Ton
arena-mute = Stumm
arena-louder = Lauter
arena-quieter = Leiser
arena-music = Musik
arena-music-on = Musik an
arena-music-off = Musik aus
arena-muted = Ton aus
arena-volume-at = Lautstärke { $percent } %
arena-paused = Angehalten
arena-beside = { $first }   ·   { $second }
arena-score = Brüder { $brothers } : { $monsters } Dämonen
arena-best = Am stärksten: { $fighter }, Siege: { $count }
arena-falls = { $fallen } fällt! Sieg für: { $victor }
land-valley = Kürbistal
land-desert = Wüstenpass
land-snows = Schneegipfel
land-maples = Ahornhügel
