## The gallery

gallery = 展厅
gallery-introduction = 每个场景都是实时计算的，大小按本机的能力而定。随时可以缩放、暂停或绘制。
gallery-tour = 全部播放
gallery-take-over = 按任意键接手
gallery-facts = { $rule }   ·   第 { $generation } 代   ·   { $population } 个活细胞

## Folders in the library panel

library-classics = 经典
library-golly = Golly
library-add-folder = 添加图案文件夹
library-forget-folder = 从列表中移除此文件夹，文件不受影响
library-reading = 正在读取文件夹……
library-empty-folder = 这里没有图案文件。
library-place-file = 粘贴到当前世界
library-file-facts = { $rule } · { $size }
picker-choose-folder = 选择此文件夹
pattern-no-preview = 太大，无法预览。单击即可打开。

## The window's title

title-soup = 随机汤
title-demo = 战斗演示
title-replay = { $mode }（回放）

## The scenes

scene-continents = 大陆
scene-continents-about = 噪点自行分成陆地和海洋。看海岸渐渐平直，小岛相继沉没。
scene-snowflake = 雪花
scene-snowflake-about = 一个细胞长成十亿个。无论退到多远，四角总以同样的方式萌发。
scene-kaleidoscope = 万花筒
scene-kaleidoscope-about = 一块随机的扇形经八重镜像，融化成花纹。每次都不一样。
scene-dive = 俯冲
scene-dive-about = 从整个世界直落到单个细胞。薄雾中的每一个小点，都和落脚处一样热闹。
scene-line = 一万亿排成一行
scene-line-about = 康威规则下的一条直线，留下层层嵌套的三角形。随后我们一路俯冲到底。
scene-embers = 余烬
scene-embers-about = 活跃度视图让已稳定的部分变暗。一片火海散成游走的火苗，又逐一熄灭。
scene-lichen = 地衣
scene-lichen-about = 这里的细胞永不死亡。少数尘埃扎下根来，只有参差的边缘还在生长。
scene-carpet = 地毯
scene-carpet-about = 四个细胞织出一张地毯。没有细胞能活过一代，所以每一幅都是新花样。
scene-diamonds = 钻石
scene-diamonds-about = 斑块凝成晶体，棱边不停颤动。两块一旦相碰，就并成更大的一块。
scene-engines = 十六台引擎
scene-engines-about = 喷烟列车和耙子编队出发。留意那些飞进烟尘的滑翔机。
scene-ice = 结冰
scene-ice-about = 世界一直沸腾，直到某处偶然结出一粒冰。再没有什么能融化它。
scene-maze = 迷宫
scene-maze-about = 从高处看，是蔓延相接的斑块。靠近些：里面全是一格宽的走廊。
scene-brain = 布莱恩的大脑
scene-brain-about = 每个细胞只激发一次便须休息。没有什么能静止，于是一切都在飞行。
scene-spirals = 螺旋
scene-spirals-about = 噪声自行盘成螺旋，如同培养皿中的化学反应。
scene-bloom = 绽放
scene-bloom-about = 一粒小种子绽放成玫瑰花窗。每个细胞要经过 22 种颜色才褪去。
scene-fleets = 星球大战
scene-fleets-about = 舰队以光速穿行，沿途建起又摧毁一座座空间站。
scene-fireworks = 烟花
scene-fireworks-about = 熬过一道波的火花点燃下一道，每道波经 19 种状态渐渐熄灭。
scene-counter = 计数器
scene-counter-about = 两个电子绕着线圈巡行，读取存储器；触发器依次点亮数字 0 到 9。
scene-ants = 兰顿蚂蚁
scene-ants-about = 每只蚂蚁翻转脚下的格子并转弯。混乱地走过一万步后，它会突然修出一条公路。
scene-constructor = 构造器
scene-constructor-about = 纸带上的脉冲操纵一条机械臂，逐格建造，就像冯·诺伊曼的自复制机器。
scene-quilt = 拼布
scene-quilt-about = 这些蚂蚁认得九种颜色。每只都缝出一块方布，直到布块彼此相接。
scene-rule-30 = 规则 30
scene-rule-30-about = 每一行都由上一行决定。从一个细胞出发，左边是条纹，右边是混沌。
scene-nautilus = 鹦鹉螺
scene-nautilus-about = 每个细胞能看到八格之外，网格化作波浪与螺壳。
scene-brocade = 织锦
scene-brocade-about = 一片镜像的噪声织出永不重样的花纹。
scene-rain = 雨落池塘
scene-rain-about = 圆环相遇处留下火花，有些又成为新的雨滴。
scene-whirlpools = 漩涡
scene-whirlpools-about = 螺旋争夺地盘，转得最快的慢慢挤走其余的。
scene-bugs = 小虫
scene-bugs-about = 在 Bosco 规则下，空心的生物从噪声中孵出，四散游走。
scene-gun = 第一支枪
scene-gun-about = 两只蜂后在两个方块之间往返。比尔·高斯帕的小组在 1970 年排定了它们的路线。
scene-gun-glider = 每过 30 代它们就在中间相遇，碰撞的残余化作一架滑翔机飞走。
scene-gun-stream = 这串滑翔机永不停歇。它首次证明了图案可以无限增长。
scene-breeder = 繁殖者
scene-breeder-about = 十台喷烟者编队飞行，一路建造滑翔机枪。它由比尔·高斯帕的小组在 1970 年代初造出。
scene-breeder-guns = 它们放出的滑翔机在尾迹中相遇。每 64 代就造好一支新枪，并立即开火。
scene-breeder-growth = 越来越多的枪用滑翔机填满一个三角形。时间加倍，滑翔机就变为四倍。
scene-primer = 素数
scene-primer-about = 迪安·希克森 1991 年的机器能找出素数。它一边向外飞，一边为每个除数造一支枪。
scene-primer-sieve = 向左飞的飞船代表一个个数。每支枪击落自己那个数的倍数。
scene-primer-primes = 只有素数能够通过。从最左边起按间距来读这些飞船：2、3、5、7、11、13，永无止境。
