# Model-written. The questions ask who did an everyday thing, which the details of the scene reveal.
- context: "Either Bongani or Elsa painted the fence green this morning. Bongani has wet green paint up to the elbows, and Elsa has only just woken up."
  question: "Who painted the fence?"
  answer: "Bongani"
  wrong: ["Elsa"]
  reply: "Bongani painted it, as the wet paint on his arms shows."
- context: "Only Hugo and Samira have keys to the shed. It was unlocked with a key on Saturday, when Hugo was abroad with his in his pocket."
  question: "Who unlocked the shed?"
  answer: "Samira"
  wrong: ["Hugo"]
  reply: "It was Samira, the only key holder who was around."
- context: "The dog came home muddy and tired. Niamh was hanging up the leash and pulling off her boots, while Takumi was still in the bath he had run an hour before."
  question: "Who walked the dog?"
  answer: "Niamh"
  wrong: ["Takumi"]
  reply: "Niamh walked the dog, having just come in with the leash."
- context: "Ines and Kamal share an office. A note on the repaired printer reads, \"Fixed it while you were at lunch, Ines. You owe me a coffee.\""
  question: "Which of them repaired the printer?"
  answer: "Kamal"
  wrong: ["Ines"]
  reply: "Kamal repaired it and left the note for his office mate."
- context: "Folake and Jasper agreed that whoever lost at cards would take out the rubbish, and the loser did. Jasper won."
  question: "Who took out the rubbish?"
  answer: "Folake"
  wrong: ["Jasper"]
  reply: "Folake took it out after losing the game."
- context: "Two friends, Milos and Aaliyah, hiked to the summit alone. The photo, taken by hand from across the ridge, shows Milos waving with both arms."
  question: "Who took the photo?"
  answer: "Aaliyah"
  wrong: ["Milos"]
  reply: "Aaliyah took it, since her companion is far off in the picture."
- context: "Sunita and Erik split the chores so that one did the ironing and the other mowed the lawn. Sunita came in with grass clippings all over her shoes and put the mower away."
  question: "Who did the ironing?"
  answer: "Erik"
  wrong: ["Sunita"]
  reply: "Erik did the ironing, as the other chore was taken."
- context: "At the end of the meal, Dalia tapped her card on the reader. Connor, who had left his wallet at home, promised to return the favor."
  question: "Who paid for the meal?"
  answer: "Dalia"
  wrong: ["Connor"]
  reply: "Dalia paid, using her card."
- context: "One of the two flatmates filled in the crossword in Greek. Owen does not know a single Greek letter, whereas Hyejin studied the language for years."
  question: "Who filled in the crossword?"
  answer: "Hyejin"
  wrong: ["Owen"]
  reply: "It was Hyejin, the one who knows Greek."
- context: "Rashid and Tove take turns watering the ferns, and neither ever skips a day. Yesterday it was Tove's turn."
  question: "Who watered the ferns today?"
  answer: "Rashid"
  wrong: ["Tove"]
  reply: "Rashid watered them, since today was his turn."
- context: "The last slice of blueberry pie has vanished. Anika says that she never touched it, and Cedric, grinning with a purple tongue, says it was delicious."
  question: "Who ate the slice?"
  answer: "Cedric"
  wrong: ["Anika"]
  reply: "Cedric ate it, judging by his tongue and his review."
- context: "Jamal sang the solo at Friday's concert in place of Piotr, who had lost his voice."
  question: "Who did the audience hear in the solo?"
  answer: "Jamal"
  wrong: ["Piotr"]
  reply: "The audience heard Jamal, who stepped in."
- context: "The last person to leave the studio always sets the alarm, and last night was no exception. Rosa said good night at six to Thabo, the only one still working."
  question: "Who set the alarm?"
  answer: "Thabo"
  wrong: ["Rosa"]
  reply: "Thabo set it, as he left last."
- context: "Yara's kick sent the ball sailing over Finn's head and straight through the greenhouse roof."
  question: "Who broke the glass?"
  answer: "Yara"
  wrong: ["Finn"]
  reply: "Yara broke it with that kick."
- context: "Gita unwrapped a hand-knitted hat. \"I dropped a few stitches near the top,\" admitted Lorenzo, \"but it should be warm.\""
  question: "Who knitted the hat?"
  answer: "Lorenzo"
  wrong: ["Gita"]
  reply: "Lorenzo knitted it, dropped stitches and all."
- context: "Moana and Isaac were the only ones fishing from the pier. Moana carried home a mackerel from her own hook, and Isaac's bucket stayed empty."
  question: "Who caught something?"
  answer: "Moana"
  wrong: ["Isaac"]
  reply: "Moana did, landing a mackerel."
- context: "Snow had been cleared from the path by seven. Looking out from the bedroom, Agnes saw her neighbor Darius leaning on a shovel at the end of it, red-faced and puffing."
  question: "Who cleared the path?"
  answer: "Darius"
  wrong: ["Agnes"]
  reply: "Darius cleared it with the shovel."
- context: "Chiara whispered the surprise to her cousin, although Nasser had begged her to keep it quiet as he had."
  question: "Who gave away the secret?"
  answer: "Chiara"
  wrong: ["Nasser"]
  reply: "Chiara gave it away by telling her cousin."
- context: "A tiny set of paw prints runs through the spilled flour and out of the cat flap. The household has a kitten and a huge wolfhound."
  question: "Which pet walked through the flour?"
  answer: "The kitten"
  wrong: ["The wolfhound"]
  reply: "It was the kitten, given the tiny prints and the cat flap."
- context: "Bjorn had meant to book the tickets, but when he logged on he found a confirmation showing that Adwoa had beaten him to it."
  question: "Who booked the tickets?"
  answer: "Adwoa"
  wrong: ["Bjorn"]
  reply: "Adwoa booked them first."
- context: "The tent was put up by Xiomara, with Declan offering advice from a deck chair."
  question: "Who hammered in the pegs?"
  answer: "Xiomara"
  wrong: ["Declan"]
  reply: "Xiomara did, as she was the one putting up the tent."
- context: "Of Luca, Parisa and Joon, one brought the lemonade to the picnic. Luca brought only plates, and Joon came empty-handed."
  question: "Who brought the lemonade?"
  answer: "Parisa"
  wrong: ["Luca", "Joon"]
  reply: "Parisa brought it, since the other two did not."
- context: "After ten minutes with the jack and the wrench, Salma tightened the last nut. Wiremu had held the torch throughout."
  question: "Who changed the tire?"
  answer: "Salma"
  wrong: ["Wiremu"]
  reply: "Salma changed it, using the jack and the wrench."
- context: "Edith asked Manoj to return her overdue books. He dropped them through the slot on his way to work."
  question: "Who took the books back?"
  answer: "Manoj"
  wrong: ["Edith"]
  reply: "Manoj took them back as a favor."
- context: "Someone in the two-person cabin snored all night. Tunde slept soundly, while Casper lay awake until dawn listening to the noise."
  question: "Who snored?"
  answer: "Tunde"
  wrong: ["Casper"]
  reply: "Tunde snored, being the only one asleep."
- context: "The winning poem was entered under the pen name Blue Heron. When that name was called, Linh stood up to accept, and Gareth clapped from the next seat."
  question: "Who wrote the winning poem?"
  answer: "Linh"
  wrong: ["Gareth"]
  reply: "Linh wrote it under a pen name."
- context: "Marek passed to Ayodele, who headed the ball into the net."
  question: "Who scored?"
  answer: "Ayodele"
  wrong: ["Marek"]
  reply: "Ayodele scored with a header."
- context: "Only Zofia and Hassan were in the lift when the button for the ninth floor was pressed. Zofia was wedged at the back behind a mattress, far out of reach of the panel."
  question: "Who pressed the button?"
  answer: "Hassan"
  wrong: ["Zofia"]
  reply: "Hassan pressed it, as only he could reach."
- context: "Kenji woke to find a blanket tucked around him on the couch. Nobody but Odile had been in the house with him."
  question: "Who put the blanket there?"
  answer: "Odile"
  wrong: ["Kenji"]
  reply: "Odile put it there while he slept."
- context: "The logbook shows that Amina had the van from eight until noon and Rhys from noon until five. It was filled with fuel at half past ten by the person using it."
  question: "Who refueled the van?"
  answer: "Amina"
  wrong: ["Rhys"]
  reply: "Amina refueled it during her morning slot."
