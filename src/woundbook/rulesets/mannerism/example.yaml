# A fight at the ferry. Play it with `woundbook run`, or see the odds with `woundbook odds`.
ruleset: mannerism

characters:
  Ila Thorne:
    {manners: {force: 1, speed: 3, guile: 2}, skills: {blades: 3, boats: 1}}
  Oren Vale:
    {manners: {force: 1, speed: 1, guile: 3}, skills: {lore: 3, healing: 2}, spells: {mist: 4}}
  Petra Dunn:
    {manners: {force: 3, speed: 2, guile: 1}, skills: {brawling: 3, craft: 2}}
  Toll Captain:
    {manners: {force: 3, speed: 1, guile: 2}, skills: {blades: 2, command: 2}}

npcs: [Toll Captain]  # players do not see their numbers

# The game has no dice. `answers` holds choices; leave one out and the least harmful is taken.
actions:
  - {do: wear, who: Ila Thorne, piece: mail shirt, quality: 3, track: 2}
  - {do: wear, who: Toll Captain, piece: breastplate, quality: 4, track: 1}
  - {do: conflict, who: Ila Thorne, by: Toll Captain, winner: 6, loser: 3, answers: {track: 2}}
  - {do: wound, who: Petra Dunn, level: 1}
  # A Superficial box is marked, so "X beats Y" now deals a Mortal wound.
  - {do: conflict, who: Petra Dunn, by: Toll Captain, beats: true}
  - {do: conflict, who: Toll Captain, by: Oren Vale, winner: 7, loser: 4}

# How long can Ila hold the gangplank?
forecast:
  rounds: 6
  repeat:
    - one_of:
        - {weight: 3}  # she wins the exchange
        - {weight: 2, do: wound, who: Ila Thorne, level: 2}
        - {weight: 1, do: conflict, who: Ila Thorne, beats: true}
