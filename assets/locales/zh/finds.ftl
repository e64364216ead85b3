## The search panel

finds-search = 汤搜索
finds-toggle = 开始或暂停汤搜索
finds-export = 将搜索结果导出为 haul 文件
finds-next-soup = 含此发现的下一个汤
finds-previous-soup = 含此发现的上一个汤
finds-watch-again = 重看此发现的汤
finds-copy-id = 复制此发现的汤编号
finds-running = 汤搜索正在进行
finds-start = 开始搜索
finds-continue = 继续
finds-pause = 暂停
finds-help = 搜索会运行随机的小汤直到稳定，并统计留下的物体。点击一个发现，即可观看它的诞生。您的发现会一直保留。
finds-symmetry = 汤的对称性。每种对称性的发现分别记录。
finds-symmetry-name = { $name }
finds-symmetry-none = 无对称：方形或长条
finds-symmetry-turns = 旋转半圈或四分之一圈
finds-symmetry-mirror = 一条对称轴
finds-symmetry-mirrors = 两条对称轴
finds-symmetry-all = 四条对称轴
finds-totals = { $soups ->
    [0] 还没有汤
    *[other] { $soups } 个汤中共 { $kinds } 种
    }
finds-rate = 每秒 { $rate } 个汤  ·  { $rule }
finds-searching = 正在搜索  ·  { $rule }
finds-unlisted = 显示 { $count } 个新种类
finds-use-world-rule = 改为 { $rule }
finds-field = 名称或 apgcode
finds-all = 全部
finds-ships = 飞船
finds-oscillators = 振荡器
finds-still-lifes = 静物
finds-other = 其他
finds-common = 常见  ·  首次发现于 { $date }
finds-rare = 每 { $soups } 个汤一次  ·  首次发现于 { $date }
finds-soup-number = 第 { $number } 个汤，共 { $count } 个

## Notices

finds-first-sighting = 首次发现：{ $name }{ $others ->
    [0] {""}
    *[other] ，以及另外 { $others } 种
    }
finds-born = 诞生于第 { $generation } 代
finds-decided = 已暂停于第 { $generation } 代，汤大约在此时稳定或被放弃
finds-id-copied = 已复制：{ $id }
finds-none-chosen = 请先在汤搜索（{ $key }）中选择一个发现。
finds-nothing-to-export = 还没有搜索过任何汤，没有可导出的结果。
finds-not-kept = 新的发现和试过的规则只保留到此窗口关闭。{ $cause }

## Kinds that are no objects

finds-growth = 枪或喷烟者
finds-growth-facts = 无限增长，周期 { $period }
finds-long-lived = 长寿的汤
finds-long-lived-facts = 超过 { $generations } 代
finds-dies-late = 很晚才消亡的汤
finds-dies-late-facts = 在 { $generations } 代之后
finds-large-ash = 留下大量灰烬的汤
finds-large-ash-facts = 超过 { $cells } 个细胞
finds-kept-growing = 不断增长的汤
finds-grew-like-replicator = 像复制子一样阵发增长
finds-grew-steadily = 匀速增长
finds-grew-fast = 越来越快
finds-undecided = 无法判定的汤
finds-undecided-facts = 未能及时稳定

## The rule panel

glance-searching = 正在寻找飞船和振荡器……
glance-nothing-moves = { $soups } 个汤中没有飞船或振荡器。
glance-dies-out = 在此规则下，汤会消亡。
glance-explodes = 在此规则下，汤会爆炸。
glance-undecided = 在此规则下，汤要很久才能稳定。
glance-unsupported = 无法在这类规则下搜索飞船和振荡器。
glance-click = 点击观看它的诞生。
kept-rules = 收藏和试过的规则
kept-star = 收藏或取消收藏此规则
kept-starred = ★ 已收藏
kept-tried = 试用于 { $date }
kept-help = 您试过的规则会列在这里。收藏的规则排在最前，并永久保留。
kept-too-long = 超过 { $most } 个字符的规则无法收藏。请保存一个图案来保留它。
