ruleset: last-gasp
characters:
  Wren: {hit_points: 9, armour: 1}
  Tam: {hit_points: 12}
actions:
  - {do: hit, who: Wren, dice: 2, answers: {damage: 6 5}}
  - {do: save, who: Wren, answers: {save: 4}}
forecast:
  rounds: 2
  repeat:
    - {do: save, who: Wren}
