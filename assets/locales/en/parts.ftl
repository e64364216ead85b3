shelf-reflectors = Reflectors
shelf-conduits = Conduits
shelf-eaters = Eaters
library-with-input = Parts come with their input
library-credit-undated = { $discoverer }
library-credit-decade = { $discoverer }, { $decade }s
behaviour-turns = Turns by { $angle }°, every { $repeat } generations
behaviour-turns-some = Turns 1 in { $inputs } by { $angle }°, every { $repeat } generations
behaviour-with-period = { $behaviour } · period { $period }
behaviour-conduit = Takes { $delay } generations, ready again after { $repeat }{ $gliders ->
    [0] { "" }
    [one] , sheds a glider
    *[other] , sheds { $gliders } gliders
    }
behaviour-converter = { $gliders ->
    [one] One glider from a Herschel
    *[other] { $gliders } gliders from a Herschel
    }
behaviour-eater = { $inputs ->
    [one] Eats and recovers
    *[other] Recovers after { $inputs } gliders
    }
behaviour-barrels = Period { $period }, { $gliders } gliders each time

## What several parts have in common

part-bumper = Keeps the glider’s colour, as a Snark does, with other timing. The glider must come in step.
part-bouncer = Changes the glider’s colour, so it reaches the lanes that a Snark cannot. The glider must come in step.
part-herschel-right = A Herschel track that turns right.
part-herschel-left = A Herschel track that turns left.
part-herschel-ahead = A Herschel track that leads straight on.
part-herschel-flipped = A Herschel track that leads straight on, and mirrors the Herschel.

## The parts

entry-snark = Snark
entry-snark-about = The usual way round a corner: small and still, so the glider need not come in step.
entry-boojum = Boojum reflector
entry-boojum-about = Sends a glider back on a lane beside the one that it came by.
entry-rectifier = Rectifier
entry-rectifier-about = Does what the boojum does, in about half the time. Other gliders can share its output lane.
entry-buckaroo = Buckaroo
entry-buckaroo-about = A queen bee kicks the glider aside. It keeps time with Gosper’s gun.
entry-p4-bumper = p4 bumper
entry-p4-bumper-about = { part-bumper }
entry-p5-bumper = p5 bumper
entry-p5-bumper-about = { part-bumper }
entry-p6-bumper = p6 bumper
entry-p6-bumper-about = { part-bumper }
entry-p7-bumper = p7 bumper
entry-p7-bumper-about = { part-bumper }
entry-p8-bumper = p8 bumper
entry-p8-bumper-about = { part-bumper }
entry-p5-bouncer = p5 bouncer
entry-p5-bouncer-about = { part-bouncer }
entry-p6-bouncer = p6 bouncer
entry-p6-bouncer-about = { part-bouncer }
entry-p8-bouncer = p8 bouncer
entry-p8-bouncer-about = { part-bouncer }
entry-p15-bouncer = p15 bouncer
entry-p15-bouncer-about = { part-bouncer }
entry-cc-semi-snark = CC semi-Snark
entry-cc-semi-snark-about = Doubles a stream’s period, and changes the glider’s colour.
entry-cp-semi-snark = CP semi-Snark
entry-cp-semi-snark-about = Doubles a stream’s period, and keeps the glider’s colour.
entry-tremi-snark = Tremi-Snark
entry-tremi-snark-about = Counts to three, and so triples a stream’s period.
entry-quadri-snark = Quadri-Snark
entry-quadri-snark-about = Counts to four, and so does the work of two semi-Snarks.
entry-syringe = Syringe
entry-syringe-about = Makes a Herschel of a glider. Most Herschel tracks begin here.
entry-r64 = R64
entry-r64-about = { part-herschel-right }
entry-fx77 = Fx77
entry-fx77-about = { part-herschel-flipped }
entry-l112 = L112
entry-l112-about = { part-herschel-left }
entry-f116 = F116
entry-f116-about = { part-herschel-ahead }
entry-f117 = F117
entry-f117-about = { part-herschel-ahead }
entry-fx119 = Fx119
entry-fx119-about = { part-herschel-flipped }
entry-fx153 = Fx153
entry-fx153-about = { part-herschel-flipped }
entry-l156 = L156
entry-l156-about = { part-herschel-left }
entry-fx158 = Fx158
entry-fx158-about = { part-herschel-flipped }
entry-r190 = R190
entry-r190-about = { part-herschel-right }
entry-sw-2 = SW-2
entry-sw-2-about = Herschel to glider: ends a track, and lets only the Herschel’s own glider go.
entry-nw31 = NW31
entry-nw31-about = Herschel to glider: one of them leaves along the very edge, so it can join another stream.
entry-eater-1 = Eater 1
entry-eater-1-about = The fishhook, with a glider that shows its lane.
entry-eater-2 = Eater 2
entry-eater-2-about = Takes gliders on four lanes side by side, so the aim need not be exact.
entry-eater-3 = Eater 3
entry-eater-3-about = Its loaf turns over as it bites, and the rest turns it back.
entry-eater-4 = Eater 4
entry-eater-4-about = Not for gliders: it bites into other reactions, such as this one.
entry-eater-5 = Eater 5
entry-eater-5-about = A tub with a tail and a block. It eats from two directions, at the edge of a lane.
entry-sidesnagger = Sidesnagger
entry-sidesnagger-about = Catches a passing glider from the side, using only the commonest still lifes.
entry-7x9-eater = 7x9 eater
entry-7x9-eater-about = A relative of eater 5 for tight corners.
entry-boat-bit = Boat-bit
entry-boat-bit-about = One glider leaves a boat at the snake, and the next takes it away: a bit of memory.
entry-p22-gun = p22 glider gun
entry-p22-gun-about = Two copies of one oscillator strike a glider between them.
entry-p24-gun = p24 glider gun
entry-p24-gun-about = Oscillators of period 4 keep two traffic lights from ever settling.
entry-p36-gun = p36 glider gun
entry-p36-gun-about = Its stream suits the bumpers of periods 4 and 6.
entry-p44-gun = p44 glider gun
entry-p44-gun-about = Its stream is just slow enough for a Snark.
entry-p45-gun = p45 glider gun
entry-p45-gun-about = A small gun with an odd period, which is rare.
entry-new-gun = New gun
entry-new-gun-about = Two twin bees shuttles at right angles. It was new in 1971.
entry-p60-gun = p60 glider gun
entry-p60-gun-about = Two of Gosper’s guns, whose streams thin each other out.
entry-p90-gun = p90 glider gun
entry-p90-gun-about = Two of Gosper’s guns make one glider in three rounds.
entry-p92-gun = p92 glider gun
entry-p92-gun-about = Two different oscillators of period 46 fire on every second round.
entry-ak94-gun = AK94 gun
entry-ak94-gun-about = Still lifes keep the AK47 reaction firing.
entry-b-52-bomber = B-52 bomber
entry-b-52-bomber-about = A B-heptomino goes to and fro, and drops a glider every 52 generations.
entry-p184-gun = p184 glider gun
entry-p184-gun-about = Few cells, and two barrels that point the same way.
