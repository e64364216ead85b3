## Battle screens

duel-hp = HP
duel-mp = MP
arena-title = Calabash Brothers
arena-loading = Cutting the paper … { $percent }%
arena-about-realtime = Twenty fighters, each at their own pace
arena-about-turns = Eight formations, duels and skills
arena-about-legion = Whole armies, thousands strong
arena-choosing = { $side }: choose a formation
arena-chosen = { $side }: { $formation }
arena-pairing = { $brothers } against { $monsters }
arena-skills-on = Skills: on
arena-skills-off = Skills: off
arena-round = Round { $round }
arena-seed = Seed { $seed }
arena-replay = Replay
arena-time = { $time } / { $duration }
arena-speed = { $speed }×

## Results

arena-completed = Completed
arena-brothers-win = The brothers win
arena-monsters-win = The monsters win
arena-unfinished = End of record
arena-no-winner = No winner
arena-summary-realtime = Fights: { $fights }   ·   Time: { $time }
arena-summary-turns = Duels: { $duels }   ·   Rounds: { $rounds }
arena-recorded = Recorded as { $path }

## Keys

arena-menu = Menu
arena-life = Back to Life
arena-demo = Demo
arena-leave-demo = Leave the demo
arena-load = Load a record
arena-save = Save the record
arena-enter = To the field
arena-next = Next game
arena-formation = Choose a formation
arena-choose-brothers = Choose for the brothers
arena-choose-monsters = Choose for the monsters
arena-skills = Skills on or off
arena-start = Start
arena-again = Watch again
arena-reset = Reset
arena-playback = Playback
arena-pause = Pause
arena-resume = Play
arena-back = Step back
arena-step = Step
arena-slower = Slower
arena-faster = Faster
arena-rewind = To the start
arena-skip = To the end
arena-sound = Sound
arena-mute = Mute
arena-louder = Louder
arena-quieter = Quieter
arena-music = Music
arena-music-on = Music on
arena-music-off = Music off
arena-muted = Sound off
arena-volume-at = Volume { $percent }%
arena-paused = Paused
arena-beside = { $first }   ·   { $second }
arena-score = Brothers { $brothers } : { $monsters } Monsters
arena-best = Best fighter: { $fighter }, who felled { $count }
arena-falls = { $victor } fells { $fallen }!
land-valley = Gourd Valley
land-desert = The Desert Pass
land-snows = The Snow Peaks
land-maples = Maple Hills
