amount-of-memory = { $whole }.{ $tenth } { $unit }

## 尺寸与密度

size-unreadable = “{ $text }”不是有效的尺寸。请写成“宽x高”，例如 4096x4096。
size-empty = 世界的每条边至少要有一个细胞。
size-past-limit = 每条边最多 { $limit } 个细胞，而这里需要 { $width } x { $height }。
edges-unreadable = “{ $text }”不是有效的边界类型。请使用 torus 或 dead。
density-unreadable = “{ $text }”不是有效的密度。请使用 0 到 1 之间的数，例如 0.35。

## 规则

rule-empty = 规则为空。请输入规则，例如 B3/S23。
rule-count = 每个细胞只有 8 个邻居，规则中不能出现 { $count }。
rule-unknown = “{ $rule }”既不是出生/存活规则，也不是已知的名称；规则表不受支持。请输入 B3/S23 这样的规则或 HighLife 这样的名称。
rule-family = “{ $rule }”属于{ $family }，Lifefield 无法运行。它只运行 B3/S23 这样的出生/存活规则。
family-isotropic = 各向同性非总和型规则
family-generations = 多代（Generations）规则
family-hexagonal = 六边形规则
family-von-neumann = 冯·诺伊曼邻域规则
family-larger = 大邻域（Larger than Life）规则
family-map = 映射（MAP）规则
family-wolfram = 一维沃尔夫勒姆规则
rule-topology = “:{ $suffix }”要求{ $topology }。Lifefield 只支持环面（:T40,30）和死边界（:P40,30）。
topology-klein = 克莱因瓶
topology-cross = 交叉帽曲面
topology-sphere = 球面
topology-shifted = 边界错位的环面
topology-endless = 在一个方向上无限延伸的世界
topology-unknown = 未知的拓扑结构

## 引擎

gpu-no-adapter = 未找到图形适配器。请安装 Vulkan 驱动（Debian 上为 mesa-vulkan-drivers），或不开窗口运行：lifefield run --backend cpu。
gpu-no-compute = { $adapter } 无法运行计算着色器。请使用 --backend cpu。
gpu-no-device = 无法打开 { $adapter }：{ $cause }。请使用 --backend cpu。
gpu-lost = 图形设备已丢失。
gpu-out-of-memory = 显存不足。请选择较小的世界，或使用 --backend cpu。
gpu-fault = 图形设备报告故障：{ $cause }
world-too-large = { $width } x { $height } 的世界需要 { $needed } 内存，而可用内存只有 { $available }。请选择较小的尺寸。
world-too-large-for-gpu = { $adapter } 的显存容纳不下 { $width } x { $height } 的世界。请选择较小的尺寸，或使用 --backend cpu。
threads-unavailable = 无法启动 { $count } 个线程：{ $cause }。请用 --threads 减少线程数。
