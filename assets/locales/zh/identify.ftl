## 枪、喷烟者与耙

identify-looking = 正在寻找周期…
identify-unnamed-glider-gun = 周期 { $period } 的滑翔机枪
identify-unnamed-gun = 周期 { $period } 的枪
identify-unnamed-puffer = { $speed } 喷烟者
identify-unnamed-rake = { $speed } 耙
identify-facts-gun = 枪，周期 { $period }
identify-facts-puffer = 喷烟者，{ $motion }
identify-facts-rake = 耙，{ $motion }
identify-output-one-kind = 每个周期产生 { $count } × { $name }
identify-output-kinds = 每个周期产生 { $count } 个物体
identify-output = 每 { $period } 代产生
identify-starting = 它仍在启动，将在 { $generations } 代之内达到这个周期。

## 振荡器

identify-details = 所标记物体的详情
identify-period = 周期 { $period }
identify-stator = 定子
identify-cells = { $cells } 个细胞
identify-range = { $least } 至 { $most }
identify-heat = 热度
identify-heat-help = 平均每代有多少个细胞改变状态
identify-volatility = 易变度
identify-volatility-help = 转子在所有曾经存活的细胞中所占的比例
identify-strict = 严格易变度
identify-strict-help = 这些细胞中具有完整周期的比例
identify-rotor = 转子
identify-rotor-help = 会变化的细胞。始终存活的细胞称为定子。
identify-population-help = 一个周期之内的活细胞数

## 导出普查结果

census-export = 导出普查结果
census-export-table = 导出普查结果（CSV）
census-export-objects = 每种物体导出一个（RLE）
census-nothing-to-export = 还没有可导出的内容。请先进行普查。

## 世界起始的随机汤

soup-seed = 种子 { $seed }
soup-edited = { $soup }，此后有编辑
soup-of-census = 随机汤：{ $soup }
soup-of-find = 来自随机汤：{ $soup }
soup-edited-help = 世界此后被编辑过，仅凭这份随机汤未必能得到这个物体。
soup-copy-command = 复制生成这份随机汤的命令
soup-command-copied = 已复制：{ $command }
soup-command-copied-unedited = 已复制生成随机汤的命令，不含此后的编辑：{ $command }
soup-none = 这个世界并非始于能用命令生成的随机汤。
