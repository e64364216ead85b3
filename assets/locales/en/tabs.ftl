# The tabs of the Life screen.
tabs-help = Tabs
tabs-new = New tab
tabs-duplicate = Duplicate the tab
tabs-close = Close the tab
tabs-reopen = Reopen the closed tab
tabs-next = Next tab
tabs-previous = Previous tab
tabs-move-left = Move the tab left
tabs-move-right = Move the tab right
tabs-show-1 = Tab 1
tabs-show-2 = Tab 2
tabs-show-3 = Tab 3
tabs-show-4 = Tab 4
tabs-show-5 = Tab 5
tabs-show-6 = Tab 6
tabs-show-7 = Tab 7
tabs-show-8 = Tab 8
tabs-show-last = Last tab
tabs-untitled = Untitled
tabs-unsaved-title = { "*" }{ $name }
tabs-notice = { $tab }: { $notice }
tabs-waiting = { $count ->
    [one] One tab with unsaved changes
   *[other] { $count } tabs from last time
}
tabs-none-closed = There is no closed tab to reopen.
tabs-too-many = A window holds at most { $count } tabs. Close one first.
tabs-paste-too-large = The paste needs { $size } cells, which this world does not have, so it has been dropped.
tabs-not-loaded = “{ $tab }” was not loaded. Choose its tab to try again.
tabs-autosave-gone = A tab cannot come back, because its world has no autosave.
tabs-not-remembered = The list of tabs could not be stored: { $cause }
tabs-session-damaged = { $file }: This list of tabs is damaged. Their autosaves are in My saves.

# A tab's file.
file-save-as = Save as a file
file-save-as-button = Save as…
file-save-in-store = Save in My saves
file-recent = Recent files
file-none-recent = No file has been opened yet.
file-none = This world has no file yet.
file-unsaved = Unsaved changes
file-close-question = Your changes are not in “{ $file }” yet.
file-close-help = Either way they stay in an autosave, and you can reopen the tab.
file-save-and-close = Save and close
file-close-unsaved = Close without saving
file-question = Save “{ $file }”?
file-save-anyway = Save anyway
file-go-back = Save generation { $generation }
file-other-generation = The file holds generation { $held }. Saving now would replace that with generation { $now }.
file-changed-on-disk = The file has changed on disk since it was read. Those changes would be lost.
file-changed-meanwhile = { $file } has changed on disk. This tab shows the world as you left it.
file-was-converted = The pattern was opened with another rule, world or place than the file gives.
file-other-text = The file has further text or patterns, which would be lost.
file-other-rule = The file carries the rule { $rule }, which would be lost.
file-other-format = Lifefield cannot write the file as it is now. It would be replaced in the format that its extension names.
file-cannot-be-written = Lifefield can read the format of this file, but cannot write it.
file-in-archive = The pattern is in a ZIP archive, which Lifefield never changes.
file-loses-comments = This format cannot hold the name, the author, comments or labels.
file-loses-generation = This format cannot hold the generation.
file-loses-position = This format cannot hold the position of the pattern.
file-loses-bookmarks = This format cannot hold bookmarks. A .lifefield file can.
