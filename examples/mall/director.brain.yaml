# The mall's own rules, and its books. At all times:
#   brought = what shoppers hold + taken_home + revenue
#   balance = the first balance + revenue - invested - bills
wits: 1
name: director

global:
  features: 0
  luxury: 0
  wings: 0
  popularity: 0           # from 0 to 100
  visitors: 0
  left_frustrated: 0
  left_broke: 0
  brought: double
  taken_home: double
  revenue: double
  invested: double
  bills: double

blackboard:
  appeal: 0.0
  bill: 0

behaviors:
  main:
    parallel:
      - {repeat: -1, do: [{wait: 1s}, {use: judge}]}
      - {repeat: -1, do: [{wait: global.billing_cycle}, {use: charge}]}

  judge:                  # each further feature adds less than the last
    set:
      - appeal = (global.features + global.luxury) / max(map.scale, 1)
      - global.popularity = round(100 * appeal / (appeal + 30))

  charge:
    set:
      - bill = global.upkeep * global.features
      - global.bills += bill
      - global.balance -= bill
