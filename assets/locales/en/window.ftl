## The window

screen-life = Life
screen-battle = Battles
window-help = Keys and mouse
window-fullscreen = Full screen
window-screenshot = Screenshot
window-escape = Cancel, or leave full screen
window-quit = Quit
window-close = Close
window-cancel = Cancel
window-dismiss = Dismiss
window-preferences = Preferences
window-theme = Theme
window-language = Language
help-everywhere = Everywhere
theme-midnight = Midnight
theme-ember = Ember
theme-paper = Paper (light)
theme-beacon = Beacon (colour-blind safe)
theme-mono = Mono (high contrast)
language-en = English
language-de = Deutsch
language-zh = 简体中文
language-zh-in-latin = Chinese

## Notices and errors

window-written = Written to { $path }
window-not-written = { $path } could not be written: { $cause }
window-no-chinese-font = No Chinese font is installed, so the window is in English. Install one (on Debian, fonts-noto-cjk) and start again.
window-not-built = This build of Lifefield has no window. Use a headless command such as “lifefield run”, or build it with the feature “window”.
window-no-display = There is no display to open a window on. Start from a desktop session, or work without a window: lifefield run, or lifefield battle --headless.
window-not-opened = The window could not be opened: { $cause }
window-display-failed = The connection to the display failed: { $cause }
window-display-gone = The connection to the display was lost.
window-device-replaced = { $fault } Lifefield carries on with a new device on { $adapter }.
window-no-other-device = { $fault } No other device could be opened. { $cause }
window-not-closed = The window stays open so that you can export the world ({ $key }); close it again to quit without saving. { $cause }

## Keys

key-plain = { $key }
key-with-ctrl = Ctrl+{ $key }
key-with-cmd = Cmd+{ $key }
key-with-shift = Shift+{ $key }
key-with-alt = Alt+{ $key }
key-with-option = Option+{ $key }
key-enter = Enter
key-space = Space
key-escape = Esc
key-delete = Del
key-backspace = Backspace
key-page-up = PgUp
key-page-down = PgDn
key-home = Home
key-end = End
key-left = Left
key-right = Right
key-up = Up
key-down = Down
window-scrolling = Scrolling
scrolling-by-device = By device
scrolling-zooms = Zooms
scrolling-pans = Pans
