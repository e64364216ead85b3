## Actions, the palette and notices

states-help = 历史与状态
states-to-history = 开启 History
states-to-super = 开启 Super
states-to-investigator = 开启 Investigator
states-to-two = 回到两种状态
states-palette = 状态调色板
states-previous = 上一个状态
states-next = 下一个状态
states-pick = 吸取细胞的状态
states-replace = 替换一种状态
states-fill = 用当前状态填充选区
states-title = 状态
states-number-and-name = { $state } · { $name }
states-drawing-with = 正在用 { $state } 绘制
states-pick-how = 点击一个细胞，即可用它的状态绘制。
states-replace-how = 点击一个细胞，所有同状态的细胞都会变为“{ $state }”。
states-replace-selected-how = 点击一个细胞，选区内同状态的细胞都会变为“{ $state }”。
states-replaced = 已将状态 { $from } 替换为状态 { $to }。
states-replace-same = 该细胞已经是状态 { $state }。请先在调色板中选择新状态。
states-replace-space = 要替换空白处，请先选择一个区域。
states-only-two = 此规则只有两种状态。按 { $key } 可开启 History。
states-converted = { $rule } 没有的状态已被转换。撤销即可恢复。
states-family-needs-two = { $family } 以两种状态的规则为基础，而 { $rule } 是状态更多的多代（Generations）规则。

## States of every rule, and of Generations

state-off = 空
state-off-help = 空白处。用它绘制即为擦除。
state-on = 存活
state-on-help = 遵循规则的活细胞。
state-dying = 衰亡中
state-dying-help = 每代前进一个状态，不算作活邻居。

## States of History and Super

state-on-with-history = 存活
state-on-with-history-help = 活细胞。死后成为包络的一部分。
state-envelope = 包络
state-envelope-help = 曾经存活过的死细胞，合起来显示图案到过的地方。
state-marked-on = 标记，存活
state-marked-on-help = 带标记的活细胞。死后标记保留，变为 4。
state-marked-off = 标记，死亡
state-marked-off-help = 带标记的死细胞。在此诞生的细胞为 3。
state-start-on = 起始存活
state-start-on-help = 尚未死过的活细胞。一旦死亡就变为 4。
state-wall = 墙
state-wall-help = 永不改变，并会杀死相邻的活细胞。
state-gate-on = 门，存活
state-gate-on-help = 存活时的门。死后变为 8。
state-gate-off = 门，死亡
state-gate-off-help = 死细胞，诞生时为 7。穿过这样一条线的图案不再留下轨迹。
state-on-trail-2 = 存活，轨迹 2
state-on-trail-2-help = 活细胞，会把颜色传给后代，死后留下 10。
state-trail-2 = 轨迹 2
state-trail-2-help = 死细胞，状态 9 曾在此存活。
state-on-trail-3 = 存活，轨迹 3
state-on-trail-3-help = 活细胞，会把颜色传给后代，死后留下 12。
state-trail-3 = 轨迹 3
state-trail-3-help = 死细胞，状态 11 曾在此存活。
state-mixed = 存活，无轨迹，混色
state-mixed-help = 不留轨迹的活细胞。颜色各异的无轨迹亲代会生出这种细胞。
state-no-trail = 存活，无轨迹
state-no-trail-help = 活细胞，会把颜色传给后代，不留轨迹。
state-fleeting-label = 瞬时标签
state-fleeting-label-help = 死细胞，一代之后即消失。
state-fragile-label = 易碎标签
state-fragile-label-help = 死细胞。与活细胞或 14 相邻时变为 14，所以标签一碰就消失。
state-cycling-label-1 = 循环标签 1
state-cycling-label-1-help = 死细胞。与 22 相邻时变为 22。
state-cycling-label-2 = 循环标签 2
state-cycling-label-2-help = 死细胞。与 18 相邻时变为 18。
state-cycling-label-3 = 循环标签 3
state-cycling-label-3-help = 死细胞。与 20 相邻时变为 20。
state-hidden-label = 隐藏标签
state-hidden-label-help = 几乎看不见的死细胞。与活细胞、14 或 18 相邻时变为 18。

## States of Investigator

state-killer-on = 杀手，存活
state-killer-on-help = 杀死相邻的 1。算作存活。
state-killer-off = 杀手，死亡
state-killer-off-help = 杀死相邻的 1。算作死亡。
state-fixed-on = 恒为存活
state-fixed-on-help = 永不改变。算作存活。
state-fixed-off = 恒为死亡
state-fixed-off-help = 永不改变。算作死亡。
state-blinking-killer-on = 闪烁杀手，存活
state-blinking-killer-on-help = 杀死相邻的 1。算作存活。与 7 交替。
state-blinking-killer-off = 闪烁杀手，死亡
state-blinking-killer-off-help = 杀死相邻的 1。算作死亡。与 6 交替。
state-spawner-on = 源，存活
state-spawner-on-help = 把相邻的 0 变为 1。算作存活。
state-spawner-off = 源，死亡
state-spawner-off-help = 把相邻的 0 变为 1。算作死亡。
state-blinking-on = 闪烁，存活
state-blinking-on-help = 算作存活。与 11 交替。
state-blinking-off = 闪烁，死亡
state-blinking-off-help = 算作死亡。与 10 交替。
state-blinking-spawner-on = 闪烁源，存活
state-blinking-spawner-on-help = 把相邻的 0 变为 1。算作存活。与 13 交替。
state-blinking-spawner-off = 闪烁源，死亡
state-blinking-spawner-off-help = 把相邻的 0 变为 1。算作死亡。与 12 交替。
state-inverter = 反转器
state-inverter-help = 杀死相邻的 1。把相邻的 0 变为 1。
state-catalyst = 催化剂
state-catalyst-help = 算作存活，但相邻处的诞生还需要一个 1。
state-killing-catalyst = 杀手催化剂
state-killing-catalyst-help = 杀死相邻的 1。算作存活，但相邻处的诞生还需要一个 1。
state-for-births = 仅助诞生
state-for-births-help = 对诞生算作存活，对存续算作死亡。
state-for-survival = 仅助存续
state-for-survival-help = 对存续算作存活，对诞生算作死亡。
state-blinking-for-births = 闪烁，助诞生
state-blinking-for-births-help = 对诞生算作存活，对存续算作死亡。与 20 交替。
state-blinking-for-survival = 闪烁，助存续
state-blinking-for-survival-help = 对存续算作存活，对诞生算作死亡。与 19 交替。

## The colours, names and icons of rule files

states-number = 状态 { $state }
states-empty = 空白
legend-file-states = { $count } 种状态
legend-file-states-help = 颜色来自规则文件。缩小后颜色会混合，变化中的状态更醒目。
icons-show = 放大时显示图标
icons-left-out = 部分图标未载入。{ $cause }
icons-cut-short = 此 XPM 块中带引号的行少于其头部声明的数量。
icons-header = XPM 头部须依次给出宽度、高度、颜色数，以及每像素 1 或 2 个字符。
icons-height = 高度必须是宽度 { $width } 的整数倍。
icons-colour = 颜色须写成“A c #FF8000”的形式。
icons-row = 每行像素须有 { $length } 个字符。
icons-pixel = 此行有像素不在该块的颜色表中。
