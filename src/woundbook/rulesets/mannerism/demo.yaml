# What `woundbook demo` adds to the example: who else is met along the river.
bestiary:
  Toll Guard: {manners: {force: 2, speed: 1, guile: 1}, skills: {spears: 2}}
  River Pirate: {manners: {force: 1, speed: 2, guile: 2}, skills: {blades: 2, boats: 3}}
  Marsh Witch: {manners: {force: 1, speed: 1, guile: 3}, skills: {lore: 3}, spells: {drowning: 3}}
  Old Pike: {manners: {force: 3, speed: 3, guile: 1}, skills: {biting: 3}}

encounters:
  Ambush in the reeds: {River Pirate: 3}
  The sunken shrine: {Marsh Witch: 1, Old Pike: 1}

reinforcements: {Toll Guard: 2}
