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
