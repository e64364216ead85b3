## Guns, puffers and rakes

identify-looking = Looking for a period …
identify-unnamed-glider-gun = Period { $period } glider gun
identify-unnamed-gun = Period { $period } gun
identify-unnamed-puffer = { $speed } puffer
identify-unnamed-rake = { $speed } rake
identify-facts-gun = Gun, period { $period }
identify-facts-puffer = Puffer, { $motion }
identify-facts-rake = Rake, { $motion }
identify-output-one-kind = { $count } × { $name } in each period
identify-output-kinds = { $count } objects in each period
identify-output = Every { $period } generations it adds
identify-starting = It is still starting up, and reaches this period within { $generations } generations.

## Oscillators

identify-details = Details of the marked object
identify-period = Period { $period }
identify-stator = Stator
identify-cells = { $cells ->
    [one] 1 cell
    *[other] { $cells } cells
    }
identify-range = { $least } to { $most }
identify-heat = Heat
identify-heat-help = How many cells change in a generation, on average
identify-volatility = Volatility
identify-volatility-help = The rotor’s share of all the cells that are ever alive
identify-strict = Strict volatility
identify-strict-help = The share of those cells that has the full period
identify-rotor = Rotor
identify-rotor-help = The cells that change. Those that are always alive are the stator.
identify-population-help = The live cells in the course of a period

## Exporting a census

census-export = Export the census
census-export-table = Export the census (CSV)
census-export-objects = Export one of each object (RLE)
census-nothing-to-export = There is nothing to export yet. Take a census first.

## The soup that a world began as

soup-seed = Seed { $seed }
soup-edited = { $soup }, edited since
soup-of-census = Soup: { $soup }
soup-of-find = From a soup: { $soup }
soup-edited-help = The world was edited since, so the soup alone may not give this object.
soup-copy-command = Copy the command for this soup
soup-command-copied = Copied: { $command }
soup-command-copied-unedited = Copied the command for the soup, without the edits since: { $command }
soup-none = This world did not begin as a soup that a command can make.
