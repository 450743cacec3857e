# Model-written. The questions ask who feels a certain way, or how someone feels, as shown by events and behavior.
- context: "When the cast list went up, Adaora punched the air. Lennart read it twice, did not find his name, and walked off slowly."
  question: "Who is disappointed?"
  answer: "Lennart"
  wrong: ["Adaora"]
  reply: "Lennart is disappointed at being left off the list."
- context: "Waiting in the wings, Joaquim wiped his palms and checked his notes for the tenth time. Sunniva hummed and did a crossword."
  question: "Who is nervous?"
  answer: "Joaquim"
  wrong: ["Sunniva"]
  reply: "Joaquim is nervous, as his damp palms and constant checking show."
- context: "Mina leaned forward through the whole lecture, scribbling questions. Augustin yawned and counted the ceiling tiles."
  question: "Who was bored?"
  answer: "Augustin"
  wrong: ["Mina"]
  reply: "Augustin was bored enough to count ceiling tiles."
- context: "Rohan waved warmly at a stranger whom he had taken for his aunt, then blushed and hid behind a menu. Elke had not noticed a thing."
  question: "Who felt embarrassed?"
  answer: "Rohan"
  wrong: ["Elke"]
  reply: "Rohan felt embarrassed about his mistake."
- context: "Tomas spent his whole Sunday helping Ngozi move house. She hugged him and said she could never have managed alone."
  question: "Who is expressing gratitude?"
  answer: "Ngozi"
  wrong: ["Tomas"]
  reply: "Ngozi is grateful for the help with her move."
- context: "At the first growl of thunder Calixto dived under the blanket, trembling. Hedda ran to the window to enjoy the show."
  question: "Who is frightened of the storm?"
  answer: "Calixto"
  wrong: ["Hedda"]
  reply: "Calixto is frightened, trembling under the blanket."
- context: "Farah has settled happily into the new city. Her roommate Niall keeps looking at photos of his village and counting the days until he can go back."
  question: "Who is homesick?"
  answer: "Niall"
  wrong: ["Farah"]
  reply: "Niall is homesick for his village."
- context: "Sefa showed everyone in the office the table he had built, beaming each time. Dorothea nodded politely and went back to her screen."
  question: "Who feels proud?"
  answer: "Sefa"
  wrong: ["Dorothea"]
  reply: "Sefa is proud of the table he built."
- context: "Ilya waited outside the theater for an hour because Beatrix forgot their plans. She has apologized four times and still cannot stop thinking about it."
  question: "Who feels guilty?"
  answer: "Beatrix"
  wrong: ["Ilya"]
  reply: "Beatrix feels guilty about forgetting."
- context: "\"That is the third time you've taken my charger!\" snapped Oona, slamming the drawer. Tadashi shrugged and kept whistling."
  question: "Who is annoyed?"
  answer: "Oona"
  wrong: ["Tadashi"]
  reply: "Oona is annoyed about her charger."
- context: "A passer-by, Gaspard, mentioned that he had seen a tortoise by the hedge. Lakshmi, who had been searching for her pet since dawn, let out a long breath."
  question: "Who feels relieved?"
  answer: "Lakshmi"
  wrong: ["Gaspard"]
  reply: "Lakshmi is relieved to have news of her pet."
- context: "Bronwen could not take her eyes off Ahmed's new telescope. \"Why does he always get the things I want?\" she muttered."
  question: "Who is envious?"
  answer: "Bronwen"
  wrong: ["Ahmed"]
  reply: "Bronwen is envious of the telescope."
- context: "Kasimir had known about the visit for weeks. Adanna opened the door, saw her brother who lives overseas, and dropped her cup."
  question: "Who was surprised?"
  answer: "Adanna"
  wrong: ["Kasimir"]
  reply: "Adanna was surprised to see her brother."
- context: "Tapping his foot, Milan looked at the clock every few seconds and sighed at the queue. Behind him, Roya was happily lost in her book."
  question: "Who is impatient?"
  answer: "Milan"
  wrong: ["Roya"]
  reply: "Milan is impatient with the queue."
- context: "To Esteban the instructions made perfect sense. Yumi turned the diagram upside down, frowned and scratched her head."
  question: "Who is confused?"
  answer: "Yumi"
  wrong: ["Esteban"]
  reply: "Yumi is confused by the diagram."
- context: "Zoltan has had his bag packed for a week and wakes up grinning about the trip. Amelie would just as soon stay home."
  question: "Who is excited?"
  answer: "Zoltan"
  wrong: ["Amelie"]
  reply: "Zoltan is excited about the trip."
- context: "Chipo's house is full of friends every evening, just as she likes it. Across the road, Walter wishes that his phone would ring just once."
  question: "Who feels lonely?"
  answer: "Walter"
  wrong: ["Chipo"]
  reply: "Walter feels lonely and longs for a call."
- context: "One sniff of the old milk made Priyanka gag and hold the carton at arm's length. Jarrah, with his blocked nose, smelled nothing."
  question: "Who was disgusted?"
  answer: "Priyanka"
  wrong: ["Jarrah"]
  reply: "Priyanka was disgusted by the smell."
- context: "Anwar's pun left Cecily stone-faced, but Dongmin laughed until he had hiccups."
  question: "Who found the pun funny?"
  answer: "Dongmin"
  wrong: ["Cecily"]
  reply: "Dongmin found it funny enough to get hiccups."
- context: "\"I should never have sold that guitar,\" Rafiq says whenever he hears one. Lieke, who bought it, plays it happily every day."
  question: "Who regrets the sale?"
  answer: "Rafiq"
  wrong: ["Lieke"]
  reply: "Rafiq regrets selling the guitar."
- context: "Their daughter was an hour late. Sinead assumed the bus was slow and dozed off, while Kojo paced the hall and kept dialing her number."
  question: "Who was worried?"
  answer: "Kojo"
  wrong: ["Sinead"]
  reply: "Kojo was worried, pacing and phoning."
- context: "Ayla shook the sealed box, held it to the light and begged for a hint. Benoit did not care what was inside."
  question: "Who is curious?"
  answer: "Ayla"
  wrong: ["Benoit"]
  reply: "Ayla is curious about the box."
- context: "Giulia called the painting a mess, not knowing that it was Hemi's. He went quiet and turned it to face the wall."
  question: "Whose feelings were hurt?"
  answer: "Hemi's"
  wrong: ["Giulia's"]
  reply: "Hemi's feelings were hurt by the remark."
- context: "The thread slipped out of the needle for the ninth time, and Vusi groaned and threw down his sewing. Katrin stitched on peacefully."
  question: "Who is frustrated?"
  answer: "Vusi"
  wrong: ["Katrin"]
  reply: "Vusi is frustrated with the needle."
- context: "\"There's no point, we'll never win,\" sighed Orla. \"We still have ten minutes, and I think we can do it,\" said Naveen."
  question: "Who is hopeful?"
  answer: "Naveen"
  wrong: ["Orla"]
  reply: "Naveen is hopeful that they can still win."
- context: "Tea in hand and feet by the fire, Ioana smiled and thought that there was nowhere she would rather be."
  question: "How does Ioana feel?"
  answer: "Content"
  wrong: ["Restless", "Furious"]
  reply: "Ioana feels content by the fire."
- context: "Desmond buried his old dog under the pear tree. He wept when he saw the empty basket that night."
  question: "What is Desmond feeling?"
  answer: "Grief"
  wrong: ["Boredom", "Envy", "Delight"]
  reply: "Desmond is feeling grief for his dog."
- context: "Stepping out of the tent, Suki saw the northern lights for the first time. She stood open-mouthed and whispered, \"It's so beautiful.\""
  question: "Which word fits her mood?"
  answer: "Awed"
  wrong: ["Irritated", "Indifferent"]
  reply: "Suki is awed by the sight."
- context: "Lorcan believed the caller's story straight away. Meera narrowed her eyes and asked why a real bank would need her password."
  question: "Who is suspicious?"
  answer: "Meera"
  wrong: ["Lorcan"]
  reply: "Meera is suspicious of the caller."
- context: "\"I've got this,\" said Tiago, strolling into the exam with a smile. Hanneke was sure that she had forgotten everything."
  question: "Who feels confident?"
  answer: "Tiago"
  wrong: ["Hanneke"]
  reply: "Tiago feels confident about the exam."
