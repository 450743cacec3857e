# Model-written. The questions ask for a small sum, a count or a comparison of amounts.
- context: "Wanjiru had 5 stamps and bought 3 more at the kiosk."
  question: "How many stamps does she have now?"
  answer: "8"
  wrong: ["2", "5"]
  reply: "She now has 8 stamps."
- context: "A ferry ticket costs $7. Tomasz pays with a $10 note."
  question: "How much change should he get?"
  answer: "$3"
  wrong: ["$7", "$5", "$17"]
  reply: "He should get $3 in change."
- context: "Lucía scored 48 points in the word game, and Haruto scored 31."
  question: "Who scored more?"
  answer: "Lucía"
  wrong: ["Haruto"]
  reply: "Lucía had the higher score."
- context: "There are two benches in the courtyard, and three people are sitting on each."
  question: "How many people are on the benches altogether?"
  answer: "Six"
  wrong: ["Five", "Nine"]
  reply: "There are six people on the benches."
- context: "The steel flask costs 22 euros. The glass flask costs 9 euros."
  question: "Which one is cheaper?"
  answer: "The glass flask"
  wrong: ["The steel flask"]
  reply: "The glass flask is the cheaper one."
- context: "Eight dumplings were shared equally between Minh and his cousin."
  question: "How many did each of them get?"
  answer: "Four"
  wrong: ["Eight", "Two", "Six"]
  reply: "Each of them got four dumplings."
- context: "A minibus set off with 9 passengers. At the clinic 2 got off, and nobody got on."
  question: "How many passengers were left on board?"
  answer: "7"
  wrong: ["11", "9"]
  reply: "That left 7 passengers on board."
- context: "In the vote for a club mascot, the otter got 54 votes, the falcon 20 and the badger 13."
  question: "Which animal won?"
  answer: "The otter"
  wrong: ["The falcon", "The badger"]
  reply: "The otter won, with 54 votes."
- context: "Farida swam 10 lengths before breakfast and another 10 after work."
  question: "What was her total for the day?"
  answer: "20 lengths"
  wrong: ["10 lengths", "30 lengths"]
  reply: "She swam 20 lengths in all."
- context: "All umbrellas are half price today. The one Declan wants normally costs £12."
  question: "What will he pay for it today?"
  answer: "£6"
  wrong: ["£24", "£12", "£9"]
  reply: "He will pay £6 for the umbrella."
- context: "Three friends counted their shells. Ama had 6, Rustam had 11 and Noor had 25."
  question: "Who had collected the most?"
  answer: "Noor"
  wrong: ["Ama", "Rustam"]
  reply: "Noor had collected the most, with 25 shells."
- context: "The hall needs 50 chairs for the recital. So far 40 have been set out."
  question: "How many more are needed?"
  answer: "10"
  wrong: ["90", "40"]
  reply: "Another 10 chairs are needed."
- context: "Our quiz team has four members, and one more is joining tonight."
  question: "How big will the team be then?"
  answer: "Five people"
  wrong: ["Three people"]
  reply: "The team will then have five people."
- context: "A skein of wool is $4. Ingrid buys two."
  question: "What does she spend?"
  answer: "$8"
  wrong: ["$6", "$2"]
  reply: "She spends $8 on the wool."
- context: "The canal path is 3 km long, while the orchard path is 14 km."
  question: "Which is the shorter walk?"
  answer: "The canal path"
  wrong: ["The orchard path"]
  reply: "The canal path is shorter, at just 3 km."
- context: "Kwabena brought 6 mangoes to the office and gave all 6 away."
  question: "How many of those mangoes did he keep?"
  answer: "Zero"
  wrong: ["Six", "Three"]
  reply: "He kept zero, since he gave every mango away."
- context: "It was 15 degrees in the greenhouse at sunrise. By lunch it had warmed up by 5 degrees."
  question: "What was the temperature at lunch?"
  answer: "20 degrees"
  wrong: ["10 degrees", "15 degrees", "25 degrees"]
  reply: "It was 20 degrees at lunch."
- context: "Stall A sold 17 lanterns. Stall B sold 60."
  question: "Which stall sold more lanterns?"
  answer: "Stall B"
  wrong: ["Stall A"]
  reply: "Stall B sold more lanterns."
- context: "Each tray holds 10 seedlings, and Meilin has filled 3 trays."
  question: "How many seedlings is that?"
  answer: "30"
  wrong: ["13", "20"]
  reply: "That makes 30 seedlings."
- context: "The taxi fare came to 20 dinars. Yusuf and Karim split it evenly."
  question: "What did each pay?"
  answer: "10 dinars"
  wrong: ["40 dinars", "20 dinars"]
  reply: "Each of them paid 10 dinars."
- context: "Zofia's phone has 12% of its charge left, and Mateus's has 85%."
  question: "Whose battery is lower?"
  answer: "Zofia's"
  wrong: ["Mateus's"]
  reply: "Zofia's battery is lower, at 12%."
- context: "The guest house has 7 rooms. Tonight 6 of them are taken."
  question: "How many are still free?"
  answer: "One"
  wrong: ["Two", "Six", "Seven"]
  reply: "Just one room is still free."
- context: "A bowl of noodles is $6 and a lemonade is $3. Sione orders one of each."
  question: "What does his bill come to?"
  answer: "$9"
  wrong: ["$3", "$18"]
  reply: "His bill comes to $9."
- context: "Last season the club had 14 rowers. This season it has 29."
  question: "What happened to the number of rowers?"
  answer: "It went up"
  wrong: ["It went down", "It stayed the same"]
  reply: "It went up, from 14 to 29."
- context: "Anjali is doubling a sauce that normally takes 3 cloves of garlic."
  question: "How many cloves should she use?"
  answer: "6"
  wrong: ["3", "5", "9"]
  reply: "She should use 6 cloves of garlic."
- context: "Bashir has 15 dollars to spend. The puzzle is 11 dollars, the kite is 35 and the drum is 70."
  question: "Which can he afford?"
  answer: "The puzzle"
  wrong: ["The kite", "The drum"]
  reply: "He can afford the puzzle, which is 11 dollars."
- context: "From a rope 10 metres long, the sailor cut off 4 metres."
  question: "What length remains?"
  answer: "6 metres"
  wrong: ["14 metres"]
  reply: "There are 6 metres of rope left."
- context: "One aquarium holds 90 litres. A second holds 40 litres, and a third 200 litres."
  question: "Which has the smallest capacity?"
  answer: "The second"
  wrong: ["The first", "The third"]
  reply: "The second is the smallest, at 40 litres."
- context: "Thandeka packed two shirts. Then she added two more. At the last moment she put in one extra."
  question: "How many shirts did she pack in total?"
  answer: "Five"
  wrong: ["Four", "Three"]
  reply: "She packed five shirts in total."
- context: "The choir raised 300 pesos with its raffle and 100 pesos with its book stall."
  question: "Which brought in more money?"
  answer: "The raffle"
  wrong: ["The book stall"]
  reply: "The raffle brought in more, at 300 pesos."
