amount-of-memory = { $whole }.{ $tenth } { $unit }

## 尺寸与密度

size-unreadable = “{ $text }”不是有效的尺寸。请写成“宽x高”，例如 4096x4096。
size-empty = 世界的每条边至少要有一个细胞。
size-past-limit = 每条边最多 { $limit } 个细胞，而这里需要 { $width } x { $height }。
edges-unreadable = “{ $text }”不是有效的边界类型。请使用 torus、dead、plane、klein、cross 或 sphere。
density-unreadable = “{ $text }”不是有效的密度。请使用 0 到 1 之间的数，例如 0.35。

## 规则

rule-empty = 规则为空。请输入规则，例如 B3/S23。
rule-count = 每个细胞只有 { $neighbours } 个邻居，规则中不能出现 { $count }。
rule-unknown = “{ $rule }”既不是规则，也不是已知的名称。请输入 B3/S23、B3/S2-i34q、345/2/4 这样的规则或 HighLife 这样的名称。
rule-family = “{ $rule }”属于{ $family }，Lifefield 无法运行。它可以运行出生/存活、各向同性、MAP 和多代（Generations）规则。
rule-suffix = “:{ $suffix }”不是可行的世界。{ $cause }
topology-unknown = 请写成 :T40,30（环面）、:P40,30（死边界）、:K40*,30（克莱因瓶）、:C40,30（交叉曲面）或 :S40（球面）这样的后缀。
topology-twists = 只有克莱因瓶带 *，而且只能写在一条边之后。
topology-shifts = 只能错开一对边；克莱因瓶只能错开扭转的那一对。
topology-no-shift = 这种边界不能错开；只有环面和克莱因瓶可以。
topology-endless-shift = 有一个方向无限的环面不能错开。
topology-endless-twist = 克莱因瓶、交叉曲面和球面都不能是无限的。
topology-sphere-square = 球面必须是正方形，而这里是 { $size }。
world-b0-endless = 在 { $rule } 规则下空白处会变活，无限的世界会被无穷多个细胞填满。请选择有尺寸的世界，例如环面。
count-unreadable = “{ $text }”不是从 0 起的整数。请写成 5000、2^40 或 1e12 这样的形式。
count-past-limit = 这个数超过了 2 的 { $bits } 次方的上限。

## 引擎

gpu-no-adapter = 未找到图形适配器。请安装或更新显卡驱动程序（Debian 上为 mesa-vulkan-drivers），或不开窗口运行：lifefield run --backend cpu。
gpu-no-compute = { $adapter } 无法运行计算着色器。请使用 --backend cpu。
gpu-no-device = 无法打开 { $adapter }：{ $cause }。请使用 --backend cpu。
gpu-lost = 图形设备已丢失。
gpu-timed-out = 图形设备已停止响应。
gpu-out-of-memory = 显存不足。请选择较小的世界，或使用 --backend cpu。
gpu-fault = 图形设备报告故障：{ $cause }
memory-under-limit = --memory 只允许 { $available }
memory-in-system = 系统只有 { $available } 可用
world-too-large = 这些细胞至少需要 { $needed } 内存，而{ $available }。
world-needs-about = 这些细胞大约需要 { $needed } 内存，而{ $available }。
world-needs-more = 这些细胞需要更多内存，而{ $available }。
soup-too-large = { $cause }请为随机汤选择较小的尺寸。
world-too-large-for-gpu = { $adapter } 的显存容纳不下这些细胞。请选择较小的世界，或使用 --backend cpu。
world-past-limit = 图案已到达坐标的尽头，距原点 { $limit } 格。
tree-too-large-to-flatten = 此操作需要逐个展开图案的细胞，而它们超过了 { $limit } 的上限。请选取较小的部分，或用 HashLife、存档或 .mc 文件保留整个图案。
threads-unavailable = 无法启动 { $count } 个线程：{ $cause }。请用 --threads 减少线程数。
census-no-room = 普查连同细胞副本大约需要 { $needed } 内存，而{ $available }。请改为只普查选区。
census-needs-more = 普查需要更多内存，而{ $available }。请改为只普查选区。
family-margolus = 马戈勒斯（Margolus）规则
family-alternating = 交替规则
family-triangular = 三角形规则
rule-letter = 此规则中 { $count } 后面不能跟“{ $letter }”。该数字可用的字母是 { $known }。
rule-no-letters = 此规则中 { $count } 后面不能跟“{ $letter }”：该数字没有字母。
rule-states = 多代（Generations）规则的状态数为 2 到 { $most }。
rule-family-states = { $family } 前面必须是只有两种状态的规则。
rule-family-b0 = { $family } 只有在邻居全部存活时细胞也能存活（例如 S8）的情况下才能运行 B0。
rule-lacks-state = 规则 { $rule } 没有状态 { $state }；它的状态是 0 到 { $last }。
rule-map = MAP 后面必须是 86 个 Base64 字符；六边形为 22 个，冯·诺伊曼邻域为 6 个。
gpu-no-shaders = { $adapter } 无法编译 Lifefield 的着色器：{ $cause }
gpu-no-surface = { $adapter } 无法在此显示器上显示窗口。
gpu-driver-failed = { $adapter } 的驱动程序出现故障。
gpu-no-right-kernel = 没有内核能在 { $adapter } 上算出正确的细胞。
gpu-gave-way = 首选图形驱动程序无法计算这个世界，Lifefield 改用 { $adapter }。{ $details }
gpu-gave-way-to-cpu = 显卡无法计算这个世界，Lifefield 改用 CPU。更新驱动程序或许有帮助。{ $details }
gpu-see-check = 可用“lifefield bench --check”检查各个驱动程序。
