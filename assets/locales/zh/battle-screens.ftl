duel-hp = 生命
duel-mp = 法力
