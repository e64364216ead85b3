## LifeViewer's commands

commands-malformed = LifeViewer 命令“{ $command }”格式有误或超出限制。它会保留在文件中，但不会执行。
commands-unperformed = LifeViewer 命令“{ $command }”本应改变细胞，但它是随机的、格式有误或过大。图案将在没有它的情况下运行，因此与 LifeViewer 不同。
commands-evolution-too-long = 一条 LifeViewer 命令把要粘贴的细胞演化得太远。图案将在没有这次粘贴的情况下运行，因此与 LifeViewer 不同。
commands-mode-with-states = 一条 LifeViewer 命令使用了 OR 和 COPY 以外的粘贴模式。这里该模式只看细胞是否处于状态 0，因此状态可能与 LifeViewer 不同。
commands-cut = 注释超过 { $limit }，或有一行超过 1 MiB。其余部分连同其中的标签和命令已略去。
commands-too-long-to-write = 注释和标签超过 { $limit }，文件将无法再次读取。
commands-lost = 此格式没有注释，因此标签和改变细胞的命令已略去。
commands-never-settle = 图案的命令会不断粘贴细胞，因此它永远不会稳定。
commands-not-pasted = 此图案带有改变细胞的命令。只有作为世界打开时才会执行。
commands-follow = 跟随图案的命令
commands-next-point = 下一个看点
commands-no-points = 此图案没有看点。
commands-point = 看点 { $number }／{ $count }
commands-stopped = 图案的命令在此停止。再次运行即可继续。

## Labels and arrows

labels-help = 标签
labels-tool = 标签和箭头
labels-line-tool = 线条
labels-show = 显示标签
labels-how = 单击书写，拖动画箭头，右键删除。
labels-line-how = 拖动画线，从端点拖动可延长。
labels-typing-how = 回车完成，Shift+回车换行。
labels-field = 标签
labels-delete = 删除标签或线条
labels-colour = 颜色
labels-too-many = 一个世界最多可有 { $limit } 个标签、箭头和线条。
labels-too-far = 此处太远，无法添加标签。

## The name, author and comments

about-name = 名称
about-author = 作者
about-comments = 注释
about-apply = 应用
about-labels = 标签、箭头和线条：{ $count }
about-directions = 命令设定了视图和速度
about-pastes = 命令会在运行时粘贴细胞
about-kills-gliders = 一条命令会移除逃逸的滑翔机
about-line-too-long = 每行最多 { $limit } 个字符。
about-further-lines = 另有 { $count } 行注释保持不变
