ruleset: brawl
characters:
  Ash: {grit: 4}
  Birch: {grit: 9, muscle: 2}
