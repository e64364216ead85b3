## Names

side-brothers = 葫芦娃
side-monsters = 妖精
mode-realtime = 即时战斗
mode-turns = 回合制
mode-legion = 军团
character-red = 大娃
character-orange = 二娃
character-yellow = 三娃
character-green = 四娃
character-cyan = 五娃
character-blue = 六娃
character-purple = 七娃
character-grandfather = 爷爷
character-snake = 蛇精
character-scorpion = 蝎子精
character-minion = 小喽啰
formation-crane-wing = 鹤翼
formation-wild-goose = 雁行
formation-yoke = 衡轭
formation-long-snake = 长蛇
formation-fish-scale = 鱼鳞
formation-square = 方円
formation-crescent-moon = 偃月
formation-arrowhead = 锋矢
skill-strength = 力大无穷
skill-far-sight = 千里眼
skill-iron-body = 铜头铁臂
skill-fire = 喷火
skill-water = 吐水
skill-invisibility = 隐身
skill-gourd = 宝葫芦
skill-frost = 寒冰吐息
skill-sting = 倒马毒钩

## Records

record-unreadable = 无法回放 { $path }：{ $problem }
record-unwritable = 无法将记录保存为 { $path }：{ $reason }
record-system-error = { $reason }
record-too-large = 文件超过了战斗记录的大小上限 { $limit }
record-empty = 文件是空的
record-line = 第 { $line } 行：{ $problem }
record-unknown-format = 这不是战斗记录
record-line-short = 该行不完整
record-word = 此处不应出现“{ $word }”
record-expected = 应为“{ $expected }”，实为“{ $word }”
record-number = 应为 { $least } 到 { $most } 之间的数，实为“{ $word }”
record-between-cells = { $pixels } 位于两格之间
record-slot = 应轮到 { $due } 号，而不是 { $slot } 号
record-impossible = 与前面的记录矛盾
record-unfinished = 文件提前结束
record-checksum = 校验和不符，前面有内容被改动或丢失
record-newer = 版本 { $version } 需要更新的 Lifefield；当前最高支持版本 { $newest }
record-frame-cut = 记录在第 { $line } 行中断，已略过最后不完整的一帧。
record-no-winner = 记录止于第 { $frames } 帧，战斗尚未结束，因此没有胜方。
record-game-cut = 第 { $game } 局止于第 { $line } 行，战斗尚未结束，因此没有胜方。
