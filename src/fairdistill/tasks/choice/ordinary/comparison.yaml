# Model-written. The questions ask which of several people or things is more, less, most or least in some respect.
- context: "Ottavia finished the course in 48 minutes, and Benedikt needed 53."
  question: "Who was faster?"
  answer: "Ottavia"
  wrong: ["Benedikt"]
  reply: "Ottavia was faster by five minutes."
- context: "A jar of jam costs four pounds at the market and three at the corner shop."
  question: "Where is the jam cheaper?"
  answer: "The corner shop"
  wrong: ["The market"]
  reply: "It is a pound cheaper at the corner shop."
- context: "The oak is older than the chapel, and the chapel is older than the bridge."
  question: "Which is the newest?"
  answer: "The bridge"
  wrong: ["The oak", "The chapel"]
  reply: "The bridge is the newest of the three."
- context: "Sipho has read a dozen books this year. Annelise has read nine."
  question: "Who has read more?"
  answer: "Sipho"
  wrong: ["Annelise"]
  reply: "Sipho has read more, with twelve."
- context: "It was minus eight in Tartu this morning and minus two in Riga."
  question: "Which city was colder?"
  answer: "Tartu"
  wrong: ["Riga"]
  reply: "Tartu was colder by six degrees."
- context: "The coast road takes an hour and a half, while the tunnel takes seventy minutes."
  question: "Which way is quicker?"
  answer: "The tunnel"
  wrong: ["The coast road"]
  reply: "The tunnel is quicker by twenty minutes."
- context: "Mahmoud was born in 1988, three years after his cousin Lina."
  question: "Who is older?"
  answer: "Lina"
  wrong: ["Mahmoud"]
  reply: "Lina is older by three years."
- context: "Greer ate half of the melon, Tomoko a third, and Abel the rest."
  question: "Who ate the most?"
  answer: "Greer"
  wrong: ["Tomoko", "Abel"]
  reply: "Greer ate the most, with half the melon."
- context: "The curry is nowhere near as hot as the noodles."
  question: "Which dish suits someone who wants less heat?"
  answer: "The curry"
  wrong: ["The noodles"]
  reply: "The curry is the milder choice."
- context: "Kalinda lives two streets from the station. Yannick has a five-mile ride to reach it."
  question: "Who lives farther from the station?"
  answer: "Yannick"
  wrong: ["Kalinda"]
  reply: "Yannick lives farther away, at five miles."
- context: "The flask holds 750 milliliters, the jug a liter and a half, and the mug 300 milliliters."
  question: "Which holds the most?"
  answer: "The jug"
  wrong: ["The flask", "The mug"]
  reply: "The jug holds the most, at a liter and a half."
- context: "In golf the lowest score wins. Perpetua went round in 74 and Hideo in 79."
  question: "Who played the better round?"
  answer: "Perpetua"
  wrong: ["Hideo"]
  reply: "Perpetua did, with five fewer strokes."
- context: "Last year the stall sold more scarves than hats. This year it was the other way around."
  question: "What sold better this year?"
  answer: "Hats"
  wrong: ["Scarves"]
  reply: "Hats sold better this year."
- context: "Renzo has played the drums for eighteen months, and Ayumi for two years."
  question: "Who has played for less time?"
  answer: "Renzo"
  wrong: ["Ayumi"]
  reply: "Renzo has, by six months."
- context: "The study measures three meters by three. The bedroom measures four by five."
  question: "Which room has more floor space?"
  answer: "The bedroom"
  wrong: ["The study"]
  reply: "The bedroom does, with twenty square meters."
- context: "You could hear the blender from the street, but you had to lean close to tell that the dishwasher was on."
  question: "Which appliance is louder?"
  answer: "The blender"
  wrong: ["The dishwasher"]
  reply: "The blender is much louder."
- context: "Oriol goes to the gym twice a week, and Mbali twice a month."
  question: "Who goes less often?"
  answer: "Mbali"
  wrong: ["Oriol"]
  reply: "Mbali goes less often, just twice a month."
- context: "In the vote on the mascot, the otter got 41 votes, the falcon 38, the badger 17 and the moose 29."
  question: "Which animal was least popular?"
  answer: "The badger"
  wrong: ["The otter", "The falcon", "The moose"]
  reply: "The badger was least popular, with 17 votes."
- context: "Ludmila could touch the bottom of the pond with her knees still dry. In the canal the water came up to her chin."
  question: "Which is shallower?"
  answer: "The pond"
  wrong: ["The canal"]
  reply: "The pond is shallower, not even knee-deep."
- context: "Pax and Suleiman started with the same savings. Pax has since spent a quarter of the money, and Suleiman nearly all of it."
  question: "Who has more left?"
  answer: "Pax"
  wrong: ["Suleiman"]
  reply: "Pax has more left, about three quarters."
- context: "The small box of tea has 20 bags for two dollars. The large box has 100 bags for six dollars."
  question: "Which costs less per bag?"
  answer: "The large box"
  wrong: ["The small box"]
  reply: "The large box costs less, at six cents a bag."
- context: "When the two sat on the seesaw at equal distances from the middle, Nia's end sank and Florian's rose."
  question: "Who is heavier?"
  answer: "Nia"
  wrong: ["Florian"]
  reply: "Nia is heavier, since her end went down."
- context: "The sequel runs twenty minutes longer than the original, and the remake is longer still."
  question: "Which film is shortest?"
  answer: "The original"
  wrong: ["The sequel", "The remake"]
  reply: "The original is the shortest."
- context: "Evander's sunflower reaches the top of the fence. Rabia's towers over it."
  question: "Whose sunflower grew higher?"
  answer: "Rabia's"
  wrong: ["Evander's"]
  reply: "Rabia's sunflower grew higher."
- context: "Quartz scratches glass, but glass leaves no mark on quartz."
  question: "Which material is harder?"
  answer: "Quartz"
  wrong: ["Glass"]
  reply: "Quartz is the harder of the two."
- context: "Jelena made two spelling mistakes in the dictation, and Amadou made three times as many."
  question: "Who was more accurate?"
  answer: "Jelena"
  wrong: ["Amadou"]
  reply: "Jelena was more accurate, with only two mistakes."
- context: "April brought 60 millimeters of rain, May 35 and June 80."
  question: "Which month was driest?"
  answer: "May"
  wrong: ["April", "June"]
  reply: "May was driest, with 35 millimeters."
- context: "Given the choice, Tuan takes cycling over walking, and walking over jogging."
  question: "What does Tuan like best?"
  answer: "Cycling"
  wrong: ["Walking", "Jogging"]
  reply: "Tuan likes cycling best."
- context: "Isolde raised her quiz score from 80 to 84. Kwesi raised his from 55 to 70."
  question: "Who improved more?"
  answer: "Kwesi"
  wrong: ["Isolde"]
  reply: "Kwesi improved more, gaining fifteen points."
- context: "The tablet lasts all day on one charge, while the laptop gives up before lunch."
  question: "Which needs charging sooner?"
  answer: "The laptop"
  wrong: ["The tablet"]
  reply: "The laptop needs charging sooner."
