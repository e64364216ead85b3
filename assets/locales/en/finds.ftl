## The search panel

finds-search = Soup search
finds-toggle = Start or pause the soup search
finds-export = Export the search as a haul
finds-next-soup = Next soup with this find
finds-previous-soup = Previous soup with this find
finds-watch-again = Watch this find's soup again
finds-copy-id = Copy the id of this find's soup
finds-running = A soup search is running
finds-start = Start the search
finds-continue = Continue
finds-pause = Pause
finds-help = A search runs small random soups until they settle, and counts what they leave. Click a find to watch it being born. Your finds are kept from one day to the next.
finds-symmetry = The symmetry of the soups. Each has finds of its own.
finds-symmetry-name = { $name }
finds-symmetry-none = No symmetry: a square or a strip
finds-symmetry-turns = Half and quarter turns
finds-symmetry-mirror = One mirror
finds-symmetry-mirrors = Two mirrors
finds-symmetry-all = Four mirrors
finds-totals = { $soups ->
    [0] No soups yet
    [one] One soup
    *[other] { $kinds ->
        [one] One kind
        *[other] { $kinds } kinds
        } in { $soups } soups
    }
finds-rate = { $rate } soups a second  ·  { $rule }
finds-searching = Searching  ·  { $rule }
finds-unlisted = Show { $count } new
finds-use-world-rule = Change to { $rule }
finds-field = Name or apgcode
finds-all = All
finds-ships = Ships
finds-oscillators = Oscillators
finds-still-lifes = Still lifes
finds-other = Other
finds-common = Common  ·  first seen { $date }
finds-rare = One in { $soups } soups  ·  first seen { $date }
finds-soup-number = Soup { $number } of { $count }

## Notices

finds-first-sighting = First sighting: { $name }{ $others ->
    [0] {""}
    [one] , and one other kind
    *[other] , and { $others } other kinds
    }
finds-born = Born in generation { $generation }
finds-decided = Paused at generation { $generation }, about where the soup settled or was given up
finds-id-copied = Copied: { $id }
finds-none-chosen = Choose a find in the soup search ({ $key }) first.
finds-nothing-to-export = No soups have been searched yet, so there is no haul to write.
finds-not-kept = New finds and tried rules last only until this window closes. { $cause }

## Kinds that are no objects

finds-growth = Gun or puffer
finds-growth-facts = Grows for ever, period { $period }
finds-long-lived = Long-lived soup
finds-long-lived-facts = Over { $generations } generations
finds-dies-late = Soup that dies late
finds-dies-late-facts = After { $generations } generations
finds-large-ash = Soup that leaves much
finds-large-ash-facts = Over { $cells } cells
finds-kept-growing = Soup that kept growing
finds-grew-like-replicator = In bursts, like a replicator
finds-grew-steadily = At a steady pace
finds-grew-fast = Faster and faster
finds-undecided = Undecided soup
finds-undecided-facts = It did not settle in time

## The rule panel

glance-searching = Looking for ships and oscillators…
glance-nothing-moves = No ships or oscillators in { $soups } soups.
glance-dies-out = Soups die out under this rule.
glance-explodes = Soups explode under this rule.
glance-undecided = Soups take very long to settle under this rule.
glance-unsupported = Ships and oscillators cannot be searched for under this kind of rule.
glance-click = Click to watch it being born.
kept-rules = Starred and tried rules
kept-star = Star this rule, or take its star away
kept-starred = ★ Starred
kept-tried = Tried { $date }
kept-help = The rules that you try are listed here. Those with a star come first, and stay for good.
kept-too-long = A rule of more than { $most } letters cannot be starred. Save a pattern to keep it.
