# Scripts in the window
scripts-section = 脚本
scripts-menu = 脚本
scripts-run-file = 运行脚本文件
scripts-run-last = 再次运行上一个脚本
scripts-show-output = 显示脚本的输出
scripts-show-folder = 显示脚本文件夹
scripts-folder-not-shown = 无法打开文件管理器。你的脚本应放在 { $folder }
scripts-search = 查找脚本
scripts-recent = 最近运行
scripts-own = 你的脚本
scripts-examples = 示例脚本
scripts-of-golly = Golly 的脚本
scripts-elsewhere = 其他脚本
scripts-none-own = 脚本文件夹中的 Python 文件会列在这里。
scripts-none-yet = 尚未运行过脚本。{ $key } 可列出脚本。
scripts-no-output = 没有脚本输出任何内容。

# The bar
scripts-running = 正在运行…
scripts-finished = 已完成
scripts-stopped = 已停止
scripts-failed = 失败
scripts-stop = 停止
scripts-again = 再次运行
scripts-output = 输出
scripts-details = 详情
scripts-busy = 脚本正在运行。按 Esc 停止。

# Questions, output and errors
scripts-ok = 确定
scripts-answer = 你的回答
scripts-close = 关闭
scripts-copy = 复制
scripts-output-title = { $script } 的输出
scripts-failed-title = { $script } 运行失败
scripts-exited = 脚本以状态 { $status } 结束。
scripts-undo-hint = 如果脚本改动了世界，{ $key } 可撤销全部改动。
scripts-tab-gone = 无法载入此图层的标签页。
scripts-thread-gone = Lifefield 在运行脚本时出错。这是 Lifefield 自身的缺陷。

# A script that is opened like a pattern
scripts-in-library = Python 脚本
scripts-offer-title = 运行此脚本？
scripts-offer = { $script } 是 Python 脚本，不是图案。它尚未运行。
scripts-offer-help = 脚本是程序，可以读取和修改你的文件。请只运行你信任的脚本。
scripts-do-not-run = 不运行
scripts-run = 运行
