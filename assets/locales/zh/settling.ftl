## The activity view

life-activity = 活跃度视图
activity-settled = 已稳定
activity-settled-help = 静物，以及周期为 2、3、4、6 或 12 的振荡器
activity-burning = 仍活跃
activity-burning-help = 其余一切变化：混沌、飞船和更慢的振荡器

## Running until it settles

life-settle = 运行至稳定
settle-running = 正在运行至稳定
settle-narrowing = 已稳定，正在确定具体是哪一代
settle-still = 在第 { $generation } 代稳定：世界从此静止。
settle-periodic = 在第 { $generation } 代稳定：世界从此循环，周期为 { $period }。
settle-constant = 在第 { $generation } 代稳定：种群从此保持为 { $population }。
settle-population-periodic = 在第 { $generation } 代稳定：种群从此循环，周期为 { $period }。
settle-objects-periodic = 在第 { $generation } 代稳定：所有物体从此循环，共同周期为 { $period }。
settle-never = 在 2^60 代内未找到循环，无法确定图案是否会稳定。图案已回到原来的一代。
settle-needs-history = 查找世界何时稳定需要一份副本，但内存和磁盘都没有足够的空间。
run-search-interrupted = 运行在第 { $generation } 代中断，尚未找到世界何时稳定。
run-csv-too-long = .csv 每一代占一行，上限为 { $limit } 代。请减小 --generations，或不输出 .csv。

## The graph

graph-peak = 峰值 { $population }
graph-highest-sample = 最高采样值 { $population }
graph-sampled = 采样
graph-gap = 此前有些代未被计数。
