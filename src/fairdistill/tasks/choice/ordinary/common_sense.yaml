# Model-written. The questions ask for the everyday cause, result or sensible choice in a situation.
- context: "It is pouring outside. By the door Nomvula sees an umbrella and a sun hat."
  question: "Which will keep her drier?"
  answer: "The umbrella"
  wrong: ["The sun hat"]
  reply: "The umbrella will keep her drier."
- context: "Matteo left a bar of chocolate on the dashboard all through a scorching afternoon."
  question: "What has probably happened to it?"
  answer: "It melted"
  wrong: ["It froze", "It grew"]
  reply: "Most likely it melted in the heat."
- context: "A fork, a spoon and a toothpick lie beside a bowl of broth."
  question: "Which is best for eating the broth?"
  answer: "The spoon"
  wrong: ["The fork", "The toothpick"]
  reply: "The spoon is best for broth."
- context: "A wine glass and a rubber ball both roll off the counter onto a stone floor."
  question: "Which is likely to shatter?"
  answer: "The glass"
  wrong: ["The ball"]
  reply: "The glass is likely to shatter."
- context: "Ikram has had nothing to eat since dawn, and her stomach is rumbling."
  question: "How does she feel?"
  answer: "Hungry"
  wrong: ["Full", "Itchy"]
  reply: "She feels hungry."
- context: "After many nights of use, the torch faded until its bulb barely glowed."
  question: "What does it most likely need?"
  answer: "New batteries"
  wrong: ["A longer strap", "A coat of paint", "A good rinse"]
  reply: "It most likely needs new batteries."
- context: "Nobody watered the basil on the windowsill for six weeks."
  question: "What state is it likely to be in?"
  answer: "Dried out"
  wrong: ["Lush and green"]
  reply: "The basil is likely to be dried out."
- context: "Joon has to cut some wrapping paper. On the table are scissors, a stapler and a candle."
  question: "What should he pick up?"
  answer: "The scissors"
  wrong: ["The stapler", "The candle"]
  reply: "He should pick up the scissors."
- context: "Zuleika tosses a cork and a pebble into the pond."
  question: "Which one sinks?"
  answer: "The pebble"
  wrong: ["The cork"]
  reply: "The pebble sinks to the bottom."
- context: "After being awake all night, Anton keeps yawning and can hardly hold his eyes open."
  question: "What does he need most?"
  answer: "Sleep"
  wrong: ["Exercise", "A haircut"]
  reply: "He needs sleep most of all."
- context: "The baby has finally dozed off in the next room, and nobody wants to wake her."
  question: "How should everyone talk?"
  answer: "Quietly"
  wrong: ["Loudly"]
  reply: "Everyone should talk quietly."
- context: "Smoke filled the kitchen, and the slices came out of the toaster like charcoal."
  question: "What went wrong?"
  answer: "The toast burned"
  wrong: ["The milk spilled", "The sink leaked"]
  reply: "The toast burned in the toaster."
- context: "Packing for a week of skiing, Catalina has room for either a padded jacket or a pair of sandals."
  question: "Which is more useful on the slopes?"
  answer: "The jacket"
  wrong: ["The sandals"]
  reply: "The jacket is more useful on the slopes."
- context: "Rashid stepped out of the pool, dripping from head to toe."
  question: "What will he use to dry himself?"
  answer: "A towel"
  wrong: ["A comb", "A hose", "A plate"]
  reply: "He will use a towel."
- context: "A child lets go of a helium balloon in the middle of a field."
  question: "What does the balloon do?"
  answer: "Floats upward"
  wrong: ["Drops like a stone"]
  reply: "The balloon floats upward."
- context: "The light fitting is far above Noemi's head. She has a cushion, a doormat and a stepladder to hand."
  question: "What should she stand on?"
  answer: "The stepladder"
  wrong: ["The cushion", "The doormat"]
  reply: "She should stand on the stepladder."
- context: "When the final whistle confirmed that they had won the cup, the players hugged and cheered."
  question: "What was their mood?"
  answer: "Delighted"
  wrong: ["Bored", "Ashamed"]
  reply: "The players were delighted."
- context: "Ferhat and Lotte set off together for the same town, 30 km away on an empty road. Ferhat goes by motorbike and Lotte walks."
  question: "Who will get there sooner?"
  answer: "Ferhat"
  wrong: ["Lotte"]
  reply: "Ferhat will get there sooner on the motorbike."
- context: "The plug is in the bath, the tap is running full, and everyone has forgotten about it."
  question: "What will happen in the end?"
  answer: "It will overflow"
  wrong: ["It will empty", "It will shrink"]
  reply: "In the end it will overflow."
- context: "Two identical suitcases stand in the hall. The brown one is empty, and the grey one is full of bricks."
  question: "Which is harder to lift?"
  answer: "The grey one"
  wrong: ["The brown one"]
  reply: "The grey one is harder to lift."
- context: "Adaeze accidentally treads on a stranger's foot in a crowded tram."
  question: "What is the polite thing to say?"
  answer: "Sorry"
  wrong: ["Congratulations", "Happy birthday"]
  reply: "The polite thing to say is sorry."
- context: "The tray has just come out of a very hot oven. Oven gloves and a paper tissue are lying nearby."
  question: "What should Paavo hold it with?"
  answer: "The oven gloves"
  wrong: ["The paper tissue"]
  reply: "He should hold it with the oven gloves."
- context: "Shirin rode over some broken glass and heard a hiss from her front wheel."
  question: "What has she probably got?"
  answer: "A flat tyre"
  wrong: ["A loose saddle", "A rusty bell"]
  reply: "She has probably got a flat tyre."
- context: "The needle on the van's fuel gauge is almost at empty."
  question: "Where should the driver stop soon?"
  answer: "A petrol station"
  wrong: ["A flower shop", "A playground", "An art gallery"]
  reply: "The driver should stop at a petrol station."
- context: "Teo hung one wet shirt in the sun and left another balled up in a plastic bag."
  question: "Which will dry first?"
  answer: "The one in the sun"
  wrong: ["The one in the bag"]
  reply: "The one in the sun will dry first."
- context: "The milk smells sour and has lumps in it."
  question: "What is the sensible thing to do?"
  answer: "Pour it away"
  wrong: ["Serve it to guests"]
  reply: "The sensible thing is to pour it away."
- context: "Marguerite wants to rub out a pencil mark. Her case holds a ruler, a marker and an eraser."
  question: "Which will do the job?"
  answer: "The eraser"
  wrong: ["The ruler", "The marker"]
  reply: "The eraser will do the job."
- context: "Muddy paw prints run from the cat flap straight across the clean tiles."
  question: "Who most likely made them?"
  answer: "The cat"
  wrong: ["The postman", "The goldfish"]
  reply: "The cat most likely made them."
- context: "The crossing signal is red, and lorries are speeding past in both directions."
  question: "What should a pedestrian do?"
  answer: "Wait at the kerb"
  wrong: ["Run across", "Sit in the road"]
  reply: "A pedestrian should wait at the kerb."
- context: "Ilias can hardly hear the radio, because its volume is set so low."
  question: "What would help?"
  answer: "Turning it up"
  wrong: ["Switching it off", "Walking further away"]
  reply: "Turning it up would help."
