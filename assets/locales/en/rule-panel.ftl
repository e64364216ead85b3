rule-panel-files = All rules
rule-panel-about = About
rule-panel-search = Search by name
rule-panel-no-match = No rule has such a name.
rule-panel-hint = To add a rule, open, drop or paste it, or put its file into { $folder }
rule-panel-group = { $place } · { $count }
rule-panel-carried = This world’s own
rule-panel-beside = Beside the pattern
rule-panel-given = Other folders
rule-panel-mine = My rules
rule-panel-golly = Golly
rule-panel-built-in = Built in
rule-panel-facts = { $states } · { $neighbours }
rule-panel-neighbours = { $count } neighbours
rule-panel-hexagons = hexagons
rule-panel-broken = This file cannot be used. Click it to see why.
rule-panel-fills-space = Empty space comes alive, so the world needs a size.
rule-panel-source = Source
rule-panel-description = Description
rule-panel-watched = Edit this file in any editor, and the world takes each change that you save.
rule-panel-differs = There is another version of this rule. The world keeps its own until you ask.
rule-panel-use-other = Use that version
rule-panel-install = Add to my rules
rule-panel-install-help = Copies the rule into your own folder, where you can edit it and every pattern finds it
rule-panel-copy = Copy the text
rule-panel-copied = Copied the rule’s text.
rule-panel-installed = { $count ->
    [one] Added { $rules } to your rules.
   *[other] Added { $count } rules to yours: { $rules }
}
rule-panel-not-installed = { $rule } was not added to your rules. { $cause }
rule-panel-switched = The rule is now { $rule }.
rule-panel-both = { $first } { $second }
rule-panel-reloaded = Reloaded { $rule }. Undo brings the last version back.
rule-panel-edit-refused = The rule stays as it was. { $cause }
rule-panel-no-births = { $rule } is a rule file, and has no births and survivals to change. Edit its file instead.
rule-panel-conflict-title = Replace the rule?
rule-panel-conflict = { $count ->
    [one] You already have a different rule called { $rules }.
   *[other] You already have different rules called { $rules }.
}
rule-panel-conflict-help = If you replace it, every pattern that names the rule runs under the new version. Your saves keep their own.
rule-panel-this-world = Use for this world only
library-archive = A ZIP archive of { $count } patterns
