## 存储

format-newer = 它来自更新版本的 Lifefield（格式 { $version }），未作任何改动。请升级 Lifefield 后再使用。
snapshot-damaged = 这个已保存的世界已损坏。
database-locked = 数据库被另一个程序锁定。
database-damaged = 数据库已损坏，未作任何改动。
database-foreign = 这是其他程序的数据库，未作任何改动。
store-sqlite = SQLite，位于 { $file }
store-files = 文件，位于 { $folder }
store-fallback = { $store }（{ $cause }）
save-fell-back = 由于数据库无法使用，“{ $name }”已保存为文件。{ $cause }
save-failed = 无法保存“{ $name }”。{ $cause }
save-missing = 没有名为“{ $name }”的存档。
save-changed = 存档在读取过程中被替换了，请重试。
save-name-empty = 存档需要一个名称。
save-name-taken = 已有名为“{ $name }”的存档。
export-extension = { $file }：格式由扩展名决定。请使用 .rle、.rle.gz、.cells、.txt、.png 或 .lifefield。
settings-unusable = 正在使用默认设置。{ $file }：{ $cause }
settings-damaged = 文件已损坏。
