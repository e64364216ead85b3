## The activity view

life-activity = 活跃度视图
activity-settled = 已稳定
activity-settled-help = 静物，以及周期为 2、3、4、6 或 12 的振荡器
activity-burning = 仍活跃
activity-burning-help = 其余一切变化：混沌、飞船和更慢的振荡器
