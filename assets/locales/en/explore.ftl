## Actions

explore-help = Exploring
explore-census = Census: count the objects
explore-next = Next find
explore-next-kind = Next kind of object
explore-identify = What is this?
explore-markers = Markers on rare finds and bookmarks
explore-bookmarks = Add a bookmark

## The census

explore-census-tab = Census
explore-census-help = A census lists every still life, oscillator and spaceship, and takes you to the rarest.
explore-count-world = Count the world
explore-count-selection = Count the selection
explore-count-again = Count again
explore-counting = Counting
explore-totals = { $objects ->
    [0] No objects
    [one] One object
    *[other] { $objects } objects of { $kinds ->
        [one] one kind
        *[other] { $kinds } kinds
        }
    }
explore-of-world = In the whole world, at generation { $generation }
explore-of-selection = In { $size } cells, at generation { $generation }
explore-active-cells = Cells still active: { $cells }
explore-unidentified-cells = Cells not identified: { $cells }
explore-mostly-active = Most of this is still burning. Objects are what it leaves behind, which takes a soup some thousands of generations.
explore-rarest-first = Rarest
explore-commonest-first = Commonest
explore-search = Search
explore-no-match = No object matches.
explore-nothing-to-mark = There is nothing to mark yet. Take a census with { $key }.

## Objects

explore-still-life = Still life
explore-oscillator = Oscillator
explore-ship = Spaceship
explore-unnamed-still-life = { $cells }-cell still life
explore-unnamed-oscillator = Period { $period } oscillator
explore-unnamed-ship = { $speed } spaceship
explore-facts-still-life = Still life, { $cells } cells
explore-facts-oscillator = Oscillator, period { $period }
explore-facts-orthogonal = { $speed } orthogonal, period { $period }
explore-facts-diagonal = { $speed } diagonal, period { $period }
explore-facts-oblique = { $speed } oblique, period { $period }
explore-active = Still active
explore-active-help = It has not settled into objects.
explore-unidentified = Not identified
explore-unidentified-help = Too large, or it depends on an edge or a wall.
explore-range-fills-space = No object can be named under this rule, because empty space comes alive.
explore-point = Point at an object, and click for more.
explore-nothing-here = Nothing lives there.
explore-one-of = { $number } of { $count }
explore-gone = No longer here
explore-back = Back to generation { $generation }
explore-copy-cells = Copy the cells
explore-copy-apgcode = Copy the apgcode
explore-apgcode-copied = Copied the apgcode.
explore-follow = Follow this ship

## Bookmarks

explore-bookmarks-tab = Bookmarks
explore-bookmarks-help = A bookmark keeps the selection, the marked object, or else the view. It is saved with the world.
explore-bookmark-name = Name this view
explore-place-number = Place { $number }
explore-add-bookmark = Add
explore-rename-bookmark = Rename
explore-remove-bookmark = Remove
explore-too-many-bookmarks = A world can have { $limit } bookmarks. Remove one first.
census-generations-b0 = Objects cannot be counted or named under a Generations rule with B0, where empty space itself is born and dies.
census-space-changes = Objects cannot be counted or named under { $rule }, where empty space itself changes its state.
