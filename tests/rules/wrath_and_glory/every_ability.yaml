# A table with an ability of each kind, for `check_ruleset`.
ruleset: wrath-and-glory
characters:
  Ada:
    {tier: 1, toughness: 2, willpower: 3, strength: 2, initiative: 4, ammo: 1, medicae: 3, keywords: [PSYKER],
     weapons: {gun: "6 +1ED / Salvo 1, Reliable, Heavy (3), pool 2", bomb: "1 Mortal / Blast (2), uses 1, pool 3",
               blade: "S+4 / pool 2"},
     abilities: {Fury: "+1 ED, costs 1 wrath", Grudge: "+1 damage, against ORK, while wounded",
                 Ward: "power DN 1, pool 2, +1 resilience", Grit: "ignores wounded, immune bleeding"}}
  Brute:
    {kind: threat, tier: 1, resilience: 5, max_wounds: 2, max_shock: 2, defence: 1, strength: 2, keywords: [ORK],
     weapons: {gun: "4 / Salvo 1, pool 2"},
     abilities: {Undying: "on death: revive 5+", Knit: "each turn: regain 1 wounds", Howl: "battlecry: fear 1",
                 Gloom: "-1 defence, aura foes", Shield: "bodyguard, costs 1 ruin", Burst: "on death: blast 1 Mortal"}}
  Grots:
    {mob: 2, resilience: 3, max_wounds: 1, max_shock: 2, defence: 1, strength: 1, abilities: {Undying: "on death: revive 6+"}}
actions:
  - {do: invoke, who: Ada, by: Ada, name: Ward}
  - {do: attack, who: Grots, by: Ada, weapon: gun, full_auto: true, using: [Fury]}
  - {do: attack, who: [Brute, Grots], by: Ada, weapon: blade, all_out: true}
  - {do: pin, who: Ada, by: Brute, weapon: gun}
  - {do: grant, who: Ada, name: Luck, effect: +1 dice, turns: 1}
