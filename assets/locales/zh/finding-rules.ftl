rule-file-in-rule = { $rule } 的规则文件：{ $cause }
rule-file-not-found = 图案、内置规则和以下文件夹中都没有 { $file }：{ $folders }。{ $cause }
rule-file-no-golly = { $cause }未找到附带许多规则的 Golly。如已安装，请将 LIFEFIELD_GOLLY_DIR 设为它所在的文件夹。
pattern-too-many-rules = 其中的规则文件超过了 { $count } 个或 { $limit } 的上限。
pattern-zip-rule-twice = 压缩包中有多个不同的规则都叫 { $rule }。以图案旁边的那个为准，否则以第一个为准。
pattern-zip-only-rules = 此 ZIP 压缩包含有规则文件，但没有图案。请在窗口中打开它以安装这些规则。
export-loses-rule-file = 此文件只写明规则 { $rule } 的名称，并不包含它，而在本机按该名称找不到这条规则。请把规则文件放在它旁边，或改写为 .lifefield 或附带规则的 .rle。
export-rule-name = 在图案文件中，名称“{ $rule }”不会被读作这个规则文件。请在 @RULE 之后给规则另起一个名称，或改写为 .lifefield。
