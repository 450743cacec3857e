# Model-written. The questions ask what a word or a phrase means where it is used.
- context: "The pumpkin was so enormous that it took three people to lift it."
  question: "What does 'enormous' mean?"
  answer: "Very big"
  wrong: ["Very ripe", "Very cheap"]
  reply: "Enormous means very big."
- context: "Chidi went to the bank to pay in his wages."
  question: "What is the 'bank' here?"
  answer: "A place for money"
  wrong: ["The side of a river"]
  reply: "Here the bank is a place for money."
- context: "The exam was a piece of cake, and Liesel finished with half an hour to spare."
  question: "What does 'a piece of cake' say about the exam?"
  answer: "It was easy"
  wrong: ["It was long", "It was about baking"]
  reply: "The phrase means it was easy."
- context: "At dusk a bat flew out of the cave, hunting moths."
  question: "Which kind of 'bat' is meant?"
  answer: "An animal"
  wrong: ["A wooden club"]
  reply: "The bat here is an animal."
- context: "Please keep your speech brief, as we have only two minutes."
  question: "Which word could replace 'brief'?"
  answer: "Short"
  wrong: ["Funny", "Loud", "Formal"]
  reply: "Short could replace it."
- context: "Reviewers called the first hotel spotless and the second one filthy."
  question: "Which of their words means very clean?"
  answer: "Spotless"
  wrong: ["Filthy"]
  reply: "Spotless means very clean."
- context: "The organisers postponed the regatta until the wind had dropped."
  question: "What did they do to the regatta?"
  answer: "Put it off"
  wrong: ["Sped it up", "Paid for it"]
  reply: "They put it off until later."
- context: "Tamar was feeling under the weather, so she stayed in bed and rang the doctor."
  question: "How was Tamar feeling?"
  answer: "Ill"
  wrong: ["Cheerful", "Soaked"]
  reply: "She was feeling ill."
- context: "One witness shouted, another chatted, and a third whispered."
  question: "Which verb means spoke very softly?"
  answer: "Whispered"
  wrong: ["Shouted", "Chatted"]
  reply: "Whispered means spoke very softly."
- context: "This rucksack is so light that I forget I am carrying it."
  question: "In this sentence, what does 'light' mean?"
  answer: "Not heavy"
  wrong: ["Not dark"]
  reply: "Here it means not heavy."
- context: "Ngozi purchased a second-hand cello at the market."
  question: "What is a plainer word for 'purchased'?"
  answer: "Bought"
  wrong: ["Mended", "Played", "Dropped"]
  reply: "A plainer word is bought."
- context: "The cottage has been vacant since the last family moved out."
  question: "What does 'vacant' tell us about the cottage?"
  answer: "It is empty"
  wrong: ["It is crowded", "It is expensive"]
  reply: "It tells us that it is empty."
- context: "Could you give me a hand with these boxes?"
  question: "What is the speaker asking for?"
  answer: "Help"
  wrong: ["Applause", "Gloves"]
  reply: "The speaker is asking for help."
- context: "Arjun described the climb as perilous and the view as splendid."
  question: "Which word means dangerous?"
  answer: "Perilous"
  wrong: ["Splendid"]
  reply: "Perilous means dangerous."
- context: "Bronwen seldom eats out, perhaps once or twice a year."
  question: "Which word is closest to 'seldom'?"
  answer: "Rarely"
  wrong: ["Often", "Always"]
  reply: "Rarely is closest in meaning."
- context: "We should book a table before the restaurant fills up."
  question: "What does 'book' mean here?"
  answer: "Reserve"
  wrong: ["Read", "Build"]
  reply: "Here it means to reserve."
- context: "In the story, the fox is cunning, the ox is sturdy and the mouse is timid."
  question: "Which word means shy?"
  answer: "Timid"
  wrong: ["Cunning", "Sturdy"]
  reply: "Timid means shy."
- context: "The new roof cost an arm and a leg, and it used up all their savings."
  question: "What is being said about the roof?"
  answer: "It was expensive"
  wrong: ["It was leaky", "It was ugly"]
  reply: "The saying means it was expensive."
- context: "Sailors call the front of a boat the bow and the back the stern."
  question: "Which term names the front?"
  answer: "The bow"
  wrong: ["The stern"]
  reply: "The bow is the front of a boat."
- context: "Fumiko was furious when she saw the scratch on her new car."
  question: "Which word is nearest in meaning to 'furious'?"
  answer: "Angry"
  wrong: ["Curious", "Sleepy", "Proud"]
  reply: "Angry is nearest in meaning."
- context: "The stream is shallow here, barely covering our ankles."
  question: "Which word means the reverse of 'shallow'?"
  answer: "Deep"
  wrong: ["Narrow", "Clear"]
  reply: "Deep means the reverse of shallow."
- context: "Osvaldo struck a match and lit the stove."
  question: "What is the 'match' in this sentence?"
  answer: "A small fire stick"
  wrong: ["A sports contest", "A suitable partner"]
  reply: "The match here is a small fire stick."
- context: "The gala is an annual event, and the newsletter is weekly."
  question: "Which word means once a year?"
  answer: "Annual"
  wrong: ["Weekly"]
  reply: "Annual means once a year."
- context: "The contract says that work will commence at once and cease in winter."
  question: "Which word means stop?"
  answer: "Cease"
  wrong: ["Commence"]
  reply: "Cease means stop."
- context: "These bottles are reusable, so please bring them back."
  question: "What can be done with the bottles?"
  answer: "They can be used again"
  wrong: ["They can be eaten", "They can be folded flat"]
  reply: "They can be used again."
- context: "Dilnoza promised to keep an eye on the luggage while her friend bought tickets."
  question: "What did she promise to do with the luggage?"
  answer: "Watch it"
  wrong: ["Sell it", "Unpack it", "Weigh it"]
  reply: "She promised to watch it."
- context: "The twins' coats are identical, right down to the buttons."
  question: "What does 'identical' mean?"
  answer: "Exactly alike"
  wrong: ["Badly torn", "Far too small"]
  reply: "Identical means exactly alike."
- context: "Grandfather mended the net, folded it and stowed it away."
  question: "Which of the verbs means repaired?"
  answer: "Mended"
  wrong: ["Folded", "Stowed"]
  reply: "Mended means repaired."
- context: "Malik was given a fine for parking on the pavement."
  question: "What sort of thing is this 'fine'?"
  answer: "A penalty"
  wrong: ["A compliment", "A prize"]
  reply: "This fine is a penalty."
- context: "After the long hike Signe was thirsty, sunburnt and exhausted."
  question: "Which word says that she was very tired?"
  answer: "Exhausted"
  wrong: ["Thirsty", "Sunburnt"]
  reply: "Exhausted means very tired."
