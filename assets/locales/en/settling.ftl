## The activity view

life-activity = Activity view
activity-settled = Settled
activity-settled-help = Still lifes, and oscillators of period 2, 3, 4, 6 or 12
activity-burning = Burning
activity-burning-help = All else that changes: chaos, ships and slower oscillators
