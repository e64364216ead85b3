## Actions

explore-help = 探索
explore-census = 普查：统计物体
explore-next = 下一个发现
explore-next-kind = 下一种物体
explore-identify = 这是什么？
explore-markers = 标记稀有发现和书签
explore-bookmarks = 添加书签

## The census

explore-census-tab = 普查
explore-census-help = 普查会列出所有静物、振荡器和飞船，并带您找到最稀有的。
explore-count-world = 统计整个世界
explore-count-selection = 统计选区
explore-count-again = 重新统计
explore-counting = 正在统计
explore-totals = 共 { $objects } 个物体，{ $kinds } 种
explore-of-world = 整个世界，第 { $generation } 代
explore-of-selection = { $size } 的选区，第 { $generation } 代
explore-active-cells = 仍活跃的细胞：{ $cells }
explore-unidentified-cells = 未识别的细胞：{ $cells }
explore-mostly-active = 大部分区域仍在剧烈变化。物体是平息之后留下的，随机汤需要几千代才会平息。
explore-rarest-first = 最稀有
explore-commonest-first = 最常见
explore-search = 搜索
explore-no-match = 没有匹配的物体。
explore-nothing-to-mark = 还没有可标记的内容。按 { $key } 进行普查。

## Objects

explore-still-life = 静物
explore-oscillator = 振荡器
explore-ship = 飞船
explore-unnamed-still-life = { $cells } 个细胞的静物
explore-unnamed-oscillator = 周期 { $period } 的振荡器
explore-unnamed-ship = 速度 { $speed } 的飞船
explore-facts-still-life = 静物，{ $cells } 个细胞
explore-facts-oscillator = 振荡器，周期 { $period }
explore-facts-orthogonal = 正交 { $speed }，周期 { $period }
explore-facts-diagonal = 对角 { $speed }，周期 { $period }
explore-facts-oblique = 斜向 { $speed }，周期 { $period }
explore-active = 仍在活跃
explore-active-help = 尚未稳定成物体。
explore-unidentified = 未识别
explore-unidentified-help = 太大，或依赖于边界或墙。
explore-range-fills-space = 此规则下空白区域会变为活细胞，因此无法识别对象。
explore-point = 指向一个物体，点击查看详情。
explore-nothing-here = 那里没有活细胞。
explore-one-of = { $number } / { $count }
explore-gone = 已不在此处
explore-back = 回到第 { $generation } 代
explore-copy-cells = 复制细胞
explore-copy-apgcode = 复制 apgcode
explore-apgcode-copied = 已复制 apgcode。
explore-follow = 跟随这艘飞船

## Bookmarks

explore-bookmarks-tab = 书签
explore-bookmarks-help = 书签记下选区、所标对象或当前视图，并随世界一起保存。
explore-bookmark-name = 为此视图命名
explore-place-number = 地点 { $number }
explore-add-bookmark = 添加
explore-rename-bookmark = 重命名
explore-remove-bookmark = 移除
explore-too-many-bookmarks = 一个世界最多有 { $limit } 个书签，请先移除一个。
census-generations-b0 = 在带 B0 的 Generations 规则下，空白区域本身也会生灭，因此无法统计和识别物体。
census-space-changes = 在 { $rule } 规则下，空白区域本身也会改变状态，因此无法统计和识别物体。
