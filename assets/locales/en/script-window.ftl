# Scripts in the window
scripts-section = Scripts
scripts-menu = Scripts
scripts-run-file = Run a script file
scripts-run-last = Run the last script again
scripts-show-output = Show the script’s output
scripts-show-folder = Show the scripts folder
scripts-folder-not-shown = No file manager could be opened. Your scripts belong in { $folder }
scripts-search = Find a script
scripts-recent = Recent
scripts-own = Your scripts
scripts-examples = Example scripts
scripts-of-golly = Golly’s scripts
scripts-elsewhere = Other scripts
scripts-none-own = Python files in your scripts folder are listed here.
scripts-none-yet = No script has been run yet. { $key } lists them.
scripts-no-output = No script has printed anything.

# The bar
scripts-running = Running…
scripts-finished = Finished
scripts-stopped = Stopped
scripts-failed = Failed
scripts-stop = Stop
scripts-again = Run again
scripts-output = Output
scripts-details = Details
scripts-busy = A script is running. Esc stops it.

# Questions, output and errors
scripts-ok = OK
scripts-answer = Your answer
scripts-close = Close
scripts-copy = Copy
scripts-output-title = Output of { $script }
scripts-failed-title = { $script } has failed
scripts-exited = The script ended with the status { $status }.
scripts-undo-hint = If the script has changed a world, { $key } takes all of that back.
scripts-tab-gone = This layer’s tab could not be loaded.
scripts-thread-gone = Lifefield failed while it ran the script. This is a fault in Lifefield.

# A script that is opened like a pattern
scripts-in-library = Python script
scripts-offer-title = Run this script?
scripts-offer = { $script } is a Python script, not a pattern. It has not been run.
scripts-offer-help = A script is a program, and can read and change your files. Run it only if you trust it.
scripts-do-not-run = Do not run
scripts-run = Run
