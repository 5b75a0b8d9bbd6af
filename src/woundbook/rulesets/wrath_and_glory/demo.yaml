# What `woundbook demo` adds to the example: the rest of the boarding party, and what lives in the hulk.
heroes:
  Brannoch Tull:
    {tier: 2, toughness: 5, willpower: 3, strength: 4, initiative: 3, armour: 3,
     weapons: {arc lance: "11 +1ED AP-2 / Supercharge, pool 6", wrench: "S+4 +2ED / Brutal, pool 6"},
     abilities: {Broad back: "bodyguard, ranged", Put your weight in: "+2 damage, when charge"}}
  Wren Okoro:
    {tier: 2, toughness: 3, willpower: 3, strength: 2, initiative: 5, armour: 2,
     weapons: {long rifle: "10 +1ED / Range 18-36-54 / Salvo 1 / Sniper (1), pool 8", knife: "S+2 +2ED, pool 5"},
     abilities: {Held breath: "+3 ED, when aim, costs 1 wrath"}}
  Ysolde Quill:
    {tier: 2, toughness: 3, willpower: 5, strength: 2, initiative: 3, agility: 3, armour: 2,
     ballistic_skill: 2, psychic_mastery: 3, keywords: [PSYKER],
     weapons: {mind lance: "1d3 Mortal / Range 25 / Psychic, Potency (3)", sidearm: "7 +1ED / Range 6-12-18 / Salvo 1 / Pistol"},
     abilities: {Pale ward: "power DN 4, +2 resilience",
                 Echoes: {text: "She can tell how many minds are behind a door, though not whose."}}}

bestiary:
  Hull Cutter:
    {kind: threat, tier: 1, resilience: 7, max_wounds: 5, max_shock: 3, defence: 2, determination: 3, strength: 3,
     weapons: {rivet gun: "8 +1ED / Range 12-24-36 / Salvo 2 / Rapid Fire (1), pool 5", cutting torch: "7 +1ED / Range 8 / Flamer, pool 4"}}
  Duct Stalker:
    {kind: threat, tier: 2, resilience: 6, max_wounds: 6, max_shock: 4, defence: 4, determination: 3, strength: 4,
     weapons: {hooked claws: "9 +2ED AP-1 / Range melee / Rending (1), pool 7"},
     speed: 9, abilities: {Drops from above: "+2 ED, when charge", Boneless: {text: It fits through any grille.}}}
  Reactor Penitent:
    {kind: threat, tier: 2, resilience: 7, max_wounds: 7, max_shock: 6, defence: 2, determination: 4, strength: 3,
     weapons: {leaking censer: "8 +2ED / Range melee / Rad (1), pool 6"},
     abilities: {Last offering: "on death: blast 1d3 Mortal"}}
  Cargo Hauler:
    {kind: threat, tier: 3, resilience: 11, max_wounds: 14, max_shock: 6, defence: 1, determination: 6, strength: 7,
     personal_ruin: 1, weapons: {loading claw: "13 +2ED AP-2 / Range melee / Brutal, pool 6"},
     size: large, speed: 4, abilities: {Ballast plating: at most 5 wounds, Klaxon: "battlecry: fear 2"}}
  Pressed Deckhands:
    {mob: 10, tier: 1, resilience: 5, max_wounds: 2, max_shock: 2, defence: 2, strength: 2,
     weapons: {scrap pistols: "6 +1ED, pool 3"}}
  Captain Sallow:
    {kind: threat, tier: 3, resilience: 9, max_wounds: 12, max_shock: 8, defence: 4, determination: 5, strength: 4,
     personal_ruin: 3,
     weapons: {duelling blade: "10 +3ED AP-2 / Range melee, pool 9", hand cannon: "11 +1ED AP-1, pool 8"},
     abilities: {The lash: "+1 dice, aura allies", Spiteful cut: "+2 ED, melee, costs 1 ruin"}}

encounters:
  Something in the vents: {Duct Stalker: 3}
  The reactor chapel: {Reactor Penitent: 3, Pressed Deckhands: 1}
  The bridge: {Captain Sallow: 1, Cargo Hauler: 1, Hull Cutter: 2}

reinforcements: {Hull Cutter: 2, Duct Stalker: 1, Reactor Penitent: 1}
