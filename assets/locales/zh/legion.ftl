legion-diverged = 第 { $tick } 拍时战斗与记录不再一致，回放已停止，不显示结果。
