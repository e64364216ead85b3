rule-file-in-rule = The rule file of { $rule }: { $cause }
rule-file-not-found = There is no { $file } in the pattern, among the built-in rules, or in these folders: { $folders }. { $cause }
rule-file-no-golly = { $cause } Golly, which comes with many rules, was not found. If it is installed, set LIFEFIELD_GOLLY_DIR to its folder.
pattern-too-many-rules = The rule files in it are past the limit of { $count } files or { $limit }.
pattern-zip-rule-twice = The archive has different rules called { $rule }. The one beside the pattern counts, or else the first.
pattern-zip-only-rules = This ZIP archive holds rule files, but no pattern. Open it in the window to install them.
export-loses-rule-file = The file names the rule { $rule } without holding it, and that name does not find this rule here. Put the rule file beside it, or write .lifefield, or .rle with the rule carried.
export-rule-name = In a pattern file, the name “{ $rule }” would be read as something other than this rule file. Give the rule another name after its @RULE, or write .lifefield.
