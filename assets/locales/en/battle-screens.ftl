duel-hp = HP
duel-mp = MP
