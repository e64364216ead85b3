## 存储

format-newer = 它来自更新版本的 Lifefield（格式 { $version }），未作任何改动。请升级 Lifefield 后再使用。
snapshot-damaged = 这个已保存的世界已损坏。
snapshot-unknown-part = 这个已保存的世界含有只有更新版本的 Lifefield 才能读取的部分。请升级 Lifefield 后再打开。
snapshot-tree-too-large = 这个世界的树超过了存档 { $limit } 的上限。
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
save-without-start = “{ $name }”不含它的起始图案。它来自较早的版本，或者那个图案太大。
save-start-too-large = 起始图案及其编辑太大，无法一并保存，因此载入后不能回到起点。
save-past-damaged = 世界已载入，但不能回退：存档中保存的历史无法读取。
save-name-empty = 存档需要一个名称。
save-name-taken = 已有名为“{ $name }”的存档。
export-extension = { $file }：格式由扩展名决定。请使用 .rle、.rle.gz、.mc、.mc.gz、.cells、.lif、.txt、.png 或 .lifefield；lifefield run 还可写出 .gif、.mp4、.webm 和 .csv。
settings-unusable = 正在使用默认设置。{ $file }：{ $cause }
settings-damaged = 文件已损坏，将保留为 { $name }。

## 存档浏览器

saves-save-title = 保存世界
saves-load-title = 载入世界
saves-name = 存档名称
saves-save = 保存
saves-load = 载入
saves-import = 打开文件…
saves-import-title = 打开图案或世界
saves-export = 导出为文件…
saves-export-title = 导出世界
saves-none = 还没有任何存档。
saves-reading = 正在读取存档…
saves-unreadable = 无法读取
saves-autosave = 自动存档
saves-date-and-size = { $date } · { $size }
saves-world = { $size } · 第 { $generation } 代
saves-cells = 细胞数 { $population }，规则 { $rule }
saves-in-database = { $size }，存于数据库
saves-in-file = { $size }，存于文件
saves-exists = 已有名为“{ $name }”的存档，其现有内容将会丢失。
saves-rename = 重命名存档
saves-rename-confirm = 重命名
saves-new-name = 新名称
saves-delete-button = 删除存档
saves-delete-title = 删除存档？
saves-delete-warning = “{ $name }”将被永久删除。
saves-delete = 删除
question-replace = 要替换吗？
question-replace-yes = 替换

## 选择文件

picker-waiting = 请在系统的文件对话框中选择文件。
picker-use-built-in = 没有对话框？在这里浏览
picker-usual-files = 支持的文件
picker-all-files = 所有文件
picker-name = 文件名或路径
picker-up = 上一级文件夹
picker-home = 主文件夹
picker-open = 打开
picker-save = 保存
picker-extension = .{ $extension }
picker-exists = 已有名为“{ $name }”的文件，其现有内容将会丢失。
picker-continue = 继续
export-rle = RLE (.rle)
export-rle-help = 几乎所有生命游戏程序都能读取
export-rle-gz = 压缩的 RLE (.rle.gz)
export-gz-help = 内容相同，文件更小，Golly 也能打开
export-mc = Macrocell (.mc)
export-mc-help = 适合大量重复的巨型图案
export-mc-gz = 压缩的 Macrocell (.mc.gz)
export-cells = 纯文本 (.cells)
export-cells-help = 用点和 O 表示小图案，便于阅读和发帖
export-lif = Life 1.06 (.lif)
export-lif-help = 每个活细胞的坐标，不含规则和世界
export-txt = 网格 (.txt)
export-txt-help = 用 0 和 1 表示整个世界，不含规则和边界
export-png = 图片 (.png)
export-png-help = 每个细胞一个像素
export-snapshot = Lifefield (.lifefield)
export-snapshot-help = 任何世界，连同代数和书签
