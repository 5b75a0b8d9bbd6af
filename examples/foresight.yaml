# A bad fall, a long way from a hospital.
#   woundbook run examples/foresight.yaml     the fall and the first hour, step by step
#   woundbook odds examples/foresight.yaml    the chance and length of a recovery
ruleset: foresight

characters:
  Noor: {endurance: 13, willpower: 11}

actions:
  # Pain is rolled on the higher attribute, at ease 5 less the new level: 13 x 2 = 26.
  # A 20 is QR4, which leaves her Shaken.
  - {do: wound, who: Noor, levels: 3, location: leg, answers: {pain: 20}}
  # Time clears that. A heavy wound gets its first convalescence roll after 20 days.
  - {do: wait, time: 1 hour}

forecast:
  recovery: Noor
  # Compare going untended with a splint, which the GM values at 2 off the penalty.
  care: {penalty: 2}
