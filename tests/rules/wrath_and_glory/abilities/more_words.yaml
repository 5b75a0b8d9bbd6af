# A table with rerolls, rolled amounts and abilities of two parts, for `check_ruleset`.
ruleset: wrath-and-glory
characters:
  Ada:
    {tier: 1, toughness: 2, willpower: 3, strength: 2, initiative: 3,
     weapons: {gun: "5 / AP -2, pool 2"},
     abilities: {Luck: "reroll 1 die, also, denies determination, with gun", Venom: "+1d3 mortal on a critical",
                 Grit: "reroll failed resolve, resolve passes on a 6, also, +1 resolve DN, against ORK"}}
  Brute:
    {kind: threat, tier: 1, resilience: 5, max_wounds: 2, max_shock: 2, defence: 1, determination: 1, resolve: 2,
     keywords: [ORK], weapons: {gun: "4, pool 2"},
     abilities: {Hide: "-1 incoming AP", Knit: "each turn: regain 1d3 wounds", Spite: "on death: +1 ruin",
                 Howl: "battlecry: fear 1", Boss: "shares resolve, aura allies"}}
  Grots: {mob: 2, resilience: 3, max_wounds: 1, max_shock: 2, defence: 1, resolve: 1}
actions:
  - {do: attack, who: Brute, by: Ada, weapon: gun}
  - {do: fear, who: Grots, dn: 1}
  - {do: battlecry, by: Brute}
