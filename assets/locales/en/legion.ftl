legion-diverged = At tick { $tick } the battle no longer matches its record, so the replay stops and shows no outcome.

legion-units = { $units } soldiers
legion-summary = Survivors: { $survivors }   ·   Fallen: { $fallen }   ·   Time: { $time }

## Keys

legion-fewer = Fewer soldiers
legion-more = More soldiers
legion-zoom-out = Zoom out
legion-zoom-in = Zoom in
legion-armies = Overview
legion-follow = Follow
legion-pan-up = Look further up
legion-pan-left = Look further left
legion-pan-down = Look further down
legion-pan-right = Look further right
legion-move-camera = Move and zoom
legion-drag = Drag
legion-wheel = Wheel
legion-chart = Soldiers standing, over time
legion-seeking = On the way to { $time } … { $percent }%
legion-routs = { $leader }’s regiment runs!
legion-rallies = { $leader } rallies the ranks
legion-reserves = The { $side } send in their reserves
legion-leader-falls = { $leader } has fallen!
legion-army-breaks = The { $side } break and flee!
legion-bat-king = Bat King
legion-toad-chief = Toad Chief
legion-boar-chief = Boar Chief
legion-spider-chief = Spider Chief
