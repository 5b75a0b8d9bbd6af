# A duel against a better blade.
#   woundbook run examples/mannerism.yaml     the first exchange, step by step
#   woundbook odds examples/mannerism.yaml    the chance of each outlook, round by round
ruleset: mannerism

characters:
  Wren: {manners: {force: 1, speed: 3}, skills: {fencing: 2, dancing: 0}}

actions:
  # Quality 3 shields the Serious box of track 1.
  - {do: wear, who: Wren, piece: buff coat, quality: 3, track: 1}
  # A margin of 3. On the armoured track it marks one box fewer: Superficial and Minor.
  - {do: conflict, who: Wren, winner: 7, loser: 4, answers: {track: 1}}

forecast:
  rounds: 6
  repeat:
    - one_of:  # the game has no dice, so the weights are the GM's guess at each exchange
        - {weight: 4}  # Wren is not hit
        - {weight: 3, do: wound, who: Wren, level: 2}
        - {weight: 2, do: wound, who: Wren, level: 3}
        - {weight: 1, do: conflict, who: Wren, beats: true}
