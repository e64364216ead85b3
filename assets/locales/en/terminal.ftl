run-carries-on = { $fault } Carrying on from generation { $generation } on { $backend }.
run-interrupted = The run was interrupted at generation { $generation } of { $last }.
run-output-kept = { $stop } The output holds that generation.
replay-no-such-game = There is no game { $game }: the record holds { $count }.
replay-other-mode = The record is of --mode { $mode }, and is played as that.
replay-first-game = This is the first of the record's { $count } games; choose another with --game.
record-numbered = { $taken } exists and was kept; the new record is { $file }
bench-left-out = “{ $case }” was left out. { $cause }
