legion-diverged = At tick { $tick } the battle no longer matches its record, so the replay stops and shows no outcome.
