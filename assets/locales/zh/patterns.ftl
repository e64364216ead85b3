## 文件

error-in-file = { $file }：{ $cause }
error-at-line = { $file } 第 { $line } 行：{ $cause }
io-not-found = 找不到该文件或文件夹。
io-denied = 没有权限，或文件夹为只读。
io-full = 磁盘空间已满。
io-folder = 这是文件夹，不是文件。
io-not-folder = 路径中有一部分是文件，不是文件夹。
io-cut-short = 文件提前结束，可能已被截断。
io-other = { $cause }

## 无法读取的图案

pattern-empty = 其中没有图案。
pattern-unknown = “{ $text }”不是图案的开头。Lifefield 可读取 RLE、纯文本与字符画、Life 1.05 和 1.06、macrocell、MCell、0/1 网格、apgcode 和图片。
pattern-gzip-damaged = gzip 数据已损坏。
pattern-image-chunks-too-large = 图像中像素以外的数据占用的内存过多。
pattern-image-damaged = 图片已损坏：{ $cause }
pattern-header = “{ $text }”不是 RLE 文件头。文件头形如“x = 3, y = 3, rule = B3/S23”。
pattern-character = “{ $character }”在 { $format } 格式中没有意义。
pattern-states-without-rule = 有细胞处于状态 { $state }，但图案没有指明规则。请在文件头中写明规则，例如“rule = LifeSuper”，或使用 --rule。
pattern-coordinates = “{ $text }”不是一对整数（如“-3 12”）。
pattern-spaces = 无法确定此处的空格是否表示死细胞。请用句点表示死细胞。
pattern-grid-ragged = 此行有 { $found } 个细胞，而第一行有 { $expected } 个。
pattern-swing-length = 不换行的网格必须有 10,000 个数字（100 x 100 个细胞），而此文件有 { $found } 个。
pattern-apgcode-population = 该 apgcode 表示有 { $stated } 个细胞的静物，但实际只能读出 { $found } 个，可能已被截断。
pattern-apgcode-several = 这里有多个 apgcode，请逐个打开。
pattern-apgcode-states = 此 apgcode 含有该规则下不存在的状态。请在斜杠后写上它的 Generations 规则或规则文件的名称，例如 xq1_03_3/g3b2s。
pattern-apgcode-too-long = 该 apgcode 超过了 { $limit } 个字符的上限。
pattern-node = “{ $text }”既不是 8 x 8 的 Macrocell 叶节点，也不是由五个数组成的节点。
pattern-node-reference = 此处引用了节点 { $node }，但它不是此前出现过的第 { $level } 层节点。
pattern-three-dimensions = 这是三维图案。Lifefield 只能运行二维世界。
pattern-rule-file = 这是规则文件，不是图案。请用 --rule 指定它，或在窗口中打开以安装。
pattern-mcell-game = 此 MCell 文件属于“{ $game }”游戏。Lifefield 只运行 Life 和 Generations。
pattern-not-text = 这既不是文本，也不是 PNG、GIF、BMP 或 JPEG 图片。
pattern-zip-damaged = 无法读取 ZIP 压缩包：{ $cause }
pattern-zip-several = 此 ZIP 压缩包含有 { $count } 个图案，例如“{ $first }”。可以把压缩包当作文件夹，在路径后加上“/{ $first }”来打开其中一个。
pattern-zip-none = 此 ZIP 压缩包中没有图案文件。如果它是电子表格，请另存为 CSV。
pattern-grid-value = “{ $text }”不是细胞。网格中只能有 0、1 和空白，不能有表头或行号。
pattern-encoding = 此处有字符不是有效的 UTF-8。请将文件另存为 UTF-8。
pattern-two-marks = 无法确定这里“{ $first }”和“{ $second }”哪个表示活细胞。请用点表示死细胞，用 O 表示活细胞。
pattern-zero-count = RLE 中的重复次数不能以 0 开头。如果指的是活细胞，请写字母 o。
pattern-count-at-end = 重复次数 { $count } 紧挨着结尾的“!”，后面没有细胞。活细胞应写作字母 o。
pattern-no-row-ends = 这段 RLE 似乎有多行，却没有用来结束各行的“$”。它们可能被 shell 或聊天软件删掉了。
pattern-cut-off = 图案的行数少于文件头所写，且没有结尾的“!”，看来已被截断。如果图案是完整的，请补上“!”。
pattern-generation = “{ $text }”不是代数。代数是从 0 起、最多 20,000 位的整数。
pattern-xlife-parts = 此 Xlife 文件由多个部件拼成（#B 和 #I），Lifefield 不读取这种文件。请在 Xlife 中将其另存为单个图案。
pattern-mcell-diversities = 该文件要求 MCell 在运行中增删细胞（#DIV），Lifefield 不支持。若只想打开其中的细胞，请删去这些行或指定 --rule。

## 上限

pattern-too-long = 解压后超过了图案文件 { $limit } 的上限。
pattern-too-wide = 图案超过了每边 { $limit } 个细胞的上限。
pattern-too-far = 有一个位置超过了距原点 { $limit } 个细胞的上限。
pattern-too-wide-to-spell = 每个细胞占一个字符或像素的文件，每边最多 { $limit } 个细胞，该文件超过了这一上限。
pattern-too-many-cells = 其细胞所需内存超过了单个图案 { $limit } 的上限。
pattern-too-many-nodes = Macrocell 节点数超过了 { $limit } 个的上限。
pattern-too-deep = 第 { $level } 层的 Macrocell 节点超过了 { $limit } 层的上限。
export-too-long = 该文件解压后会超过图案文件 { $limit } 的上限，无法再次读取，因此未写出。请改用 .lifefield；重复性强的图案也可用 .mc。
export-too-many-cells = 细胞所需内存会超过单个图案 { $limit } 的上限，文件无法再次读取，因此未写出。请改用 .lifefield。
export-tree-too-large = 逐个展开细胞后，该图案会超过这种格式 { $limit } 的上限，因此未写出文件。请改用 .mc 或 .lifefield。
export-too-many-nodes = 写成 macrocell 会超过 { $limit } 个节点的上限，无法再次读取，因此未写出。请改用 .lifefield。
export-swing-row = 单独一行 10,000 个数字会被读成 100 x 100 个细胞，因此未写出文件。请改用 .lifefield。
export-too-wide = 这种格式每个细胞占一个字符或像素，每边最多 { $limit } 个细胞，因此未写出文件。请改用 .rle、.mc 或 .lifefield。
pattern-outside = 放在 { $x },{ $y } 时，图案会落在世界之外。
pattern-does-not-fit = 图案至少需要 { $needed } 的世界，而当前世界为 { $size }。请选择更大的尺寸。

## 提示

pattern-converted = 图案的状态已从 { $from } 转换为 { $to }，后者不具备其中的部分状态。
pattern-image = 图像中的深色像素已转为活细胞。
pattern-centred = 文件中的位置对这个世界来说太远，因此图案已居中放置。
pattern-zip-only-script = 此 ZIP 压缩包中没有图案，只有脚本“{ $script }”，未被运行。若要运行 Python 脚本，请先解压，再在窗口中选择“运行脚本文件”。
pattern-python-script = 这是 Python 脚本，不是图案，未被运行。若它是普通的 .py 文件，可在窗口中选择“运行脚本文件”，或使用“lifefield script 文件.py”来运行。
pattern-other-script = 这是 { $language } 脚本，Lifefield 不运行此类脚本，只运行 Python 脚本。
pattern-zip-script = 压缩包中还有脚本“{ $script }”，未被运行。
pattern-several = 文本中不止一个图案，只读取了第一个。要打开其他图案，请单独复制它。
pattern-first-frame = 这是动图，只读取了第一帧。
pattern-passed-over = 图案的文件头之前还有细胞，已被略去。要打开它们，请单独复制。
pattern-interrupted = 第 { $line } 行隔断了图案。其后的各行已作为同一图案的一部分读取。
pattern-rule-from-text = 图案没有写明规则，因此按文本提到的 { $rule } 运行。
pattern-rule-from-states = 图案有两种以上的状态，却没有指明规则，因此按 LifeHistory 读取。如果不对，请在文件头中写明规则，或使用 --rule。
pattern-rule-mentioned = 文本提到了“{ $named }”，但没有写明它是图案的规则。图案按 { $rule } 运行。
pattern-pairs-or-grid = 这些由 0 和 1 组成的数对被读作细胞坐标，而不是两列的网格。
pattern-grid-empty = 这个网格中只有 0，因此世界是空的。在字符画中，活细胞应写作字母 O。

## 格式无法保存的内容

export-two-states = 此格式只能保存两种状态，而该规则有 { $states } 种。请写成 .rle、.mc 或 .lifefield，它们能保留全部状态。
export-two-states-of-family = 此格式只能容纳两种状态，而 { $rule } 有更多状态。请写入 .rle、.mc 或 .lifefield，它们会保留全部状态。若只想写入活细胞，请先把规则改为 { $plain }。
export-loses-literal-b0 = 这个世界来自较早的版本，在规则 { $rule } 下它的空白处真的会变为活细胞。图案文件无法保存这一含义：它将像在 Golly 中那样运行，得到不同的细胞。要原样保留这个世界，请写成 .lifefield。
export-loses-rule = 此格式不保存规则 { $rule }，文件再次打开时将按 B3/S23 运行。要保留规则，请写成 .rle、.mc、.cells 或 .lifefield。
export-loses-edges = 此格式不保存世界的尺寸和边界，文件再次打开时将位于无限平面上。要保留世界，请写成 .rle、.mc、.cells 或 .lifefield。
export-gains-edges = 此格式不保存世界的种类，文件再次打开时网格四周将是死边界。要保留世界，请写成 .rle、.mc、.cells 或 .lifefield。
