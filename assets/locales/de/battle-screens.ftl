duel-hp = LP
duel-mp = MP
