run-carries-on = { $fault }将在 { $backend } 上从第 { $generation } 代继续。
run-interrupted = 运行在第 { $generation } 代中断，目标是第 { $last } 代。
run-output-kept = { $stop }输出的是中断时的那一代。
replay-no-such-game = 没有第 { $game } 局：记录中只有 { $count } 局。
replay-other-mode = 这份记录属于 --mode { $mode }，将按该模式播放。
replay-first-game = 记录中共有 { $count } 局，这是第一局；可用 --game 选择其他对局。
record-numbered = { $taken } 已存在并予以保留；新记录是 { $file }
bench-left-out = 已跳过“{ $case }”。{ $cause }
