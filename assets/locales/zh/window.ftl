## The window

screen-life = 生命游戏
screen-battle = 葫芦娃大战
window-help = 按键与鼠标
window-fullscreen = 全屏
window-screenshot = 截图
window-escape = 取消或退出全屏
window-quit = 退出
window-close = 关闭
window-cancel = 取消
window-dismiss = 知道了
window-preferences = 偏好设置
window-theme = 主题
window-language = 语言
help-everywhere = 通用
theme-midnight = 午夜
theme-ember = 余烬
theme-paper = 纸张（浅色）
theme-beacon = 灯塔（色盲友好）
theme-mono = 黑白（高对比度）
language-en = English
language-de = Deutsch
language-zh = 简体中文
language-zh-in-latin = Chinese

## Notices and errors

window-written = 已写入 { $path }
window-not-written = 无法写入 { $path }：{ $cause }
window-no-chinese-font = 未安装中文字体，窗口将以英文显示。请安装字体（Debian 上为 fonts-noto-cjk）后重新启动。
window-not-built = 此 Lifefield 版本不含窗口。请使用“lifefield run”等无窗口命令，或在构建时启用“window”特性。
window-no-display = 没有可用于打开窗口的显示环境。请在桌面会话中启动，或使用无窗口模式：lifefield run 或 lifefield battle --headless。
window-not-opened = 无法打开窗口：{ $cause }
window-display-failed = 与显示环境的连接中断：{ $cause }
window-display-gone = 与显示服务的连接已断开。
window-device-replaced = { $fault }Lifefield 已在 { $adapter } 上重新打开设备并继续运行。
window-no-other-device = { $fault }无法打开其他设备。{ $cause }
window-not-closed = 窗口保持打开，以便导出这个世界（{ $key }）；再次关闭将直接退出，不作保存。{ $cause }

## Keys

key-plain = { $key }
key-with-ctrl = Ctrl+{ $key }
key-with-cmd = Cmd+{ $key }
key-with-shift = Shift+{ $key }
key-with-alt = Alt+{ $key }
key-with-option = Option+{ $key }
key-enter = 回车
key-space = 空格
key-escape = Esc
key-delete = Del
key-backspace = 退格
key-page-up = PgUp
key-page-down = PgDn
key-home = Home
key-end = End
key-left = 左
key-right = 右
key-up = 上
key-down = 下
window-scrolling = 滚动
scrolling-by-device = 按设备
scrolling-zooms = 缩放
scrolling-pans = 平移
