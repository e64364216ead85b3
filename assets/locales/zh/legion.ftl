legion-diverged = 第 { $tick } 拍时战斗与记录不再一致，回放已停止，不显示结果。

legion-units = { $units } 名士兵
legion-summary = 幸存：{ $survivors }   ·   阵亡：{ $fallen }   ·   用时：{ $time }

## Keys

legion-fewer = 减少兵力
legion-more = 增加兵力
legion-zoom-out = 缩小
legion-zoom-in = 放大
legion-armies = 全景
legion-follow = 跟随战况
legion-pan-up = 视角上移
legion-pan-left = 视角左移
legion-pan-down = 视角下移
legion-pan-right = 视角右移
legion-move-camera = 移动和缩放
legion-drag = 拖动
legion-wheel = 滚轮
legion-chart = 兵力随时间的变化
legion-seeking = 正在前往 { $time } … { $percent }%
legion-routs = { $leader }的军团溃退了！
legion-rallies = { $leader }重整了队伍
legion-reserves = { $side }投入了预备队
legion-leader-falls = { $leader }倒下了！
legion-army-breaks = { $side }全军溃散！
legion-bat-king = 蝙蝠王
legion-toad-chief = 蛤蟆头领
legion-boar-chief = 野猪头领
legion-spider-chief = 蜘蛛头领
