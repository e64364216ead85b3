## Files in general

error-in-file = { $file }: { $cause }
error-at-line = { $file }, line { $line }: { $cause }
io-not-found = There is no such file or folder.
io-denied = Permission is denied, or the folder is read-only.
io-full = There is no room left on the disk.
io-folder = This is a folder, not a file.
io-not-folder = A part of this path is a file, not a folder.
io-cut-short = The file ends too early. It may have been cut off.
io-other = { $cause }

## Patterns that cannot be read

pattern-empty = There is no pattern in it.
pattern-unknown = “{ $text }” is not the start of a pattern. Lifefield reads RLE, plaintext and drawings, Life 1.05 and 1.06, macrocell, MCell, grids of 0 and 1, apgcodes and pictures.
pattern-gzip-damaged = The gzip data is damaged.
pattern-image-chunks-too-large = What the image holds besides its pixels takes too much memory.
pattern-image-damaged = The picture is damaged: { $cause }
pattern-header = “{ $text }” is not an RLE header, which reads like “x = 3, y = 3, rule = B3/S23”.
pattern-character = “{ $character }” has no meaning in the { $format } format.
pattern-states-without-rule = A cell has the state { $state }, but the pattern names no rule. Add its rule to the header, as in “rule = LifeSuper”, or give --rule.
pattern-coordinates = “{ $text }” is not a pair of whole numbers, such as “-3 12”.
pattern-spaces = It is unclear whether the spaces here are dead cells. Write dead cells as dots.
pattern-grid-ragged = This row has { $found } cells, but the first has { $expected }.
pattern-swing-length = A grid without line breaks must have 10,000 digits, for 100 x 100 cells. This has { $found }.
pattern-apgcode-population = The apgcode names a still life of { $stated } cells, but has { $found }. It may have been cut off.
pattern-apgcode-several = There are several apgcodes. Open them one at a time.
pattern-apgcode-states = This apgcode has states that the rule lacks. Put its Generations rule or the name of its rule file after a slash, as in xq1_03_3/g3b2s.
pattern-apgcode-too-long = The apgcode is past the limit of { $limit } characters.
pattern-node = “{ $text }” is neither a macrocell leaf of 8 x 8 cells nor a node of five numbers.
pattern-node-reference = This refers to node { $node }, which is not an earlier node of level { $level }.
pattern-three-dimensions = This is a three-dimensional pattern. Lifefield runs only worlds of two dimensions.
pattern-rule-file = This is a rule file, not a pattern. Give it to --rule, or open it in the window to install it.
pattern-mcell-game = This MCell file is of the game “{ $game }”. Lifefield runs only Life and Generations.
pattern-not-text = This is neither text nor a PNG, GIF, BMP or JPEG picture.
pattern-zip-damaged = The ZIP archive cannot be read: { $cause }
pattern-zip-several = This ZIP archive holds { $count } patterns, such as “{ $first }”. Open one as if the archive were a folder, by adding “/{ $first }” to its path.
pattern-zip-none = This ZIP archive holds no pattern file. If it is a spreadsheet, save it as CSV.
pattern-grid-value = “{ $text }” is not a cell. A grid has only 0, 1 and blanks, with no headings or row numbers.
pattern-encoding = A character here is not valid UTF-8. Save the file as UTF-8.
pattern-two-marks = It is unclear whether “{ $first }” or “{ $second }” is alive here. Write dead cells as dots, and live ones as O.
pattern-zero-count = A count in RLE cannot start with 0. If a live cell is meant, write the letter o.
pattern-count-at-end = The count { $count } stands before the closing “!”, with no cell to repeat. A live cell is the letter o.
pattern-no-row-ends = This RLE seems to have several rows, but has no “$” to end them. A shell or a chat may have removed those.
pattern-cut-off = The pattern has fewer rows than its header says, and no closing “!”, so it seems to be cut off. If it is whole, add the “!”.
pattern-generation = “{ $text }” is not a generation, which is a whole number from 0 with up to 20,000 digits.
pattern-xlife-parts = This Xlife file is put together from parts (#B and #I), which Lifefield does not read. Save it from Xlife as a single pattern.
pattern-mcell-diversities = The file asks MCell to add or remove cells as it runs (#DIV), which Lifefield does not do. To open the cells alone, remove those lines or give --rule.

## Limits

pattern-too-long = Unpacked, it is past the limit of { $limit } for a pattern file.
pattern-too-wide = The pattern reaches past the limit of { $limit } cells a side.
pattern-too-far = A position is past the limit of { $limit } cells from the origin.
pattern-too-wide-to-spell = It is past the limit of { $limit } cells a side for files with a character or a pixel for each cell.
pattern-too-many-cells = Its cells would take more memory than the limit of { $limit } for a pattern.
pattern-too-many-nodes = It has more than the limit of { $limit } macrocell nodes.
pattern-too-deep = A macrocell node of level { $level } is past the limit of { $limit } levels.
export-too-long = Unpacked, this file would be past the limit of { $limit } for a pattern file, so it could not be read again and was not written. Use .lifefield instead, or .mc for a pattern that repeats itself.
export-too-many-cells = The cells would take more memory than the limit of { $limit } for a pattern, so the file could not be read again and was not written. Use .lifefield instead.
export-tree-too-large = Cell by cell, this pattern is past the limit of { $limit } for this format, so the file was not written. Use .mc or .lifefield instead.
export-too-many-nodes = As a macrocell, this would be past the limit of { $limit } nodes, so it could not be read again and was not written. Use .lifefield instead.
export-swing-row = A single row of 10,000 digits would be read again as 100 x 100 cells, so the file was not written. Use .lifefield instead.
export-too-wide = This format has a character or a pixel for each cell, and a limit of { $limit } cells a side, so the file was not written. Use .rle, .mc or .lifefield instead.
pattern-outside = At { $x },{ $y } the pattern would lie outside the world.
pattern-does-not-fit = The pattern needs a world of at least { $needed }, and this one is { $size }. Choose a larger size.

## Notices

pattern-converted = The pattern’s states were converted from { $from } to { $to }, which does not have all of them.
pattern-image = The dark pixels of the image became live cells.
pattern-centred = The position in the file is too far out for this world, so the pattern was centred.
pattern-zip-only-script = This ZIP archive holds no pattern, only the script “{ $script }”, which was not run. To run a Python script, unpack it, and choose “Run a script file” in the window.
pattern-python-script = This is a Python script, not a pattern, and it was not run. Once it is a plain .py file, “Run a script file” in the window runs it, and so does “lifefield script FILE.py”.
pattern-other-script = This is a { $language } script, which Lifefield does not run. It runs Python scripts.
pattern-zip-script = The archive also has the script “{ $script }”, which was not run.
pattern-several = The text holds more than one pattern, and only the first was read. Copy another by itself to open it.
pattern-first-frame = The picture is animated, and only its first frame was read.
pattern-passed-over = The text has cells before the pattern’s header, which were left out. Copy them by themselves to open them.
pattern-interrupted = Line { $line } interrupts the rows. Those after it were read as part of the same pattern.
pattern-rule-from-text = The pattern states no rule, so it runs under { $rule }, which the text names.
pattern-rule-from-states = The pattern has more than two states but names no rule, so it was read as LifeHistory. If that is wrong, add its rule to the header or give --rule.
pattern-rule-mentioned = The text mentions “{ $named }”, but does not state it as the pattern’s rule. The pattern runs under { $rule }.
pattern-pairs-or-grid = The pairs of 0 and 1 were read as the coordinates of cells, not as a grid of two columns.
pattern-grid-empty = This is a grid with nothing but 0, so the world is empty. In a drawing, a live cell is the letter O.

## What a format cannot hold

export-two-states = This format holds two states, and the rule has { $states }. Write .rle, .mc or .lifefield, which keep them all.
export-two-states-of-family = This format holds two states, and { $rule } has more. Write .rle, .mc or .lifefield, which keep them all. To write only the live cells, change the rule to { $plain } first.
export-loses-literal-b0 = This world is from an earlier release, and under { $rule } its empty space really comes alive. A pattern file cannot hold that meaning: it will run as in Golly, with other cells. Write .lifefield to keep the world as it is.
export-loses-rule = This format has no place for the rule { $rule }, so the file will open under B3/S23. Write .rle, .mc, .cells or .lifefield to keep the rule.
export-loses-edges = This format has no place for the world’s size and edges, so the file will open on the endless plane. Write .rle, .mc, .cells or .lifefield to keep the world.
export-gains-edges = This format has no place for the kind of world, so the file will open with dead edges around the grid. Write .rle, .mc, .cells or .lifefield to keep the world.
