run-carries-on = { $fault } Es geht ab Generation { $generation } auf { $backend } weiter.
run-interrupted = Der Lauf wurde bei Generation { $generation } von { $last } unterbrochen.
run-output-kept = { $stop } Die Ausgabe enthält diese Generation.
replay-no-such-game = Es gibt kein Spiel { $game }: Die Aufzeichnung enthält { $count }.
replay-other-mode = Die Aufzeichnung gehört zu --mode { $mode } und wird so abgespielt.
replay-first-game = Dies ist das erste von { $count } Spielen der Aufzeichnung; wählen Sie ein anderes mit --game.
record-numbered = { $taken } gibt es schon und bleibt erhalten; die neue Aufzeichnung ist { $file }
bench-left-out = „{ $case }“ wurde ausgelassen. { $cause }
