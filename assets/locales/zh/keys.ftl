# The command palette

keys-commands-section = 命令
keys-commands = 查找命令或图案
keys-commands-hint = 输入命令、图案、场景或规则
keys-no-match = 没有这个名称的内容。
keys-group-bookmark = 书签
keys-group-pattern = 图案 · { $facts }
keys-scrolling-by-device = 滚动方式随设备而定
keys-scrolling-zooms = 滚动时缩放
keys-scrolling-pans = 滚动时平移
keys-language-chinese = 简体中文

# Actions that have no key at first

keys-full-speed = 全速
keys-fit-selection = 显示整个选区
keys-middle = 前往世界中心
keys-zoom-1 = 比例 1:1
keys-zoom-2 = 比例 1:2
keys-zoom-4 = 比例 1:4
keys-zoom-8 = 比例 1:8
keys-zoom-16 = 比例 1:16
keys-zoom-32 = 比例 1:32
keys-drop = 取消选区或粘贴内容
keys-paste-or = 粘贴模式：叠加
keys-paste-copy = 粘贴模式：覆盖
keys-paste-xor = 粘贴模式：异或
keys-paste-rule = 使用粘贴内容的规则
keys-brush-auto = 自动画笔
keys-brush-solid = 实心画笔
keys-brush-spray = 喷洒画笔
keys-brush-stamp = 图章画笔
keys-brush-follows-zoom = 画笔在屏幕上的大小不随缩放改变
keys-mirror-off = 不使用镜像绘制
keys-mirror-two = 以两重镜像绘制
keys-mirror-four = 以四重镜像绘制
keys-mirror-eight = 以八重镜像绘制
keys-tour = 播放全部场景
keys-count = 重新统计对象
keys-back-to-sighting = 回到最后一次见到所标对象的时刻

# Changing keys

keys-change = 更改按键
keys-preset = 基于
keys-preset-own = Lifefield 的按键
keys-preset-golly = Golly 的按键
keys-search = 搜索操作或按键
keys-add = 添加按键
keys-replace = 改用其他按键
keys-remove = 移除此按键
keys-reset = 重置此操作的按键
keys-reset-all = 全部重置
keys-reset-question = 要放弃您对按键的全部更改吗？
keys-reset-confirm = 放弃
keys-instructions = 点击按键即可替换，点击 + 可添加。更改立即生效。
keys-press = 请按键
keys-recording = 请按下按键，可单独按，也可配合 Ctrl、Shift、两者或 Alt。按 Esc 取消。
keys-conflict = { $key } 已用于“{ $action }”。
keys-move = 改用于此
keys-taken = { $key } 不再用于“{ $action }”。
keys-unread = settings.toml 中的这些按键条目无法完全识别：{ $names }。其余按键均可使用。
keys-quoted = “{ $action }”
key-insert = Ins

# The dialog for a new world

new-world-cells = 细胞
new-world-seed = 种子
new-world-other-seed = 换一个种子
new-world-seed-unreadable = 种子是 0 到 { $most } 之间的整数，不带分隔符。
