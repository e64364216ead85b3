## Battle screens

duel-hp = 生命
duel-mp = 法力
arena-title = 葫芦兄弟
arena-loading = 正在剪纸…… { $percent }%
arena-about-realtime = 二十名角色，各自行动
arena-about-turns = 八种阵法，对决与法术
arena-about-legion = 千军万马，两军对垒
arena-choosing = { $side }：请选择阵法
arena-chosen = { $side }：{ $formation }
arena-pairing = { $brothers } 对阵 { $monsters }
arena-skills-on = 法术：开
arena-skills-off = 法术：关
arena-round = 第 { $round } 回合
arena-seed = 种子 { $seed }
arena-replay = 回放
arena-time = { $time } / { $duration }
arena-speed = { $speed }×

## Results

arena-completed = 战斗结束
arena-brothers-win = 葫芦娃获胜
arena-monsters-win = 妖精获胜
arena-unfinished = 记录到此为止
arena-no-winner = 未分胜负
arena-summary-realtime = 交战 { $fights } 次   ·   用时 { $time }
arena-summary-turns = 对决 { $duels } 场   ·   共 { $rounds } 回合
arena-recorded = 已记录为 { $path }

## Keys

arena-menu = 菜单
arena-life = 返回生命游戏
arena-demo = 演示
arena-leave-demo = 退出演示
arena-load = 载入记录
arena-save = 保存记录
arena-enter = 进入战场
arena-next = 下一局
arena-formation = 选择阵法
arena-choose-brothers = 为葫芦娃选阵
arena-choose-monsters = 为妖精选阵
arena-skills = 开关法术
arena-start = 开始
arena-again = 再看一遍
arena-reset = 重置
arena-playback = 播放
arena-pause = 暂停
arena-resume = 继续
arena-back = 后退一步
arena-step = 前进一步
arena-slower = 减速
arena-faster = 加速
arena-rewind = 跳到开头
arena-skip = 跳到结尾
arena-sound = 声音
arena-mute = 静音
arena-louder = 增大音量
arena-quieter = 减小音量
arena-music = 音乐
arena-music-on = 音乐已开启
arena-music-off = 音乐已关闭
arena-muted = 已静音
arena-volume-at = 音量 { $percent }%
arena-paused = 已暂停
arena-beside = { $first }   ·   { $second }
arena-score = 葫芦娃 { $brothers } : { $monsters } 妖精
arena-best = 最佳战士：{ $fighter }，击败 { $count } 名敌人
arena-falls = { $victor }击倒了{ $fallen }！
land-valley = 葫芦谷
land-desert = 大漠关
land-snows = 雪岭
land-maples = 枫林山
